package dev.tarn.server.jdbc;

import dev.tarn.model.errors.TarnException;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.model.types.TypedValue;
import dev.tarn.operations.executor.Cancellation;
import dev.tarn.operations.executor.Rows;
import dev.tarn.sql.engine.Prepared;
import dev.tarn.sql.engine.Session;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Runs a batch in order, and stops at the first error. Runs of {@code INSERT … VALUES (?, …)} go as
 * one statement of many rows, because every statement costs a commit and a file.
 */
final class Batch {
  private static final int MAX_MARKERS = 10_000;

  private final Session session;
  private final Cancellation cancellation;
  private final List<Long> updateCounts = new ArrayList<>();
  private boolean changed;

  Batch(Session session, Cancellation cancellation) {
    this.session = session;
    this.cancellation = cancellation;
  }

  /** One for each entry that has taken effect, also after a failure. */
  List<Long> updateCounts() {
    return updateCounts;
  }

  boolean changed() {
    return changed;
  }

  void runStatements(List<String> statements) {
    statements.forEach(sql -> updateCounts.add(update(session.prepare(sql), List.of())));
  }

  /** The entries hold untyped values; one that has no type fails in its turn. */
  void runPrepared(String sql, List<List<?>> entries) {
    Prepared statement = session.prepare(sql);
    PlainInsert insert = entries.size() > 1 ? PlainInsert.of(sql).orElse(null) : null;
    List<Field> targets = insert == null ? List.of() : targets(insert);
    int done = 0;
    while (done < entries.size()) {
      List<List<?>> left = entries.subList(done, entries.size());
      List<List<TypedValue>> rows = targets.isEmpty() ? List.of() : alike(targets, left);
      if (insert == null || rows.size() < 2) {
        updateCounts.add(update(statement, Parameters.of(left.get(0))));
        done++;
      } else {
        update(
            session.prepare(insert.withRows(rows.size())),
            rows.stream().flatMap(List::stream).toList());
        updateCounts.addAll(Collections.nCopies(rows.size(), 1L));
        done += rows.size();
      }
    }
  }

  /** Empty if they cannot be told; the statement itself will then say what is wrong. */
  private List<Field> targets(PlainInsert insert) {
    try {
      List<Field> columns =
          session.prepare(insert.targets()).columns().map(StructType::fields).orElse(List.of());
      return columns.subList(0, columns.size() < insert.markers() ? 0 : insert.markers());
    } catch (TarnException e) {
      return List.of();
    }
  }

  /** The first entries, as far as they store the same values in one VALUES list as one by one. */
  private static List<List<TypedValue>> alike(List<Field> targets, List<List<?>> entries) {
    DataType[] shared = new DataType[targets.size()];
    Arrays.fill(shared, Primitive.VOID);
    List<List<TypedValue>> rows = new ArrayList<>();
    for (List<?> entry :
        entries.subList(0, Math.min(entries.size(), MAX_MARKERS / shared.length))) {
      List<TypedValue> row = typedOrEmpty(entry);
      if (row.size() != shared.length) {
        return rows;
      }
      for (int i = 0; i < shared.length; i++) {
        DataType type = row.get(i).type();
        Optional<DataType> wider = Parameters.exactCommon(shared[i], type);
        if (wider.isEmpty() || (showsScale(targets.get(i).type()) && differ(shared[i], type))) {
          return rows;
        }
        shared[i] = wider.get();
      }
      rows.add(row);
    }
    return rows;
  }

  private static List<TypedValue> typedOrEmpty(List<?> entry) {
    try {
      return Parameters.of(entry);
    } catch (TarnException e) {
      return List.of();
    }
  }

  /** As text, 1.5 and 1.50 differ. */
  private static boolean showsScale(DataType target) {
    return target.toString().contains("string");
  }

  private static boolean differ(DataType left, DataType right) {
    return !left.equals(right)
        && left.toString().contains("decimal(")
        && right.toString().contains("decimal(");
  }

  private long update(Prepared statement, List<TypedValue> parameters) {
    Outcome outcome = Outcome.of(statement, parameters, cancellation);
    changed |= outcome.changed();
    try (Rows rows = outcome.rows()) {
      // A query's errors come as its rows are read.
      while (!outcome.changed() && rows.next() != null) {
        cancellation.check();
      }
    }
    return outcome.updateCount().orElse(0);
  }
}
