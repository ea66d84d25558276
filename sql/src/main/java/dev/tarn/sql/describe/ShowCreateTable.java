package dev.tarn.sql.describe;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.ViewDefinition;
import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.names.Names;
import dev.tarn.model.types.Field;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.executor.Rows;
import dev.tarn.operations.keys.AutoClustering;
import dev.tarn.operations.lifecycle.OwnRules;
import dev.tarn.operations.locations.LocalPaths;
import dev.tarn.operations.tables.PropertyRules;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.sql.definition.RelationName;
import dev.tarn.sql.engine.Listing;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.storage.schema.TableMetadata;
import dev.tarn.storage.schema.TableProperties;
import dev.tarn.storage.table.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** SHOW CREATE TABLE: a statement that makes the same table, without its rows, or the same view. */
record ShowCreateTable(RelationName name) implements Listing {
  @Override
  public Rows rows(StatementContext context) {
    String statement =
        name.view(context).map(view -> view(context, view)).orElseGet(() -> table(context));
    return Report.of("createtab_stmt STRING").add(statement).rows();
  }

  private String table(StatementContext context) {
    TableHandle table = name.table(context, Privilege.BROWSE);
    Snapshot snapshot = table.table().latest();
    TableMetadata metadata = snapshot.metadata();
    List<String> elements = new ArrayList<>();
    GuardText guards = GuardText.of(context, table, metadata.schema());
    Map<String, String> masks = guards.masks();
    for (Field column : metadata.schema().fields()) {
      String mask = masks.get(column.name());
      elements.add(DefinitionText.column(column) + (mask == null ? "" : " MASK " + mask));
    }
    DefinitionText.constraints(context, table, metadata)
        .forEach(
            (constraint, text) ->
                elements.add("CONSTRAINT " + Names.quoteIfNeeded(constraint) + " " + text));
    StringJoiner lines = new StringJoiner("\n");
    String shown =
        table.name() == null ? table.displayName() : DefinitionText.name(table.catalogName());
    lines.add("CREATE TABLE " + shown + " " + block(elements)).add("USING delta");
    if (!metadata.partitionColumns().isEmpty()) {
      lines.add("PARTITIONED BY " + DefinitionText.names(metadata.partitionColumns()));
    }
    boolean auto =
        table.isManaged()
            && metadata.partitionColumns().isEmpty()
            && AutoClustering.wasAsked(metadata);
    if (auto) {
      lines.add("CLUSTER BY AUTO");
    } else if (!snapshot.clusteringKeys().isEmpty()) {
      lines.add(
          snapshot.clusteringKeys().stream()
              .map(ColumnPath::toString)
              .collect(Collectors.joining(", ", "CLUSTER BY (", ")")));
    }
    if (table.name() != null && !table.isManaged()) {
      lines.add("LOCATION " + DefinitionText.string(LocalPaths.url(table.location())));
    }
    guards.filter().ifPresent(filter -> lines.add("WITH ROW FILTER " + filter));
    OwnRules.of(context.operation().lakehouse().metastore(), table.entry(), metadata)
        .forEach(rule -> lines.add(rule.clause()));
    Map<String, String> properties = PropertyRules.declared(metadata.properties());
    properties
        .keySet()
        .removeIf(
            key ->
                key.startsWith(TableProperties.CONSTRAINT_PREFIX)
                    || (auto && key.equals(AutoClustering.PROPERTY)));
    addDetails(lines, metadata.description(), properties);
    return lines.toString();
  }

  private String view(StatementContext context, Entry entry) {
    ViewDefinition view = (ViewDefinition) entry.definition();
    if (view.text().isEmpty()) {
      throw GeneralError.UNSUPPORTED_FEATURE.with("No statement can create a system table.");
    }
    List<String> columns =
        view.columns().fields().stream()
            .map(
                column ->
                    Names.quoteIfNeeded(column.name())
                        + DefinitionText.comment(column.metadataText(Field.COMMENT)))
            .toList();
    String shown =
        entry.parent() == null
            ? "TEMPORARY VIEW " + Names.quoteIfNeeded(entry.name())
            : "VIEW " + DefinitionText.name(name.inCatalog(context));
    StringJoiner lines = new StringJoiner("\n").add("CREATE " + shown + " " + block(columns));
    addDetails(lines, entry.comment(), entry.properties());
    return lines.add("AS " + view.text()).toString();
  }

  private static void addDetails(
      StringJoiner lines, @Nullable String comment, Map<String, String> properties) {
    if (comment != null) {
      lines.add("COMMENT " + DefinitionText.string(comment));
    }
    List<String> pairs = new ArrayList<>();
    properties.forEach(
        (key, value) ->
            pairs.add(DefinitionText.string(key) + " = " + DefinitionText.string(value)));
    if (!pairs.isEmpty()) {
      lines.add("TBLPROPERTIES " + block(pairs));
    }
  }

  private static String block(List<String> items) {
    return "(\n  " + String.join(",\n  ", items) + ")";
  }
}
