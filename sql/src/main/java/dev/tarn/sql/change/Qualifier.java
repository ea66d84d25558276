package dev.tarn.sql.change;

import dev.tarn.model.names.ObjectName;
import dev.tarn.operations.executor.Query;
import dev.tarn.operations.tables.TableLookup;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.sql.engine.TableFunction;
import dev.tarn.sql.syntax.Expression;
import dev.tarn.sql.syntax.Expressions;
import dev.tarn.sql.syntax.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How expressions name a table whose rows the planner is given ready made, under one alias.
 *
 * @param full the alias, or the table's catalog, schema and name
 */
record Qualifier(List<String> full, String alias) {
  static Qualifier ofAlias(String alias) {
    return new Qualifier(List.of(alias), alias);
  }

  static Qualifier ofTable(List<String> name, StatementContext context) {
    if (TableLookup.pathIn(name).isPresent()) {
      return new Qualifier(name, name.get(1));
    }
    ObjectName table = context.objectName(name);
    return new Qualifier(
        List.of(table.parent().catalog(), table.parent().schema(), table.name()), table.name());
  }

  /** For one of two tables that differ only in their schema or catalog. */
  Qualifier spelledOut() {
    return new Qualifier(full, String.join(".", full));
  }

  Relation name(Query rows, int hiddenColumns) {
    return name(new TableFunction.Source(rows, hiddenColumns));
  }

  Relation name(TableFunction.Source rows) {
    return new Relation.Renamed(rows, alias, List.of());
  }

  Expression column(String name) {
    return Expression.name(alias, name);
  }

  /** The expression with the alias in the place of {@code schema.table} and the like. */
  Expression applyTo(Expression expression) {
    return Expressions.rewrite(
        expression,
        part -> {
          if (!(part instanceof Expression.Name name) || prefixLength(name.parts()) < 2) {
            return part;
          }
          List<String> parts = new ArrayList<>(strip(name.parts()));
          parts.add(0, alias);
          return new Expression.Name(parts, name.position());
        });
  }

  /** Whether a name starts with the alias, which then wins over a struct column called the same. */
  boolean isNamedIn(Expression expression) {
    return Expressions.parts(expression)
        .anyMatch(
            part ->
                part instanceof Expression.Name name
                    && name.parts().size() > 1
                    && name.parts().get(0).equalsIgnoreCase(alias));
  }

  /** A column's dotted name without the table's. */
  List<String> strip(List<String> parts) {
    return parts.subList(prefixLength(parts), parts.size());
  }

  private int prefixLength(List<String> parts) {
    for (int length = Math.min(full.size(), parts.size() - 1); length > 0; length--) {
      int skipped = full.size() - length;
      if (IntStream.range(0, length)
          .allMatch(i -> full.get(skipped + i).equalsIgnoreCase(parts.get(i)))) {
        return length;
      }
    }
    return 0;
  }
}
