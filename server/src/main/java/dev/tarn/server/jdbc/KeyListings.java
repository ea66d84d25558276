package dev.tarn.server.jdbc;

import dev.tarn.model.metastore.KeyConstraint;
import dev.tarn.model.names.ObjectName;
import dev.tarn.model.names.SchemaName;
import dev.tarn.operations.catalogs.Browse;
import dev.tarn.operations.executor.Rows;
import dev.tarn.operations.tables.KeySpec;
import dev.tarn.server.jdbc.CatalogWalk.Found;
import java.sql.DatabaseMetaData;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Primary and foreign keys as JDBC lists them. */
record KeyListings(CatalogWalk walk) {
  Rows primaryKeys(List<Found> tables) {
    Sheet sheet = new Sheet("TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME KEY_SEQ:short PK_NAME");
    for (Found table : tables) {
      SchemaName schema = table.name().parent();
      for (KeySpec key : walk.keys(table)) {
        for (int i = 0; key.parent() == null && i < key.columns().size(); i++) {
          sheet.add(
              schema.catalog(),
              schema.schema(),
              table.name().name(),
              key.columns().get(i),
              i + 1,
              key.name());
        }
      }
    }
    return sheet.orderedBy("COLUMN_NAME");
  }

  Rows imported(List<Found> children) {
    return foreignKeys(children, parent -> true)
        .orderedBy("PKTABLE_CAT", "PKTABLE_SCHEM", "PKTABLE_NAME", "KEY_SEQ");
  }

  Rows between(List<Found> parents, List<Found> candidates) {
    Set<UUID> ids = parents.stream().map(parent -> parent.entry().id()).collect(Collectors.toSet());
    Set<ObjectName> names = parents.stream().map(Found::name).collect(Collectors.toSet());
    // By the metastore first, so as not to open every table that has a key.
    List<Found> children =
        candidates.stream()
            .filter(
                child ->
                    child.storedKeys().stream()
                        .anyMatch(
                            key ->
                                key.references() != null && ids.contains(key.references().table())))
            .toList();
    return foreignKeys(children, names::contains)
        .orderedBy("FKTABLE_CAT", "FKTABLE_SCHEM", "FKTABLE_NAME", "KEY_SEQ");
  }

  private Sheet foreignKeys(List<Found> children, Predicate<ObjectName> wanted) {
    Sheet sheet =
        new Sheet(
            """
            PKTABLE_CAT PKTABLE_SCHEM PKTABLE_NAME PKCOLUMN_NAME FKTABLE_CAT FKTABLE_SCHEM
            FKTABLE_NAME FKCOLUMN_NAME KEY_SEQ:short UPDATE_RULE:short DELETE_RULE:short FK_NAME
            PK_NAME DEFERRABILITY:short""");
    for (Found child : children) {
      for (KeySpec key : walk.keys(child)) {
        KeySpec.Parent parent = key.parent();
        if (parent != null && wanted.test(parent.table())) {
          addForeignKey(sheet, parent, child.name(), key);
        }
      }
    }
    return sheet;
  }

  private void addForeignKey(Sheet sheet, KeySpec.Parent parent, ObjectName child, KeySpec key) {
    String primaryKey =
        new Found(parent.table(), Browse.relation(walk.context(), parent.table()))
            .storedKeys().stream()
                .filter(stored -> stored.references() == null)
                .map(KeyConstraint::name)
                .findAny()
                .orElse(null);
    for (int i = 0; i < key.columns().size(); i++) {
      sheet.add(
          parent.table().parent().catalog(),
          parent.table().parent().schema(),
          parent.table().name(),
          parent.columns().get(i),
          child.parent().catalog(),
          child.parent().schema(),
          child.name(),
          key.columns().get(i),
          i + 1,
          DatabaseMetaData.importedKeyNoAction,
          DatabaseMetaData.importedKeyNoAction,
          key.name(),
          primaryKey,
          DatabaseMetaData.importedKeyNotDeferrable);
    }
  }
}
