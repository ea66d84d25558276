package dev.tarn.sql.change;

import dev.tarn.model.types.StructType;
import dev.tarn.sql.parser.ExpressionParser;
import dev.tarn.sql.parser.Tokens;
import dev.tarn.sql.syntax.Expression;
import java.util.List;

/**
 * {@code column = value}, where the column may be a struct's field and may follow its table's name.
 */
record Assignment(List<String> name, Expression value) {
  static Assignment parse(Tokens tokens) {
    List<String> name = tokens.dottedName();
    tokens.expect("=");
    return new Assignment(name, ExpressionParser.expression(tokens));
  }

  /** The name within the table. A struct column may be called as the table is. */
  List<String> nameIn(StructType schema, Qualifier table) {
    List<String> stripped = table.strip(name);
    return schema.indexOf(stripped.get(0)) < 0 && schema.indexOf(name.get(0)) >= 0
        ? name
        : stripped;
  }
}
