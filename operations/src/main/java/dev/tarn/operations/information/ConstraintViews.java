package dev.tarn.operations.information;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.Namespace;
import dev.tarn.model.metastore.TableDefinition;
import dev.tarn.model.names.ObjectName;
import dev.tarn.model.names.SchemaName;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.catalogs.Entries;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.information.InformationView.Row;
import dev.tarn.operations.information.Sight.Seen;
import dev.tarn.operations.tables.KeySpec;
import dev.tarn.operations.tables.StoredExpressions;
import dev.tarn.operations.tables.TableKeys;
import dev.tarn.operations.tables.TableLookup;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The views of keys and checks. A key is left out if the caller cannot see its parent. */
final class ConstraintViews {
  private static final String CONSTRAINT = "constraint_catalog, constraint_schema, constraint_name";

  static final List<InformationView> ALL =
      List.of(
          new InformationView(
              "table_constraints",
              CONSTRAINT
                  + ", "
                  + ObjectViews.TABLE
                  + ", constraint_type, is_deferrable, initially_deferred, enforced",
              eachTable(ConstraintViews::constraints)),
          new InformationView(
              "key_column_usage",
              CONSTRAINT
                  + ", "
                  + ObjectViews.TABLE
                  + ", column_name, ordinal_position INT, position_in_unique_constraint INT",
              eachTable(ConstraintViews::keyColumns)),
          new InformationView(
              "referential_constraints",
              CONSTRAINT
                  + ", unique_constraint_catalog, unique_constraint_schema, unique_constraint_name, match_option, update_rule, delete_rule",
              eachTable(ConstraintViews::references)),
          new InformationView(
              "check_constraints",
              CONSTRAINT + ", check_clause",
              eachTable(
                  (sight, table) ->
                      checks(sight, table)
                          .map(check -> named(table, check.getKey()).and(check.getValue())))));

  private ConstraintViews() {}

  private static Function<Sight, Stream<Row>> eachTable(BiFunction<Sight, Seen, Stream<Row>> rows) {
    return sight -> sight.all(Namespace.RELATION).flatMap(table -> rows.apply(sight, table));
  }

  private static Stream<Row> constraints(Sight sight, Seen table) {
    return Stream.concat(
        keys(sight, table.name(), table.entry())
            .map(
                key ->
                    onTable(table, key.name())
                        .and(
                            key.parent() == null ? "PRIMARY KEY" : "FOREIGN KEY",
                            "NO",
                            "NO",
                            "NO")),
        checks(sight, table)
            .map(check -> onTable(table, check.getKey()).and("CHECK", "NO", "NO", "YES")));
  }

  private static Stream<Row> keyColumns(Sight sight, Seen table) {
    List<Row> rows = new ArrayList<>();
    for (KeySpec key : keys(sight, table.name(), table.entry()).toList()) {
      KeySpec.Parent parent = key.parent();
      List<String> unique = parentKey(sight, key).map(KeySpec::columns).orElse(List.of());
      for (int i = 0; i < key.columns().size(); i++) {
        int inParent = parent == null ? -1 : unique.indexOf(parent.columns().get(i));
        rows.add(
            onTable(table, key.name())
                .and(key.columns().get(i), i + 1, inParent < 0 ? null : inParent + 1));
      }
    }
    return rows.stream();
  }

  private static Stream<Row> references(Sight sight, Seen table) {
    List<Row> rows = new ArrayList<>();
    for (KeySpec key : keys(sight, table.name(), table.entry()).toList()) {
      KeySpec.Parent parent = key.parent();
      if (parent != null) {
        SchemaName schema = parent.table().parent();
        String unique = parentKey(sight, key).map(KeySpec::name).orElse(null);
        rows.add(
            named(table, key.name())
                .and(schema.catalog(), schema.schema(), unique, "FULL", "NO ACTION", "NO ACTION"));
      }
    }
    return rows.stream();
  }

  private static Optional<KeySpec> parentKey(Sight sight, KeySpec key) {
    return Optional.ofNullable(key.parent())
        .map(KeySpec.Parent::table)
        .flatMap(
            name ->
                Entries.find(sight.store(), Namespace.RELATION, name)
                    .flatMap(
                        entry ->
                            keys(sight, name, entry)
                                .filter(other -> other.parent() == null)
                                .findAny()));
  }

  private static Stream<KeySpec> keys(Sight sight, ObjectName name, Entry entry) {
    if (!(entry.definition() instanceof TableDefinition table) || table.keys().isEmpty()) {
      return Stream.empty();
    }
    OperationContext context = sight.context();
    return TableLookup.metadataIfReadable(context, name, entry).stream()
        .flatMap(
            metadata ->
                TableKeys.of(
                    context, TableLookup.open(context, name, entry, Privilege.BROWSE), metadata)
                    .stream());
  }

  private static Stream<Map.Entry<String, String>> checks(Sight sight, Seen table) {
    return sight.metadata(table).stream()
        .flatMap(metadata -> StoredExpressions.checks(metadata).entrySet().stream());
  }

  private static Row named(Seen table, @Nullable String constraint) {
    SchemaName schema = table.name().parent();
    return Row.of(schema.catalog(), schema.schema(), constraint);
  }

  private static Row onTable(Seen table, @Nullable String constraint) {
    return named(table, constraint).and(table.names().values().toArray());
  }
}
