package dev.tarn.cli;

import java.io.IOException;
import java.io.InputStream;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.List;
import java.util.Map;
import org.jline.reader.impl.LineReaderImpl;
import org.jline.reader.impl.history.DefaultHistory;
import org.jspecify.annotations.Nullable;
import sqlline.DispatchCallback;
import sqlline.SqlLine;
import sqlline.SqlLineParser;

/** SQLLine for scripts: it prints whole results and nothing else, and stops at the first error. */
final class ScriptShell extends SqlLine {
  private final LineReaderImpl reader;

  /** The first thing that SQLLine reported; what follows it only says that it gave up. */
  private @Nullable String error;

  ScriptShell(Map<String, String> settings) throws IOException {
    settings.forEach((name, value) -> getOpts().set(name, value));
    getOpts().set("silent", "true");
    getOpts().set("headerInterval", "-1");
    // Otherwise a wide row is cut off.
    getOpts().set("maxWidth", Integer.toString(Integer.MAX_VALUE));
    // Nothing is read from it, but SQLLine takes its parser from there.
    reader = (LineReaderImpl) getConsoleReader(InputStream.nullInputStream(), new DefaultHistory());
  }

  void run(Server server, List<Script.Step> steps) {
    if (!succeeds(
        "!connect %s %s %s".formatted(quote(server.url()), Server.USER, quote(server.token())))) {
      // SQLLine's own message would quote the token.
      throw new CommandFailure("The connection to " + server + " failed.");
    }
    try {
      for (Script.Step step : steps) {
        if (!isExit()) {
          run(step);
        }
      }
    } finally {
      succeeds("!closeall");
    }
  }

  private void run(Script.Step step) {
    // The line break ends a closing comment.
    String line = step.isCommand() ? step.text().replaceFirst(";$", "") : step.text() + "\n;";
    reader.setParser(step.isCommand() ? new SqlLineParser(this) : new WholeStatement(this, line));
    if (!succeeds(line)) {
      throw new CommandFailure(
          "%s%n  in the statement at line %d of %s".formatted(error, step.line(), step.source()));
    }
  }

  private boolean succeeds(String line) {
    error = null;
    return runCommands(List.of(line), new DispatchCallback()) == 1;
  }

  @Override
  public void handleException(Throwable failure) {
    Throwable cause = failure;
    while (!(cause instanceof SQLException) && cause.getCause() != null) {
      cause = cause.getCause();
    }
    if (!(cause instanceof SQLWarning)) {
      error(
          cause instanceof SQLException sql
              ? sql.getMessage() + " (SQLSTATE " + sql.getSQLState() + ")"
              : cause.toString());
    }
  }

  @Override
  public boolean error(String message) {
    if (error == null) {
      error = message;
    }
    return false;
  }

  private static String quote(String word) {
    return '"' + word.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }

  /** SQLLine asks at each semicolon whether the statement is complete. It is at the last only. */
  private static final class WholeStatement extends SqlLineParser {
    private final int length;

    WholeStatement(SqlLine shell, String statement) {
      super(shell);
      length = statement.length();
    }

    @Override
    public SqlLineArgumentList parseState(String start, int cursor, ParseContext context) {
      String standIn = start.length() < length ? "incomplete" : "complete;";
      return super.parseState(standIn, standIn.length(), context);
    }
  }
}
