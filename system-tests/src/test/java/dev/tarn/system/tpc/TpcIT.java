package dev.tarn.system.tpc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.system.Jdbc;
import dev.tarn.system.TarnServer;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/**
 * The TPC-H and TPC-DS queries, as Spark's own tests spell them, on Tarn and on plain DuckDB. Runs
 * with {@code -Dtpc}, which also puts their texts on the class path.
 */
@EnabledIfSystemProperty(named = "tpc", matches = ".*")
class TpcIT {
  private static final double SCALE = Double.parseDouble(System.getProperty("tpc.scale", "0.1"));
  private static final Set<Integer> IN_TWO_PARTS = Set.of(14, 23, 24, 39);

  private Connection tarn;
  private Connection duckDb;
  private TpcData data;

  @BeforeEach
  void connect() throws SQLException {
    tarn = TarnServer.shared().connect();
    duckDb = DriverManager.getConnection("jdbc:duckdb:");
    Jdbc.run(duckDb, "SET default_null_order = 'nulls_first_on_asc_last_on_desc'");
    data = new TpcData(duckDb, TarnServer.newFolder());
  }

  @AfterEach
  void disconnect() throws SQLException {
    tarn.close();
    duckDb.close();
  }

  @TestFactory
  Stream<DynamicTest> tpch() throws Exception {
    load("tpch", data.tpch(SCALE));
    return IntStream.rangeClosed(1, 22).mapToObj(number -> compare("tpch/q" + number));
  }

  @TestFactory
  Stream<DynamicTest> tpcds() throws Exception {
    load("tpcds", data.tpcds(SCALE));
    return IntStream.rangeClosed(1, 99)
        .boxed()
        .flatMap(
            number ->
                IN_TWO_PARTS.contains(number)
                    ? Stream.of(number + "a", number + "b")
                    : Stream.of("" + number))
        .map(name -> compare("tpcds/q" + name));
  }

  /** Small files, so that skipping takes part. */
  private void load(String schema, List<String> tables) throws SQLException {
    Jdbc.run(
        tarn,
        "CREATE SCHEMA " + schema,
        "USE " + schema,
        "CREATE EXTERNAL LOCATION %s URL '%s'".formatted(schema, data.folder().toUri()));
    for (String table : tables) {
      Jdbc.run(
          tarn,
          "CREATE TABLE %s TBLPROPERTIES ('delta.targetFileSize' = '2mb') AS SELECT * FROM read_files('%s', format => 'parquet')"
              .formatted(table, data.parquet(table).toUri()));
    }
  }

  private DynamicTest compare(String name) {
    return DynamicTest.dynamicTest(
        name,
        () -> {
          String sql;
          try (InputStream in = TpcIT.class.getResourceAsStream("/" + name + ".sql")) {
            sql = forOurData(new String(in.readAllBytes(), StandardCharsets.UTF_8));
          }
          try {
            Answer expected = Answer.of(duckDb, inDuckDbDialect(sql));
            Answer actual = Answer.of(tarn, sql);
            assertThat(actual.rows()).hasSameSizeAs(expected.rows());
            if (actual.differenceFrom(expected).isPresent()) {
              // Ties may come in any order, and so decide what LIMIT keeps.
              String total = withTotalOrder(sql, expected.rows().get(0).size());
              assertThat(
                      Answer.of(tarn, total)
                          .differenceFrom(Answer.of(duckDb, inDuckDbDialect(total))))
                  .isEmpty();
              System.out.println(name + ": compared with ties broken");
            }
            System.out.println(name + ": " + expected.rows().size() + " rows");
          } catch (SQLException | AssertionError e) {
            throw new AssertionError(name + ": " + e.getMessage(), e);
          }
        });
  }

  private static String forOurData(String sql) {
    // The generator has q30's column under its newer name.
    return sql.replaceAll("c_last_review_date\\b", "c_last_review_date_sk")
        // A small scale has no such web page, and q90 would divide by zero.
        .replace("wp_char_count BETWEEN 5000 AND 5200", "wp_char_count BETWEEN 1000 AND 5200");
  }

  /** The query with all its columns added to its own ORDER BY. */
  private static String withTotalOrder(String sql, int columns) {
    Matcher parts = Pattern.compile("(?is)(.*?)(\\s+LIMIT \\d+)?\\s*").matcher(sql);
    assertThat(parts.matches()).isTrue();
    String body = parts.group(1);
    String tail =
        body.substring(Math.max(0, body.toUpperCase(Locale.ROOT).lastIndexOf("ORDER BY")));
    boolean ordered =
        tail.length() < body.length()
            && tail.replace("(", "").length() == tail.replace(")", "").length();
    String keys =
        IntStream.rangeClosed(1, columns)
            .mapToObj(Integer::toString)
            .collect(Collectors.joining(", "));
    return body
        + (ordered ? "\n, " : "\nORDER BY ")
        + keys
        + Objects.requireNonNullElse(parts.group(2), "");
  }

  private static String inDuckDbDialect(String sql) {
    // AT is reserved there.
    return sql.replace('`', '"').replace(") at,", ") am,");
  }
}
