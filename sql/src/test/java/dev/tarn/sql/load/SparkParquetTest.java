package dev.tarn.sql.load;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledIfSystemProperty(named = "tarn.shared", matches = ".+")
class SparkParquetTest {
  @ParameterizedTest
  @ValueSource(strings = {"INT96", "TIMESTAMP_MILLIS"})
  void sparksTimestampsAreInstantsInAnyZone(String encoding) throws IOException {
    Path table =
        Path.of(System.getProperty("tarn.shared"), "delta-tables", "kernel-timestamp-" + encoding);
    Reading reading = new Reading();
    try (var files =
        Files.newDirectoryStream(table.resolve("part=2020-01-01 08%3A09%3A10.001"), "*.parquet")) {
      for (Path file : files) {
        reading.file("a.parquet", Files.readAllBytes(file));
      }
    }
    reading.gives("id int, time timestamp", "0|2020-02-01T08:09:10Z");
  }
}
