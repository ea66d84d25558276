package dev.tarn.sql.change;

import dev.tarn.sql.parser.ExpressionParser;
import dev.tarn.sql.parser.QueryParser;
import dev.tarn.sql.parser.Tokens;
import dev.tarn.sql.syntax.Relation;
import java.util.List;
import java.util.function.UnaryOperator;

/** Reads what follows INSERT. */
final class InsertParser {
  private InsertParser() {}

  static InsertStatement parse(Tokens tokens, UnaryOperator<Relation> with) {
    boolean evolve = tokens.accept("WITH", "SCHEMA", "EVOLUTION");
    boolean overwrite = tokens.accept("OVERWRITE");
    if (!overwrite && !tokens.accept("INTO")) {
      throw tokens.expected("INTO or OVERWRITE");
    }
    tokens.accept("TABLE");
    Target target = Target.named(tokens, with);
    List<InsertColumns.PartitionValue> partition = partition(tokens);
    boolean byName = tokens.accept("BY", "NAME");
    List<String> listed =
        !byName && tokens.at("(") && !QueryParser.atQuery(tokens)
            ? tokens.enclosedList(tokens::name)
            : List.of();
    if (partition.isEmpty()) {
      partition = partition(tokens);
    }
    Condition replaceWhere =
        !overwrite && tokens.accept("REPLACE", "WHERE") ? Condition.parse(tokens) : null;
    if (replaceWhere != null) {
      Conditions.requireDeterministic(replaceWhere.expression(), "REPLACE WHERE");
    }
    if (!QueryParser.atQuery(tokens)) {
      throw tokens.expected("VALUES or a query");
    }
    InsertColumns columns = new InsertColumns(partition, listed, byName, evolve);
    return new InsertStatement(target, columns, overwrite, replaceWhere, QueryParser.query(tokens));
  }

  private static List<InsertColumns.PartitionValue> partition(Tokens tokens) {
    if (!tokens.accept("PARTITION")) {
      return List.of();
    }
    return tokens.enclosedList(
        () ->
            new InsertColumns.PartitionValue(
                tokens.name(), tokens.accept("=") ? ExpressionParser.value(tokens) : null));
  }
}
