package dev.tarn.sql.describe;

import dev.tarn.model.metastore.Audit;
import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.TableDefinition;
import dev.tarn.model.metastore.ViewDefinition;
import dev.tarn.model.names.SchemaName;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.catalogs.Browse;
import dev.tarn.operations.catalogs.Entries;
import dev.tarn.operations.catalogs.Page;
import dev.tarn.operations.executor.Rows;
import dev.tarn.operations.locations.LocalPaths;
import dev.tarn.operations.locations.LocationAccess;
import dev.tarn.operations.tables.DroppedTables;
import dev.tarn.operations.tables.TableLookup;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.storage.schema.TableMetadata;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** The SHOW statements that list what the catalog holds. */
final class CatalogListings {
  private CatalogListings() {}

  static Rows catalogs(StatementContext context, NamePattern pattern) {
    Report report = Report.of("catalog STRING");
    names(Browse.catalogs(context.operation(), Page.ALL), pattern).forEach(report::add);
    return report.rows();
  }

  static Rows schemas(StatementContext context, String catalog, NamePattern pattern) {
    Report report = Report.of("databaseName STRING");
    names(Browse.schemas(context.operation(), catalog, Page.ALL), pattern).forEach(report::add);
    return report.rows();
  }

  static Rows currentSchema(StatementContext context) {
    SchemaName schema = context.session().schema();
    return Report.of("catalog STRING, namespace STRING")
        .add(schema.catalog(), schema.schema())
        .rows();
  }

  static Rows relations(
      StatementContext context, SchemaName schema, NamePattern pattern, boolean onlyViews) {
    Report report =
        Report.of(
            (onlyViews ? "namespace STRING, viewName" : "database STRING, tableName")
                + " STRING, isTemporary BOOLEAN");
    List<Entry> stored =
        Browse.relations(context.operation(), schema, Page.ALL).stream()
            .filter(entry -> !onlyViews || entry.definition() instanceof ViewDefinition)
            .toList();
    names(stored, pattern).forEach(name -> report.add(schema.schema(), name, false));
    names(context.session().temporaryViews().values(), pattern)
        .forEach(name -> report.add("", name, true));
    return report.rows();
  }

  static Stream<String> userFunctions(
      StatementContext context, SchemaName schema, NamePattern pattern) {
    return Stream.concat(
        names(Browse.functions(context.operation(), schema, Page.ALL), pattern)
            .map(name -> schema.child(name).toString()),
        names(context.session().temporaryFunctions().values(), pattern));
  }

  static boolean seesCurrentSchema(StatementContext context) {
    return Entries.findSchema(
            context.operation().lakehouse().metastore(), context.session().schema())
        .filter(Access.visible(context.operation()))
        .isPresent();
  }

  static Rows locations(StatementContext context) {
    Report report = Report.of("name STRING, url STRING, comment STRING");
    for (Entry location : Browse.locations(context.operation(), Page.ALL)) {
      report.add(
          location.name(), LocalPaths.url(LocationAccess.folder(location)), location.comment());
    }
    return report.rows();
  }

  static Rows dropped(StatementContext context, SchemaName schema, long limit) {
    Report report =
        Report.of(
            "catalogName STRING, schemaName STRING, tableName STRING, tableId STRING, tableType STRING,"
                + " deletedAt STRING, createdAt STRING, updatedAt STRING, createdBy STRING, owner STRING, comment STRING");
    for (Entry table :
        DroppedTables.in(context.operation(), schema).stream().limit(Math.max(limit, 0)).toList()) {
      Audit audit = table.audit();
      report.add(
          schema.catalog(),
          schema.schema(),
          table.name(),
          table.id().toString(),
          ((TableDefinition) table.definition()).managed() ? "MANAGED" : "EXTERNAL",
          DroppedTables.droppedAt(table).toString(),
          audit.created().at().toString(),
          audit.updated().at().toString(),
          audit.created().by(),
          table.owner(),
          TableLookup.metadataIfReadable(context.operation(), schema.child(table.name()), table)
              .map(TableMetadata::description)
              .orElse(null));
    }
    return report.rows();
  }

  private static Stream<String> names(Collection<Entry> entries, NamePattern pattern) {
    return entries.stream().map(Entry::name).filter(pattern::matches).sorted();
  }
}
