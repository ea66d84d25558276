package dev.tarn.jdbc;

import java.io.IOException;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A result's rows as they arrive. It holds the frame being read, and fetches one ahead. */
final class Frames implements RowSource {
  private final ServerSession session;
  private final long execution;
  private final StatementRunner runner;
  private ValueReader values;
  private long rowsLeft;
  private long rowsReceived;
  private volatile boolean lastFrame;
  private @Nullable CompletableFuture<Reply> nextFrame;
  private @Nullable SQLException failure;

  Frames(ServerSession session, long execution, Reply first, StatementRunner runner) {
    this.session = session;
    this.execution = execution;
    this.runner = runner;
    values = accept(first);
  }

  @Override
  public boolean next(@Nullable Object[] row) throws SQLException {
    // A result that has failed must never look as if it had merely ended.
    if (failure != null) {
      throw failure;
    }
    try {
      return advance(row);
    } catch (SQLException e) {
      failure = e;
      throw e;
    }
  }

  private boolean advance(@Nullable Object[] row) throws SQLException {
    if (runner.isCancelled(execution)) {
      throw DriverError.QUERY_CANCELED.with("The statement was cancelled.");
    }
    while (rowsLeft == 0) {
      if (lastFrame) {
        runner.ended(execution);
        return false;
      }
      Reply frame = session.await(fetchAhead()).orThrow();
      nextFrame = null;
      values = accept(frame);
    }
    if (!lastFrame && nextFrame == null) {
      nextFrame = fetchAhead();
    }
    try {
      for (int i = 0; i < row.length; i++) {
        row[i] = values.read();
      }
    } catch (IOException e) {
      throw DriverError.CONNECTION_LOST.with("The server sent a damaged frame.", e);
    }
    rowsLeft--;
    return true;
  }

  private CompletableFuture<Reply> fetchAhead() throws SQLException {
    return nextFrame != null
        ? nextFrame
        : session.start("fetch", Map.of("execution", execution, "offset", rowsReceived));
  }

  private ValueReader accept(Reply frame) {
    rowsLeft = frame.number("rowCount");
    rowsReceived += rowsLeft;
    lastFrame = frame.flag("done");
    return new ValueReader(frame.bytes("rows"));
  }

  @Override
  public void close() {
    runner.ended(execution);
    if (!lastFrame) {
      session.release(execution);
    }
  }
}
