package dev.tarn.sql.pruning;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.sql.joins.CoClusteredJoins;
import dev.tarn.sql.testing.TestEngine;
import dev.tarn.sql.testing.TestSession;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * No optimization changes an answer. Each query runs with all of them on, with all off, and on the
 * same rows written out as VALUES, which no Parquet statistics can touch. {@code -Dseeds=n} runs
 * more.
 */
class OptimizationPropertyTest {
  private static final int FILES = 24;

  @TempDir Path folder;

  static LongStream seeds() {
    return LongStream.range(0, Long.getLong("seeds", 2));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void answersStayTheSame(long seed) {
    try (TestEngine engine = new TestEngine(folder)) {
      RandomTable random = new RandomTable(seed);
      TestSession on = engine.session();
      TestSession off = engine.session(on.session().schema());
      Arrays.stream(Optimization.values())
          .forEach(optimization -> off.run("SET " + optimization.setting() + " = false"));
      String zone = "SET TIME ZONE '" + (seed % 2 == 0 ? "UTC" : "America/New_York") + "'";
      off.run(zone);
      on.run(
          zone,
          "CREATE TABLE t ("
              + RandomTable.COLUMNS
              + ") CLUSTER BY (ts, s) TBLPROPERTIES ('delta.targetFileSize' = 4096)");
      List<String> files = Stream.generate(random::file).limit(FILES).toList();
      files.forEach(file -> on.run("INSERT INTO t VALUES " + file));
      on.run("SET " + CoClusteredJoins.BOX_ROWS + " = 4");
      on.run(
          "CREATE TABLE small (" + RandomTable.COLUMNS + ")",
          "INSERT INTO small VALUES " + random.file());
      String plain =
          "SELECT * FROM VALUES "
              + String.join(", ", files)
              + " v(id, i, l, d, f, p, s, dt, ts, ntz, b, st)";

      Comparison comparison = new Comparison(random, on, off);
      comparison.conditions(70, plain);
      comparison.shapes(50);
      on.run("DELETE FROM t WHERE id % 7 = 3");
      comparison.conditions(15, plain + " WHERE id % 7 <> 3");
      comparison.shapes(30);
      on.run("OPTIMIZE t");
      comparison.conditions(15, plain + " WHERE id % 7 <> 3");

      assertThat(comparison.savings)
          .as("each kind of query saved reads")
          .containsKeys("condition", "aggregate", "top", "join", "boxes");
    }
  }

  private static final class Comparison {
    private final RandomTable random;
    private final TestSession on;
    private final TestSession off;
    private final Map<String, Long> savings = new HashMap<>();

    Comparison(RandomTable random, TestSession on, TestSession off) {
      this.random = random;
      this.on = on;
      this.off = off;
    }

    void conditions(int count, String plain) {
      List<String> conditions = Stream.generate(() -> random.condition(2)).limit(count).toList();
      String flags =
          conditions.stream()
              .map(condition -> "coalesce(" + condition + ", false)")
              .collect(Collectors.joining(", "));
      List<List<Object>> truth =
          off.rows("SELECT " + flags + ", id FROM (" + plain + ") ORDER BY id");
      for (int i = 0; i < count; i++) {
        int position = i;
        List<String> ids =
            truth.stream()
                .filter(row -> (Boolean) row.get(position))
                .map(row -> row.get(count).toString())
                .toList();
        String query = "SELECT id FROM t WHERE " + conditions.get(i) + " ORDER BY id";
        assertThat(compare("condition", query)).as(query).isEqualTo(ids);
      }
    }

    void shapes(int count) {
      for (int i = 0; i < count; i++) {
        String c = random.column();
        String where = random.pick(List.of("", " WHERE " + random.condition(0)));
        switch (i % 5) {
          case 0 ->
              compare(
                  "aggregate",
                  "SELECT count(*), count(%1$s), min(%1$s), max(%1$s) FROM t%2$s"
                      .formatted(c, where));
          case 1 ->
              compare(
                  "aggregate",
                  "SELECT %s, count(*), max(%s) FROM t%s GROUP BY 1 ORDER BY 1"
                      .formatted(c, random.column(), where));
          case 2 -> {
            String order = random.pick(List.of("", " DESC", " NULLS LAST", " DESC NULLS FIRST"));
            compare(
                "top",
                "SELECT id FROM t%s ORDER BY %s%s, id LIMIT %d OFFSET 1"
                    .formatted(where, c, order, random.pick(List.of(1, 4, 20))));
            compare("top", "SELECT count(*) FROM (SELECT id FROM t%s LIMIT 9)".formatted(where));
          }
          case 3 -> {
            String join = random.pick(List.of("INNER", "LEFT", "RIGHT", "FULL", "SEMI", "ANTI"));
            String sides =
                random.pick(
                    List.of(
                        "t a %s JOIN small b",
                        "small a %s JOIN t b",
                        "t a %s JOIN (SELECT * FROM t" + where.replace("%", "%%") + ") b"));
            String boxed =
                "SELECT a.id FROM t a %1$s JOIN t b ON a.%2$s = b.%2$s AND a.%3$s = b.%3$s AND a.id < b.id ORDER BY 1"
                    .formatted(join, c, random.column());
            compare("join", boxed);
            compare(
                "join",
                boxed
                    .replace(
                        "SELECT a.id",
                        "SELECT a.b, count(*), sum(a.i), avg(a.id) FILTER (WHERE a.l > 0), min(a.s), max(a.ts)")
                    .replace("ORDER", "GROUP BY 1 ORDER"));
            if (on.value("EXPLAIN " + boxed).toString().contains("Co-clustered join")) {
              savings.merge("boxes", 1L, Long::sum);
            }
            compare(
                "join",
                "SELECT a.id FROM %s ON a.%2$s = b.%2$s ORDER BY 1"
                    .formatted(sides.formatted(join), c));
          }
          default -> {
            String test =
                random.pick(
                    List.of(
                        "IN (SELECT %s FROM small)",
                        "NOT IN (SELECT %s FROM small)", ">= (SELECT max(%s) FROM small)"));
            compare(
                "join", "SELECT id FROM t WHERE " + c + " " + test.formatted(c) + " ORDER BY id");
          }
        }
      }
    }

    private List<String> compare(String kind, String query) {
      List<String> expected = signless(off.lines(query));
      long whole = off.lastWork().readFiles();
      assertThat(signless(on.lines(query))).as(query).isEqualTo(expected);
      if (on.lastWork().readFiles() < whole) {
        savings.merge(kind, whole - on.lastWork().readFiles(), Long::sum);
      }
      return expected;
    }

    /** The two zeros are equal in SQL, so either may be a minimum or a group's key. */
    private static List<String> signless(List<String> lines) {
      return lines.stream().map(line -> line.replace("-0.0", "0.0")).toList();
    }
  }
}
