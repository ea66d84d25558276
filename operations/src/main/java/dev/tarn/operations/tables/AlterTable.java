package dev.tarn.operations.tables;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.MetastoreWriter;
import dev.tarn.model.metastore.Stamp;
import dev.tarn.model.metastore.TableDefinition;
import dev.tarn.model.predicates.Predicate;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.catalogs.CatalogError;
import dev.tarn.operations.catalogs.Entries;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.scan.TableScanSql;
import dev.tarn.storage.json.LogJson;
import dev.tarn.storage.table.CommitDescription;
import dev.tarn.storage.table.Snapshot;
import dev.tarn.storage.table.Transaction;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** What the forms of ALTER TABLE share: the access check, and one commit or one new entry. */
public final class AlterTable {
  private AlterTable() {}

  /** Commits a change to the log. The change runs again if another commit gets in its way. */
  public static void commit(
      OperationContext context,
      TableHandle table,
      String operation,
      Map<String, ?> parameters,
      Consumer<Transaction> change) {
    table.require(context, Privilege.MANAGE);
    amend(context, table, operation, parameters, change);
  }

  /** The same for a change that MODIFY is enough for, as one to columns or properties is. */
  public static void amend(
      OperationContext context,
      TableHandle table,
      String operation,
      Map<String, ?> parameters,
      Consumer<Transaction> change) {
    table.require(context, Privilege.ALTER);
    Map<String, String> texts = new TreeMap<>();
    parameters.forEach(
        (name, value) ->
            texts.put(name, value instanceof String text ? text : LogJson.write(value)));
    table
        .table()
        .alter(
            transaction -> {
              change.accept(transaction);
              return transaction.commit(
                  new CommitDescription(operation, context.user(), texts, Map.of()));
            });
  }

  /** Changes what the metastore holds about the table. */
  public static void changeEntry(
      OperationContext context,
      TableHandle table,
      BiFunction<MetastoreWriter, TableDefinition, TableDefinition> change) {
    table.require(context, Privilege.MANAGE);
    UUID id = table.id();
    Stamp now = Entries.now(context);
    context
        .lakehouse()
        .metastore()
        .transact(
            store -> {
              Entry entry =
                  store
                      .get(id)
                      .filter(found -> !found.isDropped())
                      .orElseThrow(
                          () ->
                              CatalogError.TABLE_OR_VIEW_NOT_FOUND.with(
                                  "The table %s has just been dropped."
                                      .formatted(table.displayName())));
              TableDefinition changed = change.apply(store, (TableDefinition) entry.definition());
              store.put(entry.withDefinition(changed).updated(now));
              return changed;
            });
  }

  /** The live rows for which a condition over c0, c1, … is not true. No commit may add one. */
  public static long countViolations(
      OperationContext context, Transaction transaction, String condition) {
    transaction.read(Predicate.TRUE);
    Snapshot snapshot = transaction.snapshot();
    String rows = TableScanSql.of(context, snapshot, snapshot.files()).sql();
    return context
        .execution()
        .fetchLong(
            "SELECT count(*) AS c0 FROM (%s) WHERE (%s) IS NOT TRUE".formatted(rows, condition));
  }
}
