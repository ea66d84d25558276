package dev.tarn.sql.keys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tarn.sql.testing.TestEngine;
import dev.tarn.sql.testing.TestSession;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The dry run against what is then measured, on three million real flights. */
@EnabledIfSystemProperty(named = "tarn.shared", matches = ".+")
class FlightsDryRunTest {
  private static final List<String> AIRPORTS =
      List.of("ATL", "ORD", "DFW", "LAX", "PHX", "STL", "DTW", "MSP", "LAS", "DEN", "SEA", "BOI");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      4mb | avg(delay) | origin = '$airport'
      1mb | count(*)   | origin = '$airport' AND month(date) > 0 AND CAST(date AS DATE) >= DATE '2001-0$month-01'
      1mb | avg(delay) | (destination = '$airport' OR delay > 400)
      """)
  void foretellsThePruningRate(String target, String measure, String filter, @TempDir Path folder) {
    try (TestEngine engine = new TestEngine(folder)) {
      TestSession session = engine.session();
      Path data = Path.of(System.getProperty("tarn.shared"), "data");
      session.run(
          "CREATE EXTERNAL LOCATION data URL '%s'".formatted(data.toUri()),
          "CREATE TABLE t TBLPROPERTIES ('delta.targetFileSize' = '%s') AS SELECT * FROM read_files('%s')"
              .formatted(target, data.resolve("flights-3m.parquet")));
      String query = "SELECT " + measure + " FROM t WHERE " + filter;
      pruningRate(session, query);
      List<Object> best =
          session
              .rows(
                  "SELECT pruning_rate, statement FROM (SHOW CLUSTERING RECOMMENDATIONS FOR t) WHERE NOT is_current ORDER BY rank")
              .get(0);
      session.run((String) best.get(1), "OPTIMIZE t FULL");
      double measured = pruningRate(session, query);
      assertThat(measured).isCloseTo((Double) best.get(0), within(0.05));
    }
  }

  private static double pruningRate(TestSession session, String query) {
    double read = 0;
    for (int i = 0; i < AIRPORTS.size(); i++) {
      session.run(
          query
              .replace("$airport", AIRPORTS.get(i))
              .replace("$month", Integer.toString(1 + i % 6)));
      read += (double) session.lastWork().readBytes();
    }
    return 1
        - read
            / AIRPORTS.size()
            / (Long) session.value("SELECT sizeInBytes FROM (DESCRIBE DETAIL t)");
  }
}
