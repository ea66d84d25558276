package dev.tarn.cli;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import sqlline.DispatchCallback;
import sqlline.SqlLine;

/** SQLLine for scripts: it prints whole results and nothing else, and stops at the first error. */
final class ScriptShell extends SqlLine {
  /** The first thing that SQLLine reported; what follows it only says that it gave up. */
  private @Nullable String error;

  ScriptShell(Map<String, String> settings) {
    settings.forEach((name, value) -> getOpts().set(name, value));
    getOpts().set("silent", "true");
    getOpts().set("headerInterval", "-1");
    // Otherwise a wide row is cut off.
    getOpts().set("maxWidth", Integer.toString(Integer.MAX_VALUE));
  }

  void run(Server server, List<Script.Step> steps) throws SQLException {
    String connect =
        "!connect %s %s %s".formatted(quote(server.url()), Server.USER, quote(server.token()));
    if (runCommands(List.of(connect), new DispatchCallback()) == 0) {
      throw new CommandFailure("The connection to " + server + " failed.");
    }
    try {
      for (Script.Step step : steps) {
        if (!isExit()) {
          run(server, step);
        }
      }
    } finally {
      runCommands(List.of("!closeall"), new DispatchCallback());
    }
  }

  private void run(Server server, Script.Step step) throws SQLException {
    error = null;
    Tracker tracker = new Tracker();
    // The line break ends a closing comment.
    String line = step.isCommand() ? step.text().replaceFirst(";$", "") : step.text() + "\n;";
    boolean succeeded = runCommands(List.of(line), tracker) == 1;
    if (succeeded && !step.isCommand() && !tracker.executed) {
      error = whySkipped(server, step);
    } else if (succeeded) {
      return;
    }
    throw new CommandFailure(
        "%s%n  in the statement at line %d of %s".formatted(error, step.line(), step.source()));
  }

  private static String whySkipped(Server server, Script.Step step) throws SQLException {
    try (Connection connection = server.connect()) {
      connection.prepareStatement(step.text()).close();
      return "SQLLine cannot find the end of this statement. Avoid nested comments, and a"
          + " backslash at the end of a raw string.";
    } catch (SQLSyntaxErrorException e) {
      return describe(e);
    }
  }

  @Override
  public void handleException(Throwable failure) {
    Throwable cause = failure;
    while (!(cause instanceof SQLException) && cause.getCause() != null) {
      cause = cause.getCause();
    }
    if (!(cause instanceof SQLWarning)) {
      error(cause instanceof SQLException sql ? describe(sql) : cause.toString());
    }
  }

  @Override
  public boolean error(String message) {
    if (error == null) {
      error = message;
    }
    return false;
  }

  private static String describe(SQLException failure) {
    return failure.getMessage() + " (SQLSTATE " + failure.getSQLState() + ")";
  }

  private static String quote(String word) {
    return '"' + word.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }

  /** Notices whether SQLLine sent anything. */
  private static final class Tracker extends DispatchCallback {
    private boolean executed;

    @Override
    public void trackSqlQuery(Statement statement) {
      executed = true;
      super.trackSqlQuery(statement);
    }
  }
}
