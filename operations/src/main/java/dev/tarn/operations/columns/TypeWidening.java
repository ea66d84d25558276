package dev.tarn.operations.columns;

import dev.tarn.model.errors.TarnException;
import dev.tarn.model.names.Names;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.DecimalType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.tables.ColumnKeys;
import dev.tarn.operations.tables.TableError;
import dev.tarn.operations.write.ColumnSupply;
import dev.tarn.storage.schema.SchemaJson;
import dev.tarn.storage.schema.TableMetadata;
import dev.tarn.storage.schema.TableProperties;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The changes of type that keep every stored value, so that no file is rewritten. */
public final class TypeWidening {
  private static final List<DataType> INTEGERS =
      List.of(Primitive.BYTE, Primitive.SHORT, Primitive.INT, Primitive.LONG);

  private static final Pattern LENGTH_LIMIT = Pattern.compile("(char|varchar)\\((\\d+)\\)");

  private TypeWidening() {}

  /** Whether Delta's type widening goes from one type to the other. */
  public static boolean widens(DataType from, DataType to) {
    if (to instanceof DecimalType wider) {
      DecimalType narrower = asDecimal(from);
      return narrower != null
          && !from.equals(to)
          && wider.scale() >= narrower.scale()
          && wider.precision() - wider.scale() >= narrower.precision() - narrower.scale();
    }
    if (to == Primitive.DOUBLE) {
      return from == Primitive.FLOAT || (from.isIntegral() && from != Primitive.LONG);
    }
    return (from == Primitive.DATE && to == Primitive.TIMESTAMP_NTZ)
        || (from.isIntegral() && INTEGERS.indexOf(from) < INTEGERS.indexOf(to));
  }

  static StructType apply(TableMetadata metadata, List<String> name, ColumnChange.Type wanted) {
    StructType schema = metadata.schema();
    Field field = FieldEditor.get(schema, name);
    if (field.type() == Primitive.STRING && wanted.type() == Primitive.STRING) {
      String declared = field.metadataText(ColumnKeys.DECLARED_TYPE);
      if (!loosens(declared, wanted.declared())) {
        throw refused(
            name,
            Objects.requireNonNullElse(declared, "string"),
            String.valueOf(wanted.declared()),
            "Stored values might not fit.");
      }
      return FieldEditor.change(
          schema, name, old -> old.withMetadata(ColumnKeys.DECLARED_TYPE, wanted.declared()));
    }
    if (field.type().toString().equals(wanted.type().toString())) {
      return schema;
    }
    obstacle(metadata, name, field, wanted.type())
        .ifPresent(
            reason -> {
              throw refused(name, field.type(), wanted.type(), reason);
            });
    List<String> holder = FieldEditor.nearestField(schema, name);
    String inside = Names.fold(String.join(".", name.subList(holder.size(), name.size())));
    return FieldEditor.change(
        FieldEditor.withType(schema, name, wanted.type()),
        holder,
        changed -> recorded(changed, inside, field.type(), wanted.type()));
  }

  private static Optional<String> obstacle(
      TableMetadata metadata, List<String> name, Field field, DataType to) {
    if (!widens(field.type(), to)) {
      return Optional.of("A type can only be widened; name a nested field to widen that.");
    }
    if (ColumnSupply.isComputed(field)) {
      return Optional.of("It is a generated column.");
    }
    boolean textChangesMeaning = field.type() == Primitive.FLOAT || field.type() == Primitive.DATE;
    if (textChangesMeaning
        && name.size() == 1
        && metadata.partitionColumns().contains(field.name())) {
      return Optional.of("It is a partition column.");
    }
    if (!metadata.isEnabled(TableProperties.TYPE_WIDENING)) {
      return Optional.of(
          "First set the table property '" + TableProperties.TYPE_WIDENING + "' to 'true'.");
    }
    return Optional.empty();
  }

  /** Adds the change to the history that Delta keeps on the nearest struct field. */
  private static Field recorded(Field holder, String inside, DataType from, DataType to) {
    Map<String, Object> change = new LinkedHashMap<>();
    change.put("fromType", SchemaJson.name(from));
    change.put("toType", SchemaJson.name(to));
    if (!inside.isEmpty()) {
      change.put("fieldPath", inside);
    }
    List<Object> changes = new ArrayList<>();
    if (holder.metadata().get(ColumnKeys.TYPE_CHANGES) instanceof List<?> earlier) {
      changes.addAll(earlier);
    }
    changes.add(change);
    return holder.withMetadata(ColumnKeys.TYPE_CHANGES, changes);
  }

  /** Whether every value of one string type, where null is STRING, is a value of the other. */
  private static boolean loosens(@Nullable String from, @Nullable String to) {
    if (to == null || to.equals(from)) {
      return true;
    }
    Matcher old = LENGTH_LIMIT.matcher(String.valueOf(from));
    Matcher wanted = LENGTH_LIMIT.matcher(to);
    return old.matches()
        && wanted.matches()
        && wanted.group(1).equals("varchar")
        && Long.parseLong(wanted.group(2)) >= Long.parseLong(old.group(2));
  }

  private static @Nullable DecimalType asDecimal(DataType type) {
    if (type.isIntegral()) {
      return new DecimalType(type == Primitive.LONG ? 20 : 10, 0);
    }
    return type instanceof DecimalType decimal ? decimal : null;
  }

  private static TarnException refused(List<String> name, Object from, Object to, String reason) {
    return TableError.DELTA_UNSUPPORTED_ALTER_TABLE_CHANGE_COL_OP.with(
        "%s cannot change from %s to %s. %s".formatted(Names.quote(name), from, to, reason));
  }
}
