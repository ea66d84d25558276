package dev.tarn.jdbc;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;

/** Posts calls to one server. A call is sent once: the JDK's client never repeats a POST. */
final class Transport {
  private static final int MAX_REQUEST_BYTES = 32 << 20;

  private final HttpClient http;
  private final URI server;
  private final String token;

  Transport(ConnectionSettings settings) throws SQLException {
    http = HttpClients.trusting(settings.rootCertificates);
    server = settings.server;
    token = settings.token;
  }

  String address() {
    return server.getAuthority();
  }

  /** Starts a call. The future fails if no proper reply comes, in time if the limit is not 0. */
  CompletableFuture<Reply> post(String call, Map<String, ?> request, long timeoutMillis)
      throws SQLException {
    byte[] body = ValueWriter.encode(request);
    if (body.length > MAX_REQUEST_BYTES) {
      throw DriverError.LIMIT_EXCEEDED.with(
          "A statement and its parameters may take 32 MB; these take " + body.length + " bytes.");
    }
    HttpRequest.Builder post =
        HttpRequest.newBuilder(server.resolve("jdbc/v1/" + call))
            .header("Authorization", "Bearer " + token)
            .header("Content-Type", "application/octet-stream")
            .POST(HttpRequest.BodyPublishers.ofByteArray(body));
    if (timeoutMillis > 0) {
      post.timeout(Duration.ofMillis(timeoutMillis));
    }
    CompletableFuture<Reply> reply =
        http.sendAsync(post.build(), HttpResponse.BodyHandlers.ofByteArray())
            .thenApply(Transport::decode);
    // The request's own limit ends with the headers, and a body can stall too.
    return timeoutMillis > 0 ? reply.orTimeout(timeoutMillis, TimeUnit.MILLISECONDS) : reply;
  }

  private static Reply decode(HttpResponse<byte[]> response) {
    if (response.statusCode() == 401) {
      return new Reply(
          Map.of(
              "errorClass", "UNAUTHENTICATED",
              "sqlState", "28000",
              "message", "The server does not accept this token. The password must be a token."));
    }
    try {
      Object message =
          response.statusCode() == 200 ? new ValueReader(response.body()).read() : null;
      if (!(message instanceof Map)) {
        throw new IOException("the reply (HTTP " + response.statusCode() + ") is not Tarn's");
      }
      return new Reply((Map<?, ?>) message);
    } catch (IOException e) {
      throw new CompletionException(e);
    }
  }
}
