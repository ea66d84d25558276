package dev.tarn.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where the server is, and where its token is. */
final class ServerOptions {
  private static final Pattern LOCAL_URL =
      Pattern.compile("jdbc:tarn://(127\\.0\\.0\\.1|localhost|\\[::1])(:\\d+)?([/?].*)?");

  @Option(
      names = "--url",
      paramLabel = "URL",
      description = "The server, as jdbc:tarn://host:port[/catalog[/schema]].")
  @Nullable String url;

  @Option(
      names = "--port",
      paramLabel = "PORT",
      defaultValue = "${env:TARN_PORT:-8080}",
      description = "The port of a server on this machine (default: ${DEFAULT-VALUE}).")
  int port;

  @Option(
      names = "--data-dir",
      paramLabel = "DIRECTORY",
      description = "The server's data directory, which holds its token.")
  @Nullable Path dataDirectory;

  static String localUrl(int port) {
    return "jdbc:tarn://127.0.0.1:" + port;
  }

  Path dataDirectory() {
    return dataDirectory != null
        ? dataDirectory
        : Path.of(System.getenv().getOrDefault("TARN_DATA_DIR", "tarn-data"));
  }

  Server server() throws IOException {
    return findServer()
        .orElseThrow(
            () ->
                new CommandFailure(
                    mayReadTokenFile()
                        ? "No server has run on %s, which has no admin-token. Start one with './tarn serve', or set --data-dir or TARN_ADMIN_TOKEN."
                            .formatted(dataDirectory())
                        : "Set TARN_ADMIN_TOKEN to the token of that server."));
  }

  /** Empty if there is no token to sign in with. */
  Optional<Server> findServer() throws IOException {
    if (url != null && url.contains("password=")) {
      throw new CommandFailure(
          "Other users can see a command line. Put the token in TARN_ADMIN_TOKEN, not in --url.");
    }
    if (url != null && !url.startsWith("jdbc:tarn://")) {
      throw new CommandFailure("--url takes jdbc:tarn://host:port[/catalog[/schema]].");
    }
    return token().map(token -> new Server(url != null ? url : localUrl(port), token));
  }

  Optional<String> token() throws IOException {
    for (String variable : List.of("TARN_TOKEN", "TARN_ADMIN_TOKEN")) {
      String configured = System.getenv().getOrDefault(variable, "");
      if (!configured.isBlank()) {
        return Optional.of(configured.strip());
      }
    }
    Path file = dataDirectory().resolve("admin-token");
    return mayReadTokenFile() && !Files.notExists(file)
        ? Optional.of(Files.readString(file).strip())
        : Optional.empty();
  }

  /** This machine's token goes to another host only if the user names its directory. */
  private boolean mayReadTokenFile() {
    return url == null || dataDirectory != null || LOCAL_URL.matcher(url).matches();
  }
}
