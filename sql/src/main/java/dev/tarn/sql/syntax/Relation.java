package dev.tarn.sql.syntax;

import dev.tarn.model.types.TypedValue;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A query or a part of a FROM clause as written: immutable, with no name resolved. */
public interface Relation {
  /** A table, view, common table expression, or {@code delta.`path`}. */
  record Table(List<String> name, @Nullable AsOf asOf, Position position) implements Relation {}

  /** {@code VERSION AS OF} or {@code TIMESTAMP AS OF}. */
  record AsOf(boolean byVersion, Expression point) {}

  record TableCall(Expression.Call call) implements Relation {}

  record Values(List<List<Expression>> rows) implements Relation {}

  /** A relation under another name; {@code columns} is empty if they keep theirs. */
  record Renamed(Relation input, String name, List<String> columns) implements Relation {}

  /** A join whose right side may refer to the columns of its left. */
  record Lateral(Relation input) implements Relation {}

  record Join(JoinKind kind, Relation left, Relation right, Match match) implements Relation {}

  enum JoinKind {
    INNER,
    LEFT,
    RIGHT,
    FULL,
    SEMI,
    ANTI
  }

  sealed interface Match {}

  record On(Expression condition) implements Match {
    public static final On TRUE = new On(Expression.literal(TypedValue.of(true)));
  }

  record Using(List<String> columns) implements Match {}

  record Natural() implements Match {}

  /** One SELECT block. Its ORDER BY and LIMIT are an {@link Ordered} around it. */
  record Select(
      boolean distinct,
      List<Expression> items,
      @Nullable Relation from,
      @Nullable Expression where,
      @Nullable Grouping grouping,
      Filters filters)
      implements Relation {
    public static Select of(
        List<Expression> items, @Nullable Relation from, @Nullable Expression where) {
      return new Select(false, items, from, where, null, Filters.NONE);
    }
  }

  /** The clauses after GROUP BY. Window names are in lower case. */
  record Filters(
      @Nullable Expression having, @Nullable Expression qualify, Map<String, Window> windows) {
    public static final Filters NONE = new Filters(null, null, Map.of());
  }

  /** GROUP BY ALL, or the grouping sets that the clause expands to: one for a plain list. */
  record Grouping(boolean all, List<Expression> keys, List<List<Expression>> sets) {
    public static Grouping by(List<Expression> keys) {
      return new Grouping(false, keys, List.of(keys));
    }
  }

  record SetOperation(SetKind kind, boolean all, List<Relation> inputs) implements Relation {}

  enum SetKind {
    UNION,
    INTERSECT,
    EXCEPT
  }

  record Ordered(
      Relation input, List<SortKey> order, @Nullable Expression limit, @Nullable Expression offset)
      implements Relation {}

  record With(boolean recursive, List<Renamed> definitions, Relation body) implements Relation {}

  /** Each of {@code values} may have an alias, and is a struct if there are several keys. */
  record Pivot(
      Relation input, List<Expression> aggregates, List<String> keys, List<Expression> values)
      implements Relation {}

  record Unpivot(
      Relation input,
      boolean includeNulls,
      List<String> valueColumns,
      String nameColumn,
      List<UnpivotCase> cases)
      implements Relation {}

  record UnpivotCase(String label, List<String> columns) {}
}
