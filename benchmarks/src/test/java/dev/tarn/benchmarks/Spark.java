package dev.tarn.benchmarks;

import dev.tarn.system.TarnServer;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The one local Spark, with Delta Lake, that all the tests share. It runs in ANSI mode and UTC. */
final class Spark {
  private static final SparkSession SESSION =
      SparkSession.builder()
          .master("local[2]")
          .config("spark.driver.host", "127.0.0.1")
          .config("spark.driver.bindAddress", "127.0.0.1")
          .config("spark.ui.enabled", false)
          .config("spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension")
          .config(
              "spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog")
          .config("spark.sql.warehouse.dir", TarnServer.newFolder().toString())
          .config("spark.sql.session.timeZone", "UTC")
          .config("spark.sql.datetime.java8API.enabled", true)
          // The tables are tiny, so all that scales Spark up only slows it down.
          .config("spark.sql.shuffle.partitions", 1)
          .config("spark.databricks.delta.snapshotPartitions", 1)
          .config("spark.sql.adaptive.enabled", false)
          .config("spark.sql.codegen.wholeStage", false)
          .getOrCreate();

  private Spark() {}

  static SparkSession session() {
    return SESSION;
  }

  static void run(String... statements) {
    for (String sql : statements) {
      SESSION.sql(sql).collectAsList();
    }
  }

  /** Each row as the text of its cells, joined by {@code |}, as {@code Jdbc.rows} gives them. */
  static List<String> rows(String sql) {
    return SESSION.sql(sql).collectAsList().stream().map(Spark::text).toList();
  }

  /** The name by which either engine reads the table in this folder. */
  static String table(Path folder) {
    return "delta.`" + folder + "`";
  }

  private static String text(Row row) {
    return IntStream.range(0, row.size())
        .mapToObj(i -> Objects.toString(row.get(i), "NULL"))
        .collect(Collectors.joining("|"));
  }
}
