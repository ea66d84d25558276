package dev.tarn.server.jdbc;

import dev.tarn.model.errors.TarnException;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.nio.charset.StandardCharsets;
import org.apache.calcite.avatica.AvaticaSeverity;
import org.apache.calcite.avatica.metrics.noop.NoopMetricsSystem;
import org.apache.calcite.avatica.remote.AvaticaRuntimeException;
import org.apache.calcite.avatica.remote.Handler.HandlerResponse;
import org.apache.calcite.avatica.remote.JsonHandler;
import org.apache.calcite.avatica.remote.LocalService;
import org.apache.calcite.avatica.remote.ProtobufHandler;
import org.apache.calcite.avatica.remote.ProtobufTranslation;
import org.apache.calcite.avatica.remote.ProtobufTranslationImpl;
import org.apache.calcite.avatica.remote.Service;

/** Avatica's two encodings. */
final class AvaticaEndpoint {
  private static final ProtobufTranslation PROTOBUF = new ProtobufTranslationImpl();

  private AvaticaEndpoint() {}

  static Response answer(AvaticaMeta meta, byte[] body) {
    Service service = new LocalService(meta);
    // The Java client gives both encodings the same content type.
    return body.length > 0 && body[0] == '{' ? json(service, body) : protobuf(service, body);
  }

  private static Response json(Service service, byte[] body) {
    HandlerResponse<String> response =
        new JsonHandler(service, NoopMetricsSystem.getInstance()) {
          @Override
          public HandlerResponse<String> convertToErrorResponse(Exception failure) {
            return super.convertToErrorResponse(forClient(failure));
          }
        }.apply(new String(body, StandardCharsets.UTF_8));
    byte[] bytes = response.getResponse().getBytes(StandardCharsets.UTF_8);
    return Response.status(response.getStatusCode())
        .type(MediaType.APPLICATION_JSON)
        .entity(bytes)
        .build();
  }

  private static Response protobuf(Service service, byte[] body) {
    HandlerResponse<byte[]> response =
        new ProtobufHandler(service, PROTOBUF, NoopMetricsSystem.getInstance()) {
          @Override
          public HandlerResponse<byte[]> convertToErrorResponse(Exception failure) {
            return super.convertToErrorResponse(forClient(failure));
          }
        }.apply(body);
    return Response.status(response.getStatusCode())
        .type(MediaType.APPLICATION_OCTET_STREAM)
        .entity(response.getResponse())
        .build();
  }

  /** With the SQLSTATE, and without the stack trace that Avatica would send. */
  private static AvaticaRuntimeException forClient(Exception failure) {
    TarnException known =
        failure instanceof RuntimeException unchecked
                && !(failure instanceof IllegalArgumentException)
            ? JdbcError.reportable(unchecked)
            : JdbcError.MALFORMED_REQUEST.with(
                "This is no Avatica request: " + failure.getMessage());
    AvaticaRuntimeException error =
        new AvaticaRuntimeException(
            known.getMessage(),
            Service.ErrorResponse.UNKNOWN_ERROR_CODE,
            known.errorClass().sqlState(),
            AvaticaSeverity.ERROR);
    error.setStackTrace(new StackTraceElement[0]);
    return error;
  }
}
