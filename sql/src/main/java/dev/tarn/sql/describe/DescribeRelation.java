package dev.tarn.sql.describe;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.ViewDefinition;
import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.names.ObjectName;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.executor.Rows;
import dev.tarn.operations.layout.TableLayout;
import dev.tarn.operations.locations.LocalPaths;
import dev.tarn.operations.maintenance.Decisions;
import dev.tarn.operations.maintenance.PredictiveSetting;
import dev.tarn.operations.statistics.TableStatistics;
import dev.tarn.operations.tables.ColumnKeys;
import dev.tarn.operations.tables.TableDescription;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.operations.write.ColumnSupply;
import dev.tarn.policies.maintenance.Decision;
import dev.tarn.sql.definition.RelationName;
import dev.tarn.sql.engine.Listing;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.storage.schema.TableMetadata;
import dev.tarn.storage.table.Snapshot;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** DESCRIBE [EXTENDED] of a table or view: its columns, then sections under headings. */
record DescribeRelation(RelationName name, boolean extended) implements Listing {
  @Override
  public Rows rows(StatementContext context) {
    return name.view(context)
        .map(view -> view(context, view))
        .orElseGet(() -> table(context))
        .rows();
  }

  static Report columns(StructType columns) {
    Report report = Report.of("col_name STRING, data_type STRING, comment STRING");
    columns.fields().forEach(column -> add(report, column));
    return report;
  }

  static String typeText(Field column) {
    return Objects.requireNonNullElse(
        column.metadataText(ColumnKeys.DECLARED_TYPE), column.type().toString());
  }

  private static void add(Report report, Field column) {
    report.add(column.name(), typeText(column), column.metadataText(Field.COMMENT));
  }

  private Report table(StatementContext context) {
    TableHandle table = name.table(context, Privilege.BROWSE);
    Snapshot snapshot = table.table().latest();
    TableMetadata metadata = snapshot.metadata();
    Report report = columns(metadata.schema());
    addLayout(report, "# Partition Information", metadata.partitionFields());
    Map<ColumnPath, Field> fields = metadata.fieldsByPath();
    addLayout(
        report,
        "# Clustering Information",
        TableLayout.keys(snapshot).stream()
            .map(key -> Objects.requireNonNull(fields.get(key)).withName(key.toString()))
            .toList());
    if (!extended) {
      return report;
    }
    Map<String, String> facts = new LinkedHashMap<>();
    Entry entry = table.entry();
    if (entry != null) {
      addIdentity(facts, table.catalogName(), entry);
    }
    facts.put("Type", table.isManaged() ? "MANAGED" : "EXTERNAL");
    Optional.ofNullable(metadata.description()).ifPresent(comment -> facts.put("Comment", comment));
    facts.put("Location", LocalPaths.url(table.location()));
    facts.put("Provider", "delta");
    facts.put(
        "Table Properties",
        Report.text(
            TableDescription.properties(
                context.operation().lakehouse().metastore(), entry, snapshot)));
    TableStatistics.shown(context.operation(), table)
        .ifPresent(
            counts ->
                facts.put("Statistics", counts.bytes() + " bytes, " + counts.rows() + " rows"));
    if (entry != null && table.isManaged()) {
      facts.put(
          "Predictive Optimization",
          PredictiveSetting.of(context.operation().lakehouse().metastore(), entry).text());
    }
    GuardText guards = GuardText.of(context, table, metadata.schema());
    guards.filter().ifPresent(filter -> facts.put("Row Filter", filter));
    addSection(report, "# Detailed Table Information", facts);
    addSection(report, "# Column Masks", guards.masks());
    addDefaults(report, metadata.schema());
    addSection(report, "# Constraints", DefinitionText.constraints(context, table, metadata));
    if (entry != null && table.isManaged()) {
      addDecisions(report, Decisions.of(context.operation(), entry));
    }
    return report;
  }

  private Report view(StatementContext context, Entry entry) {
    ViewDefinition view = (ViewDefinition) entry.definition();
    Report report = columns(view.columns());
    if (extended && entry.parent() != null) {
      Map<String, String> facts = new LinkedHashMap<>();
      addIdentity(facts, name.inCatalog(context), entry);
      facts.put("Type", "VIEW");
      Optional.ofNullable(entry.comment()).ifPresent(comment -> facts.put("Comment", comment));
      facts.put("View Text", view.text());
      facts.put("View Catalog and Namespace", view.madeIn().toString());
      facts.put("Table Properties", Report.text(entry.properties()));
      addSection(report, "# Detailed Table Information", facts);
    }
    return report;
  }

  private static void addIdentity(Map<String, String> facts, ObjectName name, Entry entry) {
    facts.put("Catalog", name.parent().catalog());
    facts.put("Database", name.parent().schema());
    facts.put("Table", name.name());
    facts.put("Owner", entry.owner());
    facts.put("Created Time", entry.audit().created().at().toString());
    facts.put("Created By", entry.audit().created().by());
  }

  private static void addLayout(Report report, String heading, List<Field> columns) {
    if (!columns.isEmpty()) {
      report.add(heading, "", "").add("# col_name", "data_type", "comment");
      columns.forEach(column -> add(report, column));
    }
  }

  private static void addDefaults(Report report, StructType schema) {
    List<Field> columns =
        schema.fields().stream().filter(column -> ColumnSupply.defaultOf(column) != null).toList();
    if (!columns.isEmpty()) {
      report.add("", "", "").add("# Column Default Values", "", "");
      columns.forEach(
          column -> report.add(column.name(), typeText(column), ColumnSupply.defaultOf(column)));
    }
  }

  private static void addDecisions(Report report, List<Decision> decisions) {
    if (!decisions.isEmpty()) {
      report.add("", "", "").add("# Predictive Optimization Evaluations", "", "");
      decisions.forEach(
          each ->
              report.add(each.type().name(), each.verdict() + " at " + each.at(), each.reason()));
    }
  }

  private static void addSection(Report report, String heading, Map<String, String> facts) {
    if (!facts.isEmpty()) {
      report.add("", "", "").add(heading, "", "");
      facts.forEach((label, value) -> report.add(label, value, ""));
    }
  }
}
