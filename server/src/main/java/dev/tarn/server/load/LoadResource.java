package dev.tarn.server.load;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.operations.executor.Cancellation;
import dev.tarn.operations.load.SourceFile;
import dev.tarn.server.http.BodyLimits;
import dev.tarn.server.signin.SignedInUser;
import dev.tarn.sql.engine.SqlEngine;
import dev.tarn.sql.load.Upload;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jboss.resteasy.reactive.RestForm;
import org.jboss.resteasy.reactive.multipart.FileUpload;
import org.jspecify.annotations.Nullable;

/**
 * The route of {@code tarn load}. Quarkus spools the files to disk, and deletes them afterwards.
 */
@Path(BodyLimits.UPLOAD_PATH)
public class LoadResource {
  private final SqlEngine engine;
  private final SignedInUser user;

  LoadResource(SqlEngine engine, SignedInUser user) {
    this.engine = engine;
    this.user = user;
  }

  @POST
  @Consumes(MediaType.MULTIPART_FORM_DATA)
  public Upload.Outcome load(
      @RestForm("table") @Nullable String table,
      @RestForm("format") @Nullable String format,
      @RestForm("option") List<String> options,
      @RestForm("file") List<FileUpload> files,
      RoutingContext request) {
    return upload(table, format, options, files)
        .run(engine.openSession(user.name()), endingWith(request));
  }

  @POST
  @Path("preview")
  @Consumes(MediaType.MULTIPART_FORM_DATA)
  public PreviewReply preview(
      @RestForm("table") @Nullable String table,
      @RestForm("format") @Nullable String format,
      @RestForm("option") List<String> options,
      @RestForm("file") List<FileUpload> files,
      RoutingContext request) {
    return PreviewReply.of(
        upload(table, format, options, files)
            .preview(engine.openSession(user.name()), endingWith(request)));
  }

  private static Upload upload(
      @Nullable String table,
      @Nullable String format,
      List<String> options,
      List<FileUpload> files) {
    if (table == null || files.isEmpty()) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with(
          "A load needs a part called table, and a part called file, with a filename, for each file.");
    }
    List<Map.Entry<String, String>> readOptions =
        new ArrayList<>(options.stream().map(LoadResource::option).toList());
    if (format != null) {
      readOptions.add(Map.entry("format", format));
    }
    return new Upload(table, files.stream().map(LoadResource::source).toList(), readOptions);
  }

  /** A client that gives up, as on Ctrl-C, expects that nothing is loaded. */
  private static Cancellation endingWith(RoutingContext request) {
    Cancellation cancellation = new Cancellation();
    request.addEndHandler(ended -> cancellation.cancel("The client went away."));
    return cancellation;
  }

  private static SourceFile source(FileUpload file) {
    return SourceFile.of(file.uploadedFile().toAbsolutePath(), file.fileName(), Map.of());
  }

  private static Map.Entry<String, String> option(String text) {
    String[] parts = text.split("=", 2);
    if (parts.length < 2) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with(
          "An option has the form name=value, not '" + text + "'.");
    }
    return Map.entry(parts[0], parts[1]);
  }
}
