package dev.tarn.operations.tables;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.errors.TarnException;
import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.names.Names;
import dev.tarn.model.types.ArrayType;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.MapType;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.storage.schema.SchemaFields;
import dev.tarn.storage.schema.TableMetadata;
import dev.tarn.storage.schema.TableProperties;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** What a table's columns may be called, and which types they may have. */
public final class ColumnRules {
  static final int MAX_NAME_LENGTH = 255;
  static final int MAX_COLUMNS = 32_768;

  /** What Delta allows in a name only under column mapping. */
  private static final Pattern NEEDS_MAPPING = Pattern.compile("[ ,;{}()\\n\\t=]");

  private static final List<String> CHANGE_FEED_COLUMNS =
      List.of("_change_type", "_commit_version", "_commit_timestamp");

  private ColumnRules() {}

  /** Checks the names at every depth. */
  public static void checkNames(TableMetadata metadata) {
    StructType schema = metadata.schema();
    if (schema.size() > MAX_COLUMNS) {
      throw GeneralError.LIMIT_EXCEEDED.with(
          "A table may have %d columns, not %d.".formatted(MAX_COLUMNS, schema.size()));
    }
    SchemaFields.types(schema)
        .filter(StructType.class::isInstance)
        .forEach(struct -> checkNames((StructType) struct));
    for (String reserved : CHANGE_FEED_COLUMNS) {
      if (metadata.isEnabled(TableProperties.CHANGE_DATA_FEED) && schema.indexOf(reserved) >= 0) {
        throw TableError.DELTA_TABLE_ALREADY_CONTAINS_CDC_COLUMNS.with(
            "The change data feed keeps the name %s for itself.".formatted(Names.quote(reserved)));
      }
    }
  }

  /** Refuses an empty list of columns, an empty or overlong name, and a name used twice. */
  public static void checkNames(StructType struct) {
    if (struct.size() == 0) {
      throw TableError.DELTA_EMPTY_DATA.with("A table or struct needs at least one column.");
    }
    Set<String> seen = new HashSet<>();
    for (String name : struct.names()) {
      if (name.isEmpty() || name.length() > MAX_NAME_LENGTH) {
        throw GeneralError.INVALID_PARAMETER_VALUE.with(
            "A column's name must have 1 to %d characters, not %d."
                .formatted(MAX_NAME_LENGTH, name.length()));
      }
      if (!seen.add(Names.fold(name))) {
        throw GeneralError.COLUMN_ALREADY_EXISTS.with(
            "The column %s already exists. Choose another name.".formatted(Names.quote(name)));
      }
    }
  }

  /** The first name, at any depth, that a table can hold only under column mapping. */
  public static Optional<String> nameThatNeedsMapping(StructType schema) {
    return SchemaFields.all(schema)
        .map(Field::name)
        .filter(name -> NEEDS_MAPPING.matcher(name).find())
        .findFirst();
  }

  /** The column or struct field of this name, in its own spelling. */
  public static ColumnPath resolve(TableMetadata metadata, List<String> name) {
    ColumnPath path = ColumnPath.of();
    DataType type = metadata.schema();
    for (String part : name) {
      if (!(type instanceof StructType struct) || struct.indexOf(part) < 0) {
        throw unresolved(name, part, type);
      }
      Field field = struct.field(struct.indexOf(part));
      path = path.child(field.name());
      type = field.type();
    }
    return path;
  }

  public static TarnException unresolved(List<String> name, String part, DataType within) {
    return GeneralError.UNRESOLVED_COLUMN.with(
        "The table has no column %s.%s"
            .formatted(
                Names.quote(name),
                within instanceof StructType struct ? Names.suggestion(part, struct.names()) : ""));
  }

  static void checkType(Field column) {
    if (SchemaFields.types(column.type())
        .anyMatch(type -> type == Primitive.VOID || type.isInterval())) {
      throw TableError.DELTA_UNSUPPORTED_DATA_TYPES.with(
          "A table cannot store the column %s of type %s. Cast it to another type."
              .formatted(Names.quote(column.name()), column.type()));
    }
    // Delta checks NOT NULL only along paths of structs.
    SchemaFields.types(column.type())
        .filter(type -> type instanceof ArrayType || type instanceof MapType)
        .flatMap(SchemaFields::all)
        .filter(field -> !field.nullable())
        .findFirst()
        .ifPresent(
            field -> {
              throw TableError.DELTA_NESTED_NOT_NULL_CONSTRAINT.with(
                  "The field %s of %s lies in an array or map, so it cannot be NOT NULL."
                      .formatted(Names.quote(field.name()), Names.quote(column.name())));
            });
  }
}
