package dev.tarn.system.console;

import dev.tarn.system.Jdbc;
import dev.tarn.system.TarnServer;
import java.sql.Connection;
import java.sql.SQLException;

/**
 * The browser tests' server. It is their own, because pages such as the overview show all of it.
 */
final class Stage {
  static final TarnServer SERVER = TarnServer.start(TarnServer.newFolder());

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(SERVER::kill));
  }

  private Stage() {}

  static void sql(String... statements) throws SQLException {
    try (Connection admin = SERVER.connect()) {
      Jdbc.run(admin, statements);
    }
  }

  static String row(String query) throws SQLException {
    try (Connection admin = SERVER.connect()) {
      return Jdbc.row(admin, query);
    }
  }

  static Tab asAdmin(String link) {
    return Tab.signedIn(SERVER, SERVER.token(), link);
  }

  static Tab as(String user, String link) throws SQLException {
    return Tab.signedIn(SERVER, row("CREATE TOKEN FOR " + user).split("\\|")[0], link);
  }
}
