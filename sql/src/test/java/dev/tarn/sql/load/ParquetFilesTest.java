package dev.tarn.sql.load;

import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class ParquetFilesTest {
  @Test
  void mapsEachType() {
    new Reading()
        .parquet(
            "a [1].parquet",
            """
            SELECT TIMESTAMP '2001-01-01 00:01:00' AS local, TIMESTAMPTZ '2001-01-01 00:01:00Z' AS instant,
              TIMESTAMP_NS '2001-01-01 00:00:00.000001999' AS nanos, 255::UTINYINT AS file_index,
              1.50::DECIMAL(4,2) AS "a ""b", {'x "y': [1, NULL], 'm': MAP {'k': {'z': 2}}} AS s,
              NULL::STRUCT(a INT) AS nothing""")
        .gives(
            "local timestamp_ntz, instant timestamp, nanos timestamp_ntz, file_index smallint,"
                + " a \"b decimal(4,2), s struct<`x \"y`:array<int>,m:map<string,struct<z:int>>>,"
                + " nothing struct<a:int>",
            "2001-01-01T00:01|2001-01-01T00:01:00Z|2001-01-01T00:00:00.000001|255|1.50"
                + "|[[1, null], {k=[2]}]|null");
  }

  @Test
  void schemasMergeByNameAndNeverNarrow() {
    Reading reading =
        new Reading()
            .parquet("a.parquet", "SELECT 1 AS n, {'x': 1} AS s")
            .parquet("b.parquet", "SELECT 'new' AS t, {'y': 3, 'X': 2} AS S, 5000000000 AS N");
    reading.gives(
        "n bigint, s struct<x:int,y:int>, t string", "1|[1, null]|null", "5000000000|[2, 3]|new");
    reading.parquet("c.parquet", "SELECT 1.5::DOUBLE AS n").fails("`n` is double in c.parquet");
  }

  @Test
  void schemaMayOnlyWiden() {
    Supplier<Reading> file = () -> new Reading().parquet("a.parquet", "SELECT 1 AS n, [300] AS l");
    file.get().with("schema", "n BIGINT, t STRING").gives("n bigint, t string", "1|null");
    file.get().with("schema", "n TINYINT").fails("cannot make tinyint");
  }

  @Test
  void namesWhatItCannotRead() {
    new Reading()
        .file("text.parquet", "not Parquet, though long enough")
        .fails("FAILED_READ_FILE", "text.parquet");
    new Reading()
        .parquet("a.parquet", "SELECT INTERVAL 1 DAY AS i")
        .fails("`i` of a.parquet", "INTERVAL");
  }
}
