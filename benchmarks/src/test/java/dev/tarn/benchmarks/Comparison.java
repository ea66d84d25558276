package dev.tarn.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.system.Jdbc;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Compares what a query yields in Tarn and in Spark: names aside, every value and every type. */
record Comparison(Connection tarn) {
  /** The rows may come in any order. */
  void assertSameRows(String tarnQuery, String sparkQuery) throws SQLException {
    int width = Spark.session().sql(sparkQuery).columns().length;
    List<String> expected = Spark.rows(asText(sparkQuery, width)).stream().sorted().toList();
    List<String> actual = Jdbc.rows(tarn, asText(tarnQuery, width)).stream().sorted().toList();
    assertThat(actual).as(tarnQuery).isEqualTo(expected);
  }

  void assertSameRows(String query) throws SQLException {
    assertSameRows(query, query);
  }

  /** Each engine spells its own values, so that no client library's conversions come between. */
  private static String asText(String query, int width) {
    List<String> names = IntStream.range(0, width).mapToObj(i -> "c" + i).toList();
    String cells =
        names.stream()
            .map("typeof(%1$s), '=' || CAST(%1$s AS STRING)"::formatted)
            .collect(Collectors.joining(", "));
    return "SELECT %s FROM (%s) AS q(%s)".formatted(cells, query, String.join(", ", names));
  }
}
