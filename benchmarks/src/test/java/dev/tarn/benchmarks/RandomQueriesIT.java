package dev.tarn.benchmarks;

import dev.tarn.system.Jdbc;
import dev.tarn.system.TarnServer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Generated queries give the same rows on Tarn's tables, of several files each, as on Spark. */
class RandomQueriesIT {
  private static final int ROWS_PER_FILE = 8;

  @TestFactory
  Stream<DynamicTest> agreeWithSpark() throws SQLException {
    Connection tarn = TarnServer.shared().connect();
    Jdbc.run(tarn, "CREATE SCHEMA random_queries", "USE random_queries");
    RandomSql sql = new RandomSql(RandomSql.seed());
    load(tarn, sql, "one", 5);
    load(tarn, sql, "two", 2);
    return Stream.generate(new RandomQueries(sql)::next)
        .limit(Integer.getInteger("tarn.queries", 300))
        .map(
            query ->
                DynamicTest.dynamicTest(query, () -> new Comparison(tarn).assertSameRows(query)));
  }

  private static void load(Connection tarn, RandomSql sql, String table, int files)
      throws SQLException {
    Jdbc.run(tarn, "CREATE TABLE " + table + " (" + RandomSql.COLUMNS + ")");
    List<String> batches = new ArrayList<>();
    for (int file = 0; file < files; file++) {
      batches.add(sql.rows(IntStream.range(file * ROWS_PER_FILE, (file + 1) * ROWS_PER_FILE)));
      Jdbc.run(tarn, "INSERT INTO " + table + " " + batches.get(file));
    }
    var rows = Spark.session().sql(String.join(" UNION ALL ", batches));
    Spark.session()
        .createDataFrame(rows.collectAsList(), rows.schema())
        .createOrReplaceTempView(table);
  }
}
