package dev.tarn.cli;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs the demo on the server that is running, or on one started for it. */
@Command(
    name = "demo",
    sortOptions = false,
    description = "Shows what clustering does for a query on generated football data.")
final class DemoCommand implements Callable<Integer> {
  private static final int MIN_FRAMES = 20;

  @Option(
      names = "--frames",
      paramLabel = "N",
      description =
          "Readings for each player and match (default: ${DEFAULT-VALUE}, or 1.5 million rows).")
  int frames = 200;

  @Option(
      names = "--serve",
      description = "Keeps the server running afterwards, until Ctrl-C, to look at the console.")
  boolean serve;

  @Mixin ServerOptions options = new ServerOptions();

  @Override
  public Integer call() throws IOException, SQLException, InterruptedException {
    if (frames < MIN_FRAMES) {
      throw new CommandFailure("--frames must be at least " + MIN_FRAMES + ".");
    }
    Optional<Server> running =
        options.url != null
            ? Optional.of(options.server())
            : options.findServer().filter(Server::answers);
    if (running.isPresent()) {
      run(running.get(), true);
      return 0;
    }
    System.out.println("Starting a server for the demo, on " + options.dataDirectory());
    try (TemporaryServer server =
        new TemporaryServer(options, serve ? options.port : TemporaryServer.freePort())) {
      run(server.awaitReady(), serve);
      if (serve) {
        server.awaitEnd();
      }
    }
    return 0;
  }

  private void run(Server server, boolean staysUp) throws SQLException {
    try (Connection connection = server.connect()) {
      new Demo(connection, System.out).run(frames);
      System.out.println(
          "\n4. Adding tables with small files, tags and a retention policy, for the console.");
      new Showcase(connection).create();
    }
    suggestNextSteps(staysUp);
    Server later =
        staysUp ? server : new Server(ServerOptions.localUrl(options.port), server.token());
    boolean tokenIsSet = !System.getenv().getOrDefault("TARN_ADMIN_TOKEN", "").isBlank();
    System.out.println(
        "\nSign in with the token in "
            + (tokenIsSet ? "TARN_ADMIN_TOKEN" : options.dataDirectory().resolve("admin-token"))
            + ".");
    System.out.println(
        (staysUp ? "The" : "Once the server runs, the") + " console is at " + later.http("/"));
  }

  private void suggestNextSteps(boolean serverRuns) {
    String where =
        options.dataDirectory == null ? "" : " --data-dir " + quote(options.dataDirectory);
    if (options.url != null) {
      where += " --url " + quote(options.url);
    } else if (options.port != Server.DEFAULT_PORT) {
      where += " --port " + options.port;
    }
    System.out.println("\nThe tables stay. To go on:");
    if (!serverRuns) {
      System.out.println("  ./tarn serve" + where + "    # and then, in another terminal:");
    }
    System.out.println("  ./tarn sql" + where + " -e 'DESCRIBE DETAIL " + Demo.TABLE + "'");
    System.out.println("  ./tarn sql" + where + "    # a shell; try EXPLAIN before a query");
    System.out.println("  ./tarn load" + where + " my_table my_data.csv");
  }

  private static String quote(Object word) {
    String text = word.toString();
    return text.matches("[\\w./:-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }
}
