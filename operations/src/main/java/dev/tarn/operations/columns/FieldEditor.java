package dev.tarn.operations.columns;

import dev.tarn.model.names.Names;
import dev.tarn.model.types.ArrayType;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.MapType;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.tables.ColumnKeys;
import dev.tarn.operations.tables.ColumnRules;
import dev.tarn.operations.tables.TableError;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * Finds and changes a field at any depth. A name goes into an array by {@code element}, and into a
 * map by {@code key} or {@code value}.
 */
final class FieldEditor {
  private FieldEditor() {}

  /** The field of this name. An array's element or a map's key or value is shown as a field. */
  static Field get(StructType schema, List<String> name) {
    Field field = new Field("", schema);
    for (String part : name) {
      DataType within = field.type();
      field = child(within, part).orElseThrow(() -> ColumnRules.unresolved(name, part, within));
    }
    return field;
  }

  static boolean has(StructType schema, List<String> name) {
    Optional<Field> field = Optional.of(new Field("", schema));
    for (String part : name) {
      field = field.flatMap(parent -> child(parent.type(), part));
    }
    return field.isPresent();
  }

  /** The name without the steps at its end that go into an array or a map. */
  static List<String> nearestField(StructType schema, List<String> name) {
    return get(schema, parent(name)).type() instanceof StructType
        ? name
        : nearestField(schema, parent(name));
  }

  static List<String> parent(List<String> name) {
    return name.subList(0, name.size() - 1);
  }

  /** Changes a column or struct field. */
  static StructType change(StructType schema, List<String> name, UnaryOperator<Field> change) {
    Field field = get(schema, name);
    return changeSiblings(
        schema, name, fields -> fields.set(fields.indexOf(field), change.apply(field)));
  }

  /** Changes the list of fields in which the named one lies, or is to lie. */
  static StructType changeSiblings(
      StructType schema, List<String> name, Consumer<List<Field>> change) {
    if (!(get(schema, parent(name)).type() instanceof StructType struct)) {
      throw TableError.DELTA_UNSUPPORTED_ALTER_TABLE_CHANGE_COL_OP.with(
          "%s is not a field of a struct.".formatted(Names.quote(name)));
    }
    List<Field> fields = new ArrayList<>(struct.fields());
    change.accept(fields);
    return withType(schema, parent(name), new StructType(fields));
  }

  static StructType withType(StructType schema, List<String> name, DataType type) {
    return (StructType) replace(schema, name, type);
  }

  private static DataType replace(DataType within, List<String> rest, DataType type) {
    if (rest.isEmpty()) {
      return type;
    }
    Field child = child(within, rest.get(0)).orElseThrow();
    DataType changed = replace(child.type(), rest.subList(1, rest.size()), type);
    if (within instanceof ArrayType array) {
      return new ArrayType(changed, array.containsNull());
    }
    if (within instanceof MapType map) {
      return child.name().equals("key")
          ? new MapType(changed, map.value(), map.valueContainsNull())
          : new MapType(map.key(), changed, map.valueContainsNull());
    }
    if (child.metadata().containsKey(ColumnKeys.DECLARED_TYPE) && !changed.equals(child.type())) {
      throw TableError.DELTA_UNSUPPORTED_ALTER_TABLE_CHANGE_COL_OP.with(
          "%s is declared with CHAR or VARCHAR, so its type and what lies inside it cannot change."
              .formatted(Names.quote(child.name())));
    }
    List<Field> fields = new ArrayList<>(((StructType) within).fields());
    fields.set(fields.indexOf(child), child.withType(changed));
    return new StructType(fields);
  }

  private static Optional<Field> child(DataType type, String name) {
    List<Field> children = List.of();
    if (type instanceof StructType struct) {
      children = struct.fields();
    } else if (type instanceof ArrayType array) {
      children = List.of(new Field("element", array.element()));
    } else if (type instanceof MapType map) {
      children = List.of(new Field("key", map.key()), new Field("value", map.value()));
    }
    return children.stream().filter(field -> field.name().equalsIgnoreCase(name)).findFirst();
  }
}
