package dev.tarn.operations.write;

import dev.tarn.model.names.Names;
import dev.tarn.model.types.ArrayType;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.MapType;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.executor.ExecutorSql;
import dev.tarn.operations.executor.NestedSql;
import dev.tarn.operations.tables.ColumnKeys;
import dev.tarn.storage.schema.SchemaFields;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Applies CHAR(n) and VARCHAR(n) as Spark does: spaces past the limit are cut, any other excess is
 * an error, and CHAR is padded. Delta stores the type as STRING, with its spelling as metadata.
 */
final class TextLimits {

  /** A string type in a type's spelling, or a quoted name to pass over. */
  private static final Pattern STRING_TYPE =
      Pattern.compile(
          "`[^`]*`|\\b(string\\b(?!\\s*:)|(var)?char\\s*\\(\\s*(\\d+)\\s*\\))",
          Pattern.CASE_INSENSITIVE);

  private final String column;

  /** One entry for each STRING in the type, in the order of the spelling. */
  private final Iterator<MatchResult> spelled;

  private TextLimits(Field field) {
    column = field.name();
    spelled =
        STRING_TYPE
            .matcher(Objects.requireNonNullElse(field.metadataText(ColumnKeys.DECLARED_TYPE), ""))
            .results()
            .filter(match -> match.group(1) != null)
            .iterator();
  }

  static String apply(String sql, Field field) {
    boolean limited =
        SchemaFields.all(StructType.of(field))
            .anyMatch(part -> part.metadata().containsKey(ColumnKeys.DECLARED_TYPE));
    return limited ? new TextLimits(field).limit(sql, field.type()) : sql;
  }

  private String limit(String sql, DataType type) {
    if (type instanceof ArrayType array) {
      return NestedSql.eachElement(sql, element -> limit(element, array.element()));
    }
    if (type instanceof MapType map) {
      return NestedSql.eachEntry(
          sql, key -> limit(key, map.key()), value -> limit(value, map.value()));
    }
    if (type instanceof StructType struct) {
      Map<String, String> fields = new LinkedHashMap<>();
      for (int i = 0; i < struct.size(); i++) {
        String value = NestedSql.field(sql, i);
        Field field = struct.field(i);
        fields.put(
            ExecutorSql.field(i),
            spelled.hasNext() ? limit(value, field.type()) : apply(value, field));
      }
      return NestedSql.repack(sql, fields);
    }
    return type == Primitive.STRING && spelled.hasNext() ? limit(sql, spelled.next()) : sql;
  }

  private String limit(String sql, MatchResult type) {
    String length = type.group(3);
    if (length == null) {
      return sql;
    }
    String message =
        "concat('The value ''', left(%s, 100), %s)"
            .formatted(
                sql,
                ExecutorSql.string(
                    "' is too long for %s of the column %s."
                        .formatted(Names.fold(type.group()), Names.quote(column))));
    return "(CASE WHEN length(rtrim(%s, ' ')) > %s THEN %s ELSE %s END)"
        .formatted(
            sql,
            length,
            ExecutorSql.raise(WriteError.DELTA_EXCEED_CHAR_VARCHAR_LIMIT, message),
            type.group(2) == null
                ? "rpad(" + sql + ", " + length + ", ' ')"
                : "left(" + sql + ", " + length + ")");
  }
}
