package dev.tarn.cli;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** A server that lives as long as one command. */
final class TemporaryServer implements AutoCloseable {
  private static final Duration START_LIMIT = Duration.ofMinutes(10);
  private static final Duration STOP_LIMIT = Duration.ofSeconds(30);

  private final ServerOptions options;
  private final int port;
  private final Path log;
  private final Process process;

  TemporaryServer(ServerOptions options, int port) throws IOException {
    this.port = port;
    this.options = options;
    String home = System.getenv("TARN_HOME");
    if (home == null) {
      throw new CommandFailure("No server is running, and only ./tarn can start one.");
    }

    log = Files.createTempFile("tarn-server-", ".log");
    log.toFile().deleteOnExit();
    String launcher = Path.of(home, "tarn").toString();
    String dataDirectory = options.dataDirectory().toString();
    ProcessBuilder builder =
        new ProcessBuilder(launcher, "serve", "--data-dir", dataDirectory, "--port", "" + port)
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    builder
        .environment()
        .keySet()
        .removeAll(List.of("TARN_HOST", "TARN_TLS_CERTIFICATE", "TARN_TLS_KEY"));
    process = builder.start();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
  }

  static int freePort() throws IOException {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return free.getLocalPort();
    }
  }

  void awaitEnd() throws InterruptedException {
    process.waitFor();
  }

  Server awaitReady() throws IOException, InterruptedException {
    long deadline = System.nanoTime() + START_LIMIT.toNanos();
    while (!process.waitFor(200, TimeUnit.MILLISECONDS) && System.nanoTime() - deadline < 0) {
      Optional<Server> server =
          options.token().map(token -> new Server(ServerOptions.localUrl(port), token));
      if (server.isPresent() && server.get().answers()) {
        return server.get();
      }
    }
    throw new CommandFailure("The server did not start:\n" + Files.readString(log).strip());
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().completeOnTimeout(process, STOP_LIMIT.toSeconds(), TimeUnit.SECONDS).join();
    process.destroyForcibly();
  }
}
