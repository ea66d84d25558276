package dev.tarn.sql.describe;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.ViewDefinition;
import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.names.ObjectName;
import dev.tarn.model.types.ArrayType;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.DecimalType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.MapType;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.executor.Rows;
import dev.tarn.operations.layout.TableLayout;
import dev.tarn.operations.locations.LocalPaths;
import dev.tarn.operations.maintenance.Decisions;
import dev.tarn.operations.maintenance.PredictiveSetting;
import dev.tarn.operations.maintenance.Reports;
import dev.tarn.operations.tables.TableDescription;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.operations.write.ColumnSupply;
import dev.tarn.policies.maintenance.Decision;
import dev.tarn.sql.definition.RelationName;
import dev.tarn.sql.engine.Listing;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.storage.json.LogJson;
import dev.tarn.storage.table.Snapshot;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** DESCRIBE EXTENDED … AS JSON: a table or view in one cell. */
record DescribeAsJson(RelationName name) implements Listing {
  @Override
  public Rows rows(StatementContext context) {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    name.view(context)
        .ifPresentOrElse(view -> addView(context, view, json), () -> addTable(context, json));
    json.values().removeIf(Objects::isNull);
    return Report.of("json_metadata STRING").add(LogJson.write(json)).rows();
  }

  private void addView(StatementContext context, Entry entry, Map<String, @Nullable Object> json) {
    ViewDefinition view = (ViewDefinition) entry.definition();
    json.put("table_name", entry.name());
    if (entry.parent() != null) {
      addIdentity(name.inCatalog(context), entry, json);
    }
    json.put("type", "VIEW");
    json.put("columns", fields(view.columns()));
    json.put("comment", entry.comment());
    json.put("view_text", view.text());
    json.put("table_properties", entry.properties());
  }

  private void addTable(StatementContext context, Map<String, @Nullable Object> json) {
    TableHandle table = name.table(context, Privilege.BROWSE);
    Snapshot snapshot = table.table().latest();
    Entry entry = table.entry();
    if (entry != null) {
      addIdentity(table.catalogName(), entry, json);
    }
    json.put("type", table.isManaged() ? "MANAGED" : "EXTERNAL");
    json.put("provider", "delta");
    json.put("columns", fields(snapshot.schema()));
    json.put("partition_columns", snapshot.metadata().partitionColumns());
    json.put(
        "clustering_columns",
        TableLayout.keys(snapshot).stream().map(ColumnPath::toString).toList());
    json.put("location", LocalPaths.url(table.location()));
    json.put("comment", snapshot.metadata().description());
    json.put(
        "table_properties",
        TableDescription.properties(context.operation().lakehouse().metastore(), entry, snapshot));
    if (entry != null && table.isManaged()) {
      OperationContext operation = context.operation();
      json.put(
          "predictive_optimization",
          PredictiveSetting.of(operation.lakehouse().metastore(), entry).text());
      Map<String, Object> evaluations = new LinkedHashMap<>();
      for (Decision decision : Decisions.of(operation, entry)) {
        Map<String, Object> members = Reports.DECISION.named(decision);
        members.replaceAll((member, value) -> value instanceof Instant ? value.toString() : value);
        evaluations.put(decision.type().name(), members);
      }
      json.put("predictive_optimization_evaluations", evaluations);
    }
  }

  private static void addIdentity(
      ObjectName name, Entry entry, Map<String, @Nullable Object> json) {
    json.put("table_name", name.name());
    json.put("catalog_name", name.parent().catalog());
    json.put("schema_name", name.parent().schema());
    json.put("namespace", List.of(name.parent().schema()));
    json.put("owner", entry.owner());
    json.put("created_time", entry.audit().created().at().toString());
    json.put("created_by", entry.audit().created().by());
  }

  private static List<Map<String, Object>> fields(StructType struct) {
    List<Map<String, Object>> fields = new ArrayList<>();
    for (Field field : struct.fields()) {
      Map<String, Object> json = new LinkedHashMap<>();
      json.put("name", field.name());
      json.put("type", type(field.type()));
      json.put("nullable", field.nullable());
      Optional.ofNullable(field.metadataText(Field.COMMENT))
          .ifPresent(text -> json.put("comment", text));
      Optional.ofNullable(ColumnSupply.defaultOf(field))
          .ifPresent(text -> json.put("default", text));
      fields.add(json);
    }
    return fields;
  }

  private static Map<String, Object> type(DataType type) {
    Map<String, Object> json;
    if (type instanceof DecimalType decimal) {
      json = Map.of("name", "decimal", "precision", decimal.precision(), "scale", decimal.scale());
    } else if (type instanceof ArrayType array) {
      json =
          Map.of(
              "name",
              "array",
              "element_type",
              type(array.element()),
              "element_nullable",
              array.containsNull());
    } else if (type instanceof MapType map) {
      json =
          Map.of(
              "name",
              "map",
              "key_type",
              type(map.key()),
              "value_type",
              type(map.value()),
              "value_nullable",
              map.valueContainsNull());
    } else if (type instanceof StructType struct) {
      json = Map.of("name", "struct", "fields", fields(struct));
    } else {
      json = Map.of("name", type.toString());
    }
    return new TreeMap<>(json);
  }
}
