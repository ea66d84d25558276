package dev.tarn.benchmarks;

import dev.tarn.benchmarks.RandomSql.Kind;
import java.util.function.Supplier;

/** Seeded queries over the tables {@code one} and {@code two}, each with one right set of rows. */
record RandomQueries(RandomSql sql) {
  String next() {
    return sql.<Supplier<String>>pick(
            this::filter,
            this::group,
            this::join,
            this::joinAndGroup,
            this::subquery,
            this::scalarSubquery,
            this::window,
            this::setOperation,
            this::top,
            this::reshape)
        .get();
  }

  private String filter() {
    return "SELECT %s %s, %s, %s FROM one a WHERE %s"
        .formatted(
            sql.pick("", "DISTINCT"),
            value("a"),
            value("a"),
            sql.predicate("a"),
            sql.predicate("a"));
  }

  private String group() {
    String keys =
        sql.pick(
            "x, y", "ALL", "1, 2", "ROLLUP (x, y)", "CUBE (x, y)", "GROUPING SETS ((x), (y), ())");
    String rows =
        "SELECT *, %s AS x, %s AS y FROM one a WHERE %s"
            .formatted(value("a"), value("a"), sql.predicate("a"));
    if (sql.below(4) == 0) {
      return "SELECT %s, %s, %s FROM (%s) a"
          .formatted(aggregate("a"), aggregate("a"), aggregate("a"), rows);
    }
    return "SELECT x, y, %s, %s FROM (%s) a GROUP BY %s %s"
        .formatted(
            aggregate("a"),
            aggregate("a"),
            rows,
            keys,
            sql.pick("", "HAVING count(*) > 1", "HAVING max(a.k) > 0"));
  }

  private String join() {
    if (sql.below(4) == 0) {
      return "SELECT a.id FROM one a %s JOIN two b ON %s WHERE %s"
          .formatted(sql.pick("SEMI", "ANTI"), link(), sql.predicate("a"));
    }
    return "SELECT a.id, b.id, %s FROM %s WHERE %s"
        .formatted(value("a", "b"), joined(), sql.predicate("a", "b"));
  }

  private String joinAndGroup() {
    return "SELECT %s AS x, %s, %s FROM %s %s JOIN one c ON c.id = %s GROUP BY x"
        .formatted(
            value("a", "c"),
            aggregate("b"),
            aggregate("a", "c"),
            joined(),
            sql.pick("", "LEFT"),
            sql.expression(Kind.WHOLE, "a", "b"));
  }

  private String subquery() {
    Kind kind = sql.kind();
    String test =
        sql.pick(
            "EXISTS (SELECT 1 FROM two b WHERE %s)".formatted(link()),
            "%s IN (SELECT %s FROM two b WHERE %s)"
                .formatted(
                    sql.expression(kind, "a"), sql.expression(kind, "b"), sql.predicate("b")),
            "a.%1$s IN (SELECT b.%1$s FROM two b WHERE %2$s)".formatted(kind.column, link()));
    return "SELECT id FROM one a WHERE %s (%s) %s"
        .formatted(sql.pick("", "NOT"), test, sql.pick("", "AND " + sql.predicate("a")));
  }

  private String scalarSubquery() {
    Kind kind = sql.kind();
    return sql.pick(
        "SELECT id, (SELECT %s FROM two b WHERE a.%2$s = b.%2$s AND %3$s) FROM one a"
            .formatted(aggregate("b"), kind.column, sql.predicate("b")),
        "SELECT id FROM one a WHERE a.%1$s >= (SELECT min(b.%1$s) FROM two b WHERE %2$s)"
            .formatted(kind.column, sql.pick("a.k = b.k", sql.predicate("b"))),
        "SELECT a.id, l.n FROM one a, LATERAL (SELECT count(*) AS n FROM two b WHERE a.%1$s < b.%1$s) l"
            .formatted(kind.column));
  }

  private String window() {
    String partition = sql.pick("", "PARTITION BY " + value("a"));
    String tied = partition + " ORDER BY " + sortKey();
    String total = tied + ", id";
    String rows =
        sql.pick(
            " ROWS BETWEEN 2 PRECEDING AND 1 FOLLOWING",
            " ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING",
            " ROWS BETWEEN 3 PRECEDING AND 1 PRECEDING",
            "");
    String nulls = sql.pick("", " IGNORE NULLS");
    Supplier<String> call =
        () ->
            sql.pick(
                sql.pick("rank()", "dense_rank()", "percent_rank()", "cume_dist()")
                    + " OVER ("
                    + tied
                    + ")",
                sql.pick("row_number()", "ntile(3)") + " OVER (" + total + ")",
                "%s(%s, 2)%s OVER (%s)"
                    .formatted(sql.pick("lag", "lead"), value("a"), nulls, total),
                "%s(%s)%s OVER (%s)"
                    .formatted(
                        sql.pick("first_value", "last_value"), value("a"), nulls, total + rows),
                "nth_value(%s, 2)%s OVER (%s)".formatted(value("a"), nulls, total + rows),
                plainAggregate("a") + " OVER (" + sql.pick(partition, tied, total + rows) + ")",
                plainAggregate("a")
                    + " OVER ("
                    + partition
                    + " ORDER BY k RANGE BETWEEN 1 PRECEDING AND 2 FOLLOWING)");
    return "SELECT * FROM (SELECT id, k, %s AS x, %s AS y FROM one a WHERE %s) w %s"
        .formatted(call.get(), call.get(), sql.predicate("a"), sql.pick("", "WHERE k > 0"));
  }

  private String setOperation() {
    Kind kind = sql.kind();
    return "SELECT %s AS x, k FROM one a WHERE %s %s %s SELECT %s, %s FROM two b"
        .formatted(
            value(kind, "a"),
            sql.predicate("a"),
            sql.pick("UNION", "INTERSECT", "EXCEPT"),
            sql.pick("", "ALL"),
            value(kind, "b"),
            sql.pick("k", "m", "CAST(k AS BIGINT)"));
  }

  private String top() {
    return "WITH w AS (SELECT * FROM one a ORDER BY %s, id LIMIT %d OFFSET %d) SELECT a.id, b.id FROM w a LEFT JOIN w b ON %s WHERE %s"
        .formatted(sortKey(), 1 + sql.below(20), sql.below(3), link(), sql.predicate("a"));
  }

  private String reshape() {
    Kind kind = sql.kind();
    String array =
        "filter(array(%s, %s), v -> v > %s)"
            .formatted(value(kind, "a"), value(kind, "a"), sql.constant(kind));
    return sql.pick(
        "SELECT id, p, e FROM one a LATERAL VIEW %s posexplode(%s) x AS p, e"
            .formatted(sql.pick("", "OUTER"), array),
        "SELECT id, %s(%s) FROM one a".formatted(sql.pick("explode", "explode_outer"), array),
        "SELECT id, inline(array(struct(k AS x, s AS y), struct(id AS x, %s AS y))) FROM one a"
            .formatted(value(Kind.TEXT, "a")),
        "SELECT id, stack(2, k, s, %s) FROM one a".formatted(value(Kind.WHOLE, "a")),
        "SELECT * FROM (SELECT k, m, %s AS x FROM one a) PIVOT (sum(m) FOR k IN (0, 1, 2))"
            .formatted(value("a")));
  }

  private String joined() {
    return "one a %s JOIN two b ON %s"
        .formatted(sql.pick("INNER", "LEFT", "RIGHT", "FULL"), link());
  }

  private String link() {
    String column = sql.kind().column;
    return "a.%s %s b.%1$s".formatted(column, sql.pick("=", "=", "=", "<=>", "<"))
        + sql.pick("", " AND " + sql.predicate("a"), " AND " + sql.predicate("b"));
  }

  private String sortKey() {
    return value("a") + sql.pick("", " DESC") + sql.pick("", " NULLS FIRST", " NULLS LAST");
  }

  private String aggregate(String... tables) {
    return sql.below(4) == 0
        ? sql.pick(
                "count(DISTINCT %s)", "sort_array(collect_list(%s))", "sort_array(collect_set(%s))")
            .formatted(value(tables))
        : plainAggregate(tables)
            + sql.pick("", "", " FILTER (WHERE " + sql.predicate(tables) + ")");
  }

  private String plainAggregate(String... tables) {
    String number = sql.expression(sql.pick(Kind.WHOLE, Kind.REAL, Kind.MONEY), tables);
    return sql.pick(
        "count(*)",
        "count(" + value(tables) + ")",
        "min(" + value(tables) + ")",
        "max(" + value(tables) + ")",
        "sum(" + number + ")",
        "avg(" + number + ")");
  }

  private String value(String... tables) {
    return value(sql.kind(), tables);
  }

  private String value(Kind kind, String... tables) {
    return sql.expression(kind, tables);
  }
}
