package dev.tarn.operations.write;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.metastore.Metastore;
import dev.tarn.model.names.Names;
import dev.tarn.model.names.ObjectName;
import dev.tarn.model.names.SchemaName;
import dev.tarn.model.types.ArrayType;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.MapType;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.catalogs.Entries;
import dev.tarn.operations.columns.AutomaticWidening;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.tables.DefinitionRules;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.storage.schema.TableMetadata;
import dev.tarn.storage.table.Transaction;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Lets a write add columns and struct fields and widen types, unless a property forbids that. */
public final class SchemaEvolution {
  /**
   * Of a table, schema or catalog: {@code allowed} or {@code forbidden}. The nearest one counts.
   */
  public static final String PROPERTY = "tarn.schemaEvolution";

  private static final String AUTO_MERGE = "spark.databricks.delta.schema.autoMerge.enabled";

  private SchemaEvolution() {}

  /** Whether the session asks for evolution in every statement. */
  public static boolean isOnInSession(OperationContext context) {
    return context.isEnabled(AUTO_MERGE, false);
  }

  /** Adds to the transaction's schema all that these columns have and it lacks, by name. */
  public static void evolve(
      OperationContext context, TableHandle table, Transaction transaction, StructType incoming) {
    TableMetadata current = transaction.metadata();
    TableMetadata wanted =
        AutomaticWidening.to(
            context, current.withSchema(merge(current.schema(), incoming)), incoming);
    if (wanted.equals(current)) {
      return;
    }
    requireAllowed(context, table, current, wanted);
    transaction.updateMetadata(
        DefinitionRules.forNewColumns(table, transaction.snapshot(), wanted));
  }

  private static StructType merge(StructType current, StructType incoming) {
    List<Field> fields = new ArrayList<>(current.fields());
    for (Field field : incoming.fields()) {
      int position = new StructType(fields).indexOf(field.name());
      if (position < 0) {
        fields.add(new Field(field.name(), optional(field.type())));
      } else {
        Field known = fields.get(position);
        fields.set(position, known.withType(merge(known.type(), field.type())));
      }
    }
    return new StructType(fields);
  }

  private static DataType merge(DataType current, DataType incoming) {
    if (current instanceof StructType struct && incoming instanceof StructType other) {
      return merge(struct, other);
    }
    if (current instanceof ArrayType array && incoming instanceof ArrayType other) {
      return new ArrayType(merge(array.element(), other.element()), array.containsNull());
    }
    if (current instanceof MapType map && incoming instanceof MapType other) {
      return new MapType(map.key(), merge(map.value(), other.value()), map.valueContainsNull());
    }
    return current;
  }

  /** The type without its source's constraints and metadata. */
  private static DataType optional(DataType type) {
    if (type instanceof ArrayType array) {
      return new ArrayType(optional(array.element()));
    }
    if (type instanceof MapType map) {
      return new MapType(optional(map.key()), optional(map.value()));
    }
    return type instanceof StructType struct ? merge(StructType.of(), struct) : type;
  }

  private static void requireAllowed(
      OperationContext context, TableHandle table, TableMetadata current, TableMetadata wanted) {
    Map<String, Map<String, String>> levels = new LinkedHashMap<>();
    levels.put("the table", current.properties());
    ObjectName name = table.name();
    if (name != null) {
      Metastore metastore = context.lakehouse().metastore();
      SchemaName schema = name.parent();
      levels.put("the schema " + schema.quoted(), Entries.schema(metastore, schema).properties());
      levels.put(
          "the catalog " + Names.quote(schema.catalog()),
          Entries.catalog(metastore, schema.catalog()).properties());
    }
    for (Map.Entry<String, Map<String, String>> level : levels.entrySet()) {
      String value = settingIn(level.getValue());
      if ("allowed".equalsIgnoreCase(value)) {
        return;
      }
      if ("forbidden".equalsIgnoreCase(value)) {
        throw WriteError.SCHEMA_EVOLUTION_FORBIDDEN.with(
            "The write would change the columns %s of %s, but %s has %s = 'forbidden'."
                .formatted(
                    changedColumns(current, wanted),
                    table.displayName(),
                    level.getKey(),
                    PROPERTY));
      }
      if (value != null) {
        throw GeneralError.INVALID_PARAMETER_VALUE.with(
            "%s of %s must be 'allowed' or 'forbidden', not '%s'."
                .formatted(PROPERTY, level.getKey(), value));
      }
    }
  }

  private static @Nullable String settingIn(Map<String, String> properties) {
    return properties.keySet().stream()
        .filter(PROPERTY::equalsIgnoreCase)
        .findFirst()
        .map(properties::get)
        .orElse(null);
  }

  private static String changedColumns(TableMetadata current, TableMetadata wanted) {
    return wanted.schema().fields().stream()
        .filter(field -> !current.schema().fields().contains(field))
        .map(field -> Names.quote(field.name()))
        .collect(Collectors.joining(", "));
  }
}
