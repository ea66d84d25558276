package dev.tarn.cli;

import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLInvalidAuthorizationSpecException;

/** A server's JDBC URL, and the token for it. */
record Server(String url, String token) {
  static final String USER = "admin";
  static final int DEFAULT_PORT = 8080;

  Connection connect() throws SQLException {
    try {
      return DriverManager.getConnection(url, USER, token);
    } catch (SQLInvalidAuthorizationSpecException e) {
      throw new CommandFailure(
          "[UNAUTHENTICATED] The server at %s does not accept the token. Set TARN_ADMIN_TOKEN, or --data-dir to that server's directory."
              .formatted(address().getAuthority()),
          e);
    } catch (SQLException e) {
      if (isUnreachable(e)) {
        throw new CommandFailure(
            e.getMessage() + " Start one with './tarn serve', or set --port or --url.", e);
      }
      throw e;
    }
  }

  /** Whether a Tarn server is there, whatever it then says. */
  boolean answers() {
    try {
      DriverManager.getConnection(url, USER, token).close();
      return true;
    } catch (SQLException e) {
      return !isUnreachable(e);
    }
  }

  private static boolean isUnreachable(SQLException failure) {
    return String.valueOf(failure.getMessage()).startsWith("[CANNOT_CONNECT]");
  }

  URI http(String path) {
    URI address = address();
    boolean secure = url.matches("(?i).*[?&]ssl=true(&.*)?");
    int port = address.getPort() < 0 ? DEFAULT_PORT : address.getPort();
    return URI.create((secure ? "https://" : "http://") + address.getHost() + ":" + port + path);
  }

  private URI address() {
    return URI.create(url.substring("jdbc:".length()).replaceFirst("\\?.*", ""));
  }

  @Override
  public String toString() {
    return url;
  }
}
