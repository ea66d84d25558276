package dev.tarn.operations.tables;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.KeyConstraint;
import dev.tarn.model.metastore.MetastoreReader;
import dev.tarn.model.metastore.MetastoreWriter;
import dev.tarn.model.metastore.Namespace;
import dev.tarn.model.metastore.TableDefinition;
import dev.tarn.model.names.Names;
import dev.tarn.model.names.ObjectName;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.catalogs.NameRules;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.storage.schema.TableMetadata;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Checks primary and foreign keys, and puts them in the form that the metastore keeps. */
public final class KeyRules {
  private final OperationContext context;
  private final UUID id;
  private final ObjectName name;
  private final TableMetadata metadata;

  /** For the table of this id and name, which need not be in the catalog yet. */
  public KeyRules(OperationContext context, UUID id, ObjectName name, TableMetadata metadata) {
    this.context = context;
    this.id = id;
    this.name = name;
    this.metadata = metadata;
  }

  /** Declaring a primary key with the table makes its columns NOT NULL. */
  static StructType withPrimaryKeyNotNull(StructType schema, List<KeySpec> keys) {
    Set<Integer> positions =
        keys.stream()
            .filter(KeySpec::isPrimary)
            .flatMap(key -> key.columns().stream().map(schema::indexOf))
            .collect(Collectors.toSet());
    return new StructType(
        IntStream.range(0, schema.size())
            .mapToObj(
                i -> positions.contains(i) ? schema.field(i).withNullable(false) : schema.field(i))
            .toList());
  }

  public static Optional<KeyConstraint> primary(List<KeyConstraint> keys) {
    return keys.stream().filter(key -> key.references() == null).findAny();
  }

  /** Drops the foreign keys of other tables that refer to this one. */
  public static void dropReferencesTo(MetastoreWriter store, UUID table) {
    for (Entry child : referring(store, table)) {
      TableDefinition definition = (TableDefinition) child.definition();
      List<KeyConstraint> kept =
          definition.keys().stream().filter(key -> !refersTo(key, table)).toList();
      store.put(child.withDefinition(definition.withKeys(kept)));
    }
  }

  /** The tables, dropped ones too, with a foreign key that refers to this one. */
  public static List<Entry> referring(MetastoreReader store, UUID table) {
    return store.all(Namespace.RELATION).stream()
        .filter(
            entry ->
                entry.definition() instanceof TableDefinition child
                    && child.keys().stream().anyMatch(key -> refersTo(key, table)))
        .toList();
  }

  private static boolean refersTo(KeyConstraint key, UUID table) {
    return key.references() != null && key.references().table().equals(table);
  }

  /** The table's keys with some more. */
  public List<KeyConstraint> add(List<KeyConstraint> existing, List<KeySpec> added) {
    List<KeyConstraint> keys = new ArrayList<>(existing);
    // The primary key goes first, as a foreign key may refer to its own table.
    for (KeySpec spec :
        added.stream().sorted(Comparator.comparing(key -> !key.isPrimary())).toList()) {
      List<Field> columns = columns(metadata, spec.columns());
      KeySpec.Parent parent = spec.parent();
      if (parent == null) {
        checkPrimary(keys, columns);
      }
      KeyConstraint.Reference references = parent == null ? null : reference(keys, columns, parent);
      String keyName = NameRules.checked(spec.name() != null ? spec.name() : madeName(spec));
      requireFreeName(keyName, metadata, keys);
      keys.add(new KeyConstraint(keyName, physical(metadata, columns), references, spec.rely()));
    }
    return keys;
  }

  /** CHECK constraints and keys share one set of names. */
  public static void requireFreeName(
      String name, TableMetadata metadata, List<KeyConstraint> keys) {
    if (StoredExpressions.checks(metadata).containsKey(name)
        || keys.stream().anyMatch(key -> key.name().equals(name))) {
      throw TableError.DELTA_CONSTRAINT_ALREADY_EXISTS.with(
          "The table already has a constraint called %s.".formatted(Names.quote(name)));
    }
  }

  private String madeName(KeySpec spec) {
    String columns = spec.isPrimary() ? "" : "_" + String.join("_", spec.columns());
    String stem = (name.name() + columns).replaceAll("[. /\\p{Cntrl}]", "_");
    return stem.substring(0, Math.min(stem.length(), 200)) + (spec.isPrimary() ? "_pk" : "_fk");
  }

  private static void checkPrimary(List<KeyConstraint> keys, List<Field> columns) {
    if (primary(keys).isPresent()) {
      throw TableError.INVALID_KEY_CONSTRAINT.with("A table can have only one primary key.");
    }
    for (Field column : columns) {
      if (column.nullable()) {
        throw TableError.INVALID_KEY_CONSTRAINT.with(
            "%s can be part of a primary key only after ALTER COLUMN … SET NOT NULL."
                .formatted(Names.quote(column.name())));
      }
    }
  }

  private KeyConstraint.Reference reference(
      List<KeyConstraint> ownKeys, List<Field> columns, KeySpec.Parent parent) {
    if (parent.table().equals(name)) {
      return reference(id, metadata, ownKeys, columns, parent);
    }
    TableHandle table = TableLookup.byName(context, parent.table(), Privilege.SELECT);
    return reference(table.id(), table.table().latest().metadata(), table.keys(), columns, parent);
  }

  private static KeyConstraint.Reference reference(
      UUID parentId,
      TableMetadata parentMetadata,
      List<KeyConstraint> parentKeys,
      List<Field> columns,
      KeySpec.Parent parent) {
    String shown = parent.table().quoted();
    List<String> primary =
        primary(parentKeys)
            .orElseThrow(
                () -> TableError.INVALID_KEY_CONSTRAINT.with(shown + " has no primary key."))
            .columns();
    List<Field> targets =
        columns(
            parentMetadata,
            parent.columns().isEmpty()
                ? TableKeys.logical(parentMetadata, primary).orElse(List.of())
                : parent.columns());
    List<String> physical = physical(parentMetadata, targets);
    if (!Set.copyOf(physical).equals(Set.copyOf(primary))) {
      throw TableError.INVALID_KEY_CONSTRAINT.with(
          "A foreign key must refer to the columns of the primary key of " + shown + ".");
    }
    if (!types(columns).equals(types(targets))) {
      throw TableError.INVALID_KEY_CONSTRAINT.with(
          "The foreign key has the types %s, but the primary key of %s has %s."
              .formatted(types(columns), shown, types(targets)));
    }
    return new KeyConstraint.Reference(parentId, physical);
  }

  private static List<DataType> types(List<Field> columns) {
    return columns.stream().map(Field::type).toList();
  }

  private static List<Field> columns(TableMetadata table, List<String> names) {
    List<String> exact =
        names.stream()
            .map(name -> ColumnRules.resolve(table, List.of(name)).parts().get(0))
            .toList();
    LayoutRules.requireDistinct(exact, "The key");
    return exact.stream().map(name -> table.schema().field(table.schema().indexOf(name))).toList();
  }

  private static List<String> physical(TableMetadata table, List<Field> columns) {
    return columns.stream().map(table.columnMapping()::physicalName).toList();
  }
}
