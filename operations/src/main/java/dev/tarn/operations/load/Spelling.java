package dev.tarn.operations.load;

import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Primitive;
import dev.tarn.operations.executor.ExecutorSql;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One way to write the values of a type as text.
 *
 * @param shape what the text must match; it means the same to Java and to the executor
 * @param conversion from SQL for text of that shape to SQL for the value, NULL if there is none
 * @param option the setting that picks this reading, if the same text can have another
 * @param sure whether the reading may be taken without that setting when it has no rival
 */
record Spelling(
    DataType type,
    Pattern shape,
    UnaryOperator<String> conversion,
    @Nullable String option,
    boolean sure) {

  static final String ANYTHING = "(?s).*";
  static final Spelling TEXT = of(Primitive.STRING, ANYTHING, UnaryOperator.identity());

  /** Fits a column only if it is empty. */
  static final Spelling NOTHING = of(Primitive.STRING, "[^\\s\\S]", UnaryOperator.identity());

  static Spelling of(DataType type, String shape, UnaryOperator<String> conversion) {
    return new Spelling(type, Pattern.compile(shape), conversion, null, true);
  }

  /** Text that the executor's own cast reads. */
  static Spelling cast(DataType type, String shape) {
    return of(type, shape, text -> tryCast(text, type));
  }

  static String tryCast(String sql, DataType type) {
    return "TRY_CAST(" + sql + " AS " + ExecutorSql.type(type) + ")";
  }

  Spelling pickedBy(@Nullable String setting) {
    return new Spelling(type, shape, conversion, setting, sure);
  }

  Spelling onlyIfPickedBy(String setting) {
    return new Spelling(type, shape, conversion, setting, false);
  }

  /** Whether the two are picked by different values of one option. */
  boolean rivals(Spelling other) {
    return option != null
        && other.option != null
        && !option.equals(other.option)
        && other.option.startsWith(option.substring(0, option.indexOf(' ')));
  }

  boolean matches(String text) {
    return shape.matcher(text).matches();
  }

  /** SQL for the value, which is NULL if the text is not in this spelling. */
  String value(String textSql) {
    if (shape.pattern().equals(ANYTHING)) {
      return conversion.apply(textSql);
    }
    return "CASE WHEN regexp_full_match(%s, %s) THEN %s END"
        .formatted(textSql, ExecutorSql.string(shape.pattern()), conversion.apply(textSql));
  }
}
