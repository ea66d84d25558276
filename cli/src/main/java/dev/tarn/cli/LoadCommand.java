package dev.tarn.cli;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import dev.tarn.jdbc.HttpClients;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Uploads files into a table, in one request and so in one commit. */
@Command(
    name = "load",
    sortOptions = false,
    description = "Loads local Parquet, CSV or JSON files into a table, creating it if needed.")
final class LoadCommand implements Callable<Integer> {
  private static final int MAX_FILES = 900;

  @Parameters(index = "0", paramLabel = "TABLE", description = "[[catalog.]schema.]table")
  String table = "";

  @Parameters(index = "1..*", arity = "1..*", paramLabel = "FILE", description = "What to load.")
  List<Path> files = new ArrayList<>();

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "parquet, csv or json; by default the file name's ending.")
  @Nullable String format;

  @Option(
      names = {"-o", "--option"},
      paramLabel = "NAME=VALUE",
      description = "An option of read_files, such as delimiter=';' or dateFormat=dd.MM.yyyy.")
  Map<String, String> readOptions = new LinkedHashMap<>();

  @Mixin ServerOptions options = new ServerOptions();

  @Override
  public Integer call() throws IOException, SQLException, InterruptedException {
    checkFiles();
    Server server = options.server();
    Upload upload = new Upload();
    // Signing in first gives a clear refusal, where one in mid-upload would be a reset.
    try (Connection connection = server.connect()) {
      upload.addText("table", qualified(connection));
    }
    if (format != null) {
      upload.addText("format", format);
    }
    readOptions.forEach((name, value) -> upload.addText("option", name + "=" + value));
    for (Path file : files) {
      upload.addFile("file", file);
    }
    JsonObject loaded = parse(send(server, upload));
    System.out.printf(
        Locale.ROOT,
        "Loaded %s from %s into %s%s.%n",
        count(loaded.get("rows").getAsLong(), "row"),
        count(files.size(), "file"),
        loaded.get("created").getAsBoolean() ? "the new table " : "",
        loaded.get("table").getAsString());
    return 0;
  }

  private void checkFiles() {
    if (files.size() > MAX_FILES) {
      throw new CommandFailure(
          "One load takes at most %d files, not %d.".formatted(MAX_FILES, files.size()));
    }
    for (Path file : files) {
      if (!Files.exists(file)) {
        throw new CommandFailure("There is no file " + file + ". Nothing was loaded.");
      }
      if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
        throw new CommandFailure(file + " is not a plain, readable file. Nothing was loaded.");
      }
    }
  }

  /** The table's name, completed from the URL's catalog and schema. */
  private String qualified(Connection connection) throws SQLException {
    long dots = table.replaceAll("`[^`]*`", "").chars().filter(c -> c == '.').count();
    String catalog = dots < 2 ? quote(connection.getCatalog()) + "." : "";
    String schema = dots < 1 ? quote(connection.getSchema()) + "." : "";
    return catalog + schema + table;
  }

  private static String quote(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  private static HttpResponse<String> send(Server server, Upload upload)
      throws InterruptedException {
    Progress progress = new Progress(upload.length(), System.err);
    HttpRequest request =
        HttpRequest.newBuilder(server.http("/api/tarn/1.0/loads"))
            .header("Authorization", "Bearer " + server.token())
            .header("Content-Type", upload.contentType())
            .POST(upload.body(progress::add))
            .build();
    try {
      return HttpClients.forUrl(server.url(), server.token())
          .send(request, HttpResponse.BodyHandlers.ofString());
    } catch (SQLException e) {
      throw new CommandFailure(String.valueOf(e.getMessage()), e);
    } catch (IOException e) {
      throw new CommandFailure(
          progress.isComplete()
              ? "The server did not answer (%s). DESCRIBE HISTORY shows whether it loaded the files."
                  .formatted(e)
              : "The upload broke off (%s). Nothing was loaded. Is it over the server's tarn.max-upload-size?"
                  .formatted(e),
          e);
    }
  }

  private static JsonObject parse(HttpResponse<String> response) {
    if (response.statusCode() == 413) {
      throw new CommandFailure(
          "[LIMIT_EXCEEDED] The files are over the server's tarn.max-upload-size. Nothing was loaded.");
    }
    String unexpected = "The server answered with HTTP " + response.statusCode() + ".";
    JsonObject body;
    try {
      body = new Gson().fromJson(response.body(), JsonObject.class);
    } catch (JsonParseException e) {
      throw new CommandFailure(unexpected, e);
    }
    if (body == null || response.statusCode() != 200) {
      throw new CommandFailure(
          body != null && body.has("message") ? body.get("message").getAsString() : unexpected);
    }
    return body;
  }

  private static String count(long number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }
}
