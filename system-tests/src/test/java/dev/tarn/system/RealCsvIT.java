package dev.tarn.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Real files load with no options. The expected values are those of Python's csv module. */
@EnabledIfSystemProperty(named = "tarn.shared", matches = ".+")
class RealCsvIT {
  @Test
  void airports() throws IOException, SQLException {
    try (Connection sql = load("airports")) {
      assertThat(
              Jdbc.row(
                  sql,
                  "SELECT count(*), count(city), sum(length(name)), round(sum(latitude), 3) FROM airports"))
          .isEqualTo("3376|3376|54364|135077.841");
      assertThat(
              Jdbc.rows(
                  sql,
                  "SELECT iata, name FROM airports WHERE iata IN ('0E8', '35A') ORDER BY iata"))
          .containsExactly("0E8|Crownpoint", "35A|Union County, Troy Shelton");
    }
  }

  @Test
  void birdstrikes() throws IOException, SQLException {
    try (Connection sql = load("birdstrikes")) {
      assertThat(
              Jdbc.row(
                  sql,
                  "SELECT count(*), count(`Speed IAS in knots`), sum(`Cost Total $`), max(`Flight Date`), typeof(max(`Flight Date`)) FROM birdstrikes"))
          .isEqualTo("10000|7164|40545276|2002-07-25|date");
    }
  }

  private static Connection load(String name) throws IOException, SQLException {
    Path file = Path.of(System.getProperty("tarn.shared"), "data", name + ".csv");
    Uploads.into(name)
        .file(name + ".csv", Files.readAllBytes(file))
        .send(TarnServer.shared())
        .succeeded();
    return TarnServer.shared().connect();
  }
}
