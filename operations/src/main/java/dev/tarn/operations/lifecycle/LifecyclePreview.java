package dev.tarn.operations.lifecycle;

import dev.tarn.model.metastore.ChangeTracker;
import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.MetastoreReader;
import dev.tarn.model.metastore.MetastoreWriter;
import dev.tarn.model.names.ObjectName;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.catalogs.Entries;
import dev.tarn.operations.context.Lakehouse;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.maintenance.FigureAccess;
import dev.tarn.operations.maintenance.PredictiveSetting;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.operations.tags.GovernanceChange;
import dev.tarn.policies.lifecycle.Effect;
import dev.tarn.policies.lifecycle.Lifecycle;
import dev.tarn.policies.maintenance.Amounts;
import dev.tarn.storage.actions.DataFile;
import dev.tarn.storage.table.Snapshot;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a change of tags or policies would do to rows. It is tried in a transaction that is then
 * rolled back, so it fails where the change itself would.
 *
 * @param tables those whose life cycle would change, and that the caller may see
 * @param hiddenTables how many others there are
 */
public record LifecyclePreview(List<Table> tables, int hiddenTables) {
  /**
   * @param expired what would be deleted if the life cycle ran now; null, like {@code archived}, if
   *     the caller may not read all of the table's rows
   * @param notes the rules that could not run, and those that would be outranked
   */
  public record Table(
      ObjectName name,
      Lifecycle lifecycle,
      Instant at,
      @Nullable AgedData expired,
      @Nullable AgedData archived,
      List<String> notes) {}

  public static LifecyclePreview of(OperationContext context, GovernanceChange change) {
    Consumer<MetastoreWriter> edit = change.edit();
    Lakehouse lakehouse = context.lakehouse();
    List<Entry> affected = rehearse(lakehouse, edit, (store, tables) -> tables);
    List<Entry> shown =
        affected.stream()
            .filter(table -> !table.isDropped())
            .filter(Access.visible(context))
            .sorted(Comparator.comparing(table -> Lifecycles.nameOf(lakehouse.metastore(), table)))
            .toList();
    // Logs are read between the two transactions, which must be short.
    Map<Entry, Snapshot> snapshots = new LinkedHashMap<>();
    shown.forEach(table -> snapshots.put(table, LifecycleReports.latest(lakehouse, table)));
    Map<UUID, Lifecycle> lifecycles = new HashMap<>();
    rehearse(
        lakehouse,
        edit,
        (store, tables) -> {
          snapshots.forEach(
              (table, snapshot) ->
                  lifecycles.put(
                      table.id(),
                      Lifecycles.of(
                          store,
                          table,
                          PredictiveSetting.of(lakehouse.metastore(), table),
                          snapshot.metadata())));
          return tables;
        });
    List<Table> tables = new ArrayList<>();
    snapshots.forEach(
        (table, snapshot) ->
            tables.add(
                measure(
                    context, table, snapshot, Objects.requireNonNull(lifecycles.get(table.id())))));
    return new LifecyclePreview(
        tables, (int) affected.stream().filter(table -> !table.isDropped()).count() - shown.size());
  }

  /** What the table's life cycle, as it is, would do now. */
  public static Table of(OperationContext context, TableHandle table) {
    Snapshot snapshot = table.table().latest();
    return measure(
        context,
        context.lakehouse().metastore().get(table.id()).orElseThrow(),
        snapshot,
        Lifecycles.of(context, table, snapshot.metadata()));
  }

  private static Table measure(
      OperationContext context, Entry table, Snapshot snapshot, Lifecycle lifecycle) {
    Instant now = context.lakehouse().clock().instant();
    ObjectName name = Entries.nameOf(context.lakehouse().metastore(), table);
    List<String> notes = new ArrayList<>(lifecycle.conflicts(now));
    lifecycle.problems().forEach(problem -> notes.add("Not compliant: " + problem));
    if (!new FigureAccess(context).allows(table.id())) {
      return new Table(name, lifecycle, now, null, null, notes);
    }
    List<DataFile> hot = snapshot.files().stream().filter(file -> !file.isArchived()).toList();
    return new Table(
        name,
        lifecycle,
        now,
        AgedData.count(context, snapshot, snapshot.files(), lifecycle.expired(now)),
        AgedData.count(context, snapshot, hot, lifecycle.archived(now)),
        notes);
  }

  /** As EXPLAIN shows it. */
  public String text() {
    List<AgedData> expired = tables.stream().map(Table::expired).filter(Objects::nonNull).toList();
    StringJoiner lines = new StringJoiner("\n");
    lines.add(
        "The life cycle of %s would change: %d rows (%d bytes) would be deleted"
            .formatted(
                Amounts.count(tables.size() + hiddenTables, "table"),
                expired.stream().mapToLong(AgedData::rows).sum(),
                expired.stream().mapToLong(AgedData::bytes).sum()));
    for (Table table : tables) {
      lines.add("  " + table.name() + ": " + outcome(table));
      Stream.of(
              table.lifecycle().rules(),
              table.lifecycle().holds().stream().map(hold -> "HOLD ROWS (" + hold + ")").toList(),
              table.notes())
          .flatMap(List::stream)
          .forEach(line -> lines.add("    " + line));
    }
    if (hiddenTables > 0) {
      lines.add("  " + Amounts.count(hiddenTables, "table") + " that you may not see, not counted");
    }
    return lines.toString();
  }

  private static String outcome(Table table) {
    if (table.expired() == null) {
      return "not counted, as you may not read all of its rows";
    }
    return table.expired()
        + " would be deleted"
        + (table.lifecycle().covers(Effect.ARCHIVE)
            ? ", and " + table.archived() + " are due for the archive"
            : "");
  }

  private static <T> T rehearse(
      Lakehouse lakehouse,
      Consumer<MetastoreWriter> edit,
      BiFunction<MetastoreReader, List<Entry>, T> question) {
    List<T> answer = new ArrayList<>();
    try {
      return lakehouse
          .metastore()
          .transact(
              store -> {
                ChangeTracker changes = new ChangeTracker(store);
                edit.accept(changes);
                LifecycleChange change = new LifecycleChange(lakehouse.metastore(), changes);
                List<Entry> tables = change.tables();
                change.requireHoldsKept(tables);
                answer.add(question.apply(changes, change.affected(tables)));
                throw new Rehearsed();
              });
    } catch (Rehearsed rolledBack) {
      return answer.get(0);
    }
  }

  /** Rolls the transaction back. */
  private static final class Rehearsed extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }
}
