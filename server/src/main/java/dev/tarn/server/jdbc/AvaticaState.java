package dev.tarn.server.jdbc;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.names.SchemaName;
import dev.tarn.model.types.StructType;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What Avatica's protocol keeps on the server for a connection, and ours keeps in the driver. */
final class AvaticaState {
  private static final int MAX_STATEMENTS = 1000;

  /** A statement's prepared SQL, if any, and its latest execution. */
  record Slot(@Nullable String sql, long maxRows, long execution, StructType columns) {}

  private final Map<Integer, Slot> statements = new HashMap<>();
  private int lastStatement;
  private long lastExecution;
  private boolean changedSinceCommit;
  private @Nullable SchemaName lastReported;

  /** An id for a result that is complete, and so needs no slot. */
  synchronized int newId() {
    return ++lastStatement;
  }

  synchronized int add(@Nullable String sql, long maxRows) {
    if (statements.size() >= MAX_STATEMENTS) {
      throw GeneralError.LIMIT_EXCEEDED.with(
          "A connection may have %d statements open.".formatted(MAX_STATEMENTS));
    }
    int id = newId();
    statements.put(id, new Slot(sql, maxRows, 0, StructType.of()));
    return id;
  }

  synchronized Slot get(int id) {
    Slot slot = statements.get(id);
    if (slot == null) {
      throw JdbcError.STATEMENT_NOT_FOUND.with("The statement " + id + " is closed.");
    }
    return slot;
  }

  synchronized long newExecution(int id) {
    Slot slot = get(id);
    statements.put(id, new Slot(slot.sql(), slot.maxRows(), ++lastExecution, StructType.of()));
    return lastExecution;
  }

  synchronized void setColumns(int id, StructType columns) {
    statements.computeIfPresent(
        id, (same, slot) -> new Slot(slot.sql(), slot.maxRows(), slot.execution(), columns));
  }

  synchronized Optional<Slot> remove(int id) {
    return Optional.ofNullable(statements.remove(id));
  }

  synchronized void noteChange(boolean changed) {
    changedSinceCommit |= changed;
  }

  /** Whether anything has changed since this was last asked. */
  synchronized boolean takeChange() {
    boolean changed = changedSinceCommit;
    changedSinceCommit = false;
    return changed;
  }

  synchronized @Nullable SchemaName lastReported() {
    return lastReported;
  }

  synchronized void reported(SchemaName schema) {
    lastReported = schema;
  }
}
