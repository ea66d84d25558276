package dev.tarn.cli;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import sqlline.SqlLine;

/** SQLLine, connected. */
@Command(
    name = "sql",
    sortOptions = false,
    description = "Opens a SQL shell, or runs the SQL of -e, -f or standard input.")
final class SqlCommand implements Callable<Integer> {
  enum Format {
    TABLE,
    CSV,
    TSV,
    JSON,
    VERTICAL
  }

  /** One -e or -f; a group, so that they run in the order given. */
  static final class Source {
    @Option(names = "-e", paramLabel = "SQL", description = "Statements to run.")
    @Nullable String sql;

    @Option(names = "-f", paramLabel = "FILE", description = "A file of statements to run.")
    @Nullable Path file;

    List<Script.Step> read() throws IOException {
      if (file == null) {
        return Script.split("-e", Objects.requireNonNull(sql));
      }
      try {
        return Script.split(file.toString(), Files.readString(file));
      } catch (IOException e) {
        throw new CommandFailure("Cannot read %s as UTF-8 text (%s).".formatted(file, e), e);
      }
    }
  }

  @ArgGroup(multiplicity = "0..*")
  List<Source> sources = new ArrayList<>();

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "table (the default), csv, tsv, json or vertical.")
  Format format = Format.TABLE;

  @Mixin ServerOptions options = new ServerOptions();

  @Override
  @SuppressWarnings("SystemConsoleNull")
  public Integer call() throws IOException, SQLException {
    List<Script.Step> steps = new ArrayList<>();
    for (Source source : sources) {
      steps.addAll(source.read());
    }
    Server server = options.server();
    // SQLLine would carry on without a connection.
    server.connect().close();
    if (sources.isEmpty()) {
      if (System.console() != null) {
        return interact(server);
      }
      steps = Script.split("input", new String(System.in.readAllBytes(), StandardCharsets.UTF_8));
    }
    new ScriptShell(settings()).run(server, steps);
    return 0;
  }

  private Map<String, String> settings() {
    return Map.of(
        "outputFormat", format.name().toLowerCase(Locale.ROOT),
        "isolation", "TRANSACTION_NONE",
        "nullValue", "NULL",
        "csvQuoteCharacter", "\"");
  }

  private int interact(Server server) throws IOException {
    SqlLine shell = new SqlLine();
    settings().forEach((name, value) -> shell.getOpts().set(name, value));
    shell.getOpts().set("prompt", "tarn> ");
    // These arguments never leave this process.
    String[] arguments = {"-u", server.url(), "-n", Server.USER, "-p", server.token()};
    return shell.begin(arguments, null, true) == SqlLine.Status.OK ? 0 : 1;
  }
}
