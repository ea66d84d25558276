package dev.tarn.sql.binding;

import dev.tarn.model.types.Field;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.TypedValue;
import dev.tarn.operations.tables.ColumnKeys;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A CHAR(n) column holds padded strings, so what it is compared with is padded too. */
final class CharColumns {
  private static final Pattern DECLARED = Pattern.compile("char\\((\\d{1,9})\\)");

  private CharColumns() {}

  /** Zero if the field is no CHAR. */
  static int length(Field field) {
    Matcher declared =
        DECLARED.matcher(
            Objects.requireNonNullElse(field.metadataText(ColumnKeys.DECLARED_TYPE), ""));
    return declared.matches() ? Integer.parseInt(declared.group(1)) : 0;
  }

  /** A result column, which stays a CHAR if it is one unchanged. */
  static Field field(Column column) {
    int length = length(column.value());
    return new Field(column.name(), column.type())
        .withMetadata(ColumnKeys.DECLARED_TYPE, length == 0 ? null : "char(" + length + ")");
  }

  /** As in Spark, only CHAR columns and literals are padded, and only among themselves. */
  static List<Resolved> padded(List<Resolved> compared, Calls calls) {
    if (compared.stream().allMatch(value -> length(value) == 0)
        || !compared.stream().allMatch(value -> length(value) > 0 || isTextConstant(value))) {
      return compared;
    }
    int widest = compared.stream().mapToInt(CharColumns::width).max().orElseThrow();
    Resolved target = calls.constant(TypedValue.of(widest));
    return compared.stream()
        .map(value -> width(value) == widest ? value : calls.call("rpad", value, target))
        .toList();
  }

  private static int length(Resolved value) {
    return value instanceof Resolved.Input input ? input.padded() : 0;
  }

  private static boolean isTextConstant(Resolved value) {
    return value.shape().constant() != null
        && (value.type() == Primitive.STRING || value.type() == Primitive.VOID);
  }

  private static int width(Resolved value) {
    TypedValue constant = value.shape().constant();
    return constant != null && constant.value() instanceof String text
        ? text.codePointCount(0, text.length())
        : length(value);
  }
}
