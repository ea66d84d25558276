package dev.tarn.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Each mistake gets a clear error, and leaves the catalog and the table's files as they were. */
class RefusalsIT {
  private static final TarnServer SERVER = TarnServer.shared();
  private static final Path LANDING = TarnServer.newFolder();
  private static final Path OUTSIDE = TarnServer.newFolder();

  private static Connection sql;
  private static List<String> before;

  @BeforeAll
  static void createTable() throws SQLException, IOException {
    Files.writeString(OUTSIDE.resolve("secret.csv"), "a\n1\n");
    Files.createSymbolicLink(LANDING.resolve("link.csv"), OUTSIDE.resolve("secret.csv"));
    Files.writeString(LANDING.resolve("damaged.parquet"), "PAR1 cut short before its footer");
    sql = SERVER.connect();
    Jdbc.run(
        sql,
        "CREATE SCHEMA refusals",
        "USE SCHEMA refusals",
        "CREATE EXTERNAL LOCATION refusals URL '" + LANDING.toUri() + "'",
        "CREATE TABLE flights (a INT, b INT, c INT, d INT, e INT) CLUSTER BY (a)",
        "INSERT INTO flights VALUES (1, 2, 3, 4, 5)");
    before = state();
  }

  @AfterEach
  void nothingChanged() throws SQLException, IOException {
    assertThat(state()).isEqualTo(before);
  }

  @AfterAll
  static void disconnect() throws SQLException {
    sql.close();
  }

  @Test
  void wrongToken() {
    assertThatThrownBy(
            () ->
                Jdbc.run(
                    DriverManager.getConnection(SERVER.url(), "admin", "wrong"),
                    "DROP TABLE refusals.flights"))
        .hasMessageContaining("UNAUTHENTICATED")
        .hasFieldOrPropertyWithValue("SQLState", "28000");
  }

  @Test
  void pathOutsideTheExternalLocations() {
    for (String path :
        List.of(
            OUTSIDE + "/secret.csv",
            OUTSIDE + "/*.csv",
            LANDING + "/../" + OUTSIDE.getFileName() + "/secret.csv",
            LANDING + "/link.csv",
            LANDING + "/*.csv",
            SERVER.dataDirectory() + "/admin-token")) {
      refused(
          "CREATE TABLE t AS SELECT * FROM read_files('" + path + "', format => 'csv')",
          "42501",
          "not under an external location");
    }
  }

  @Test
  void externalLocationOverTheDataDirectory() {
    Path data = SERVER.dataDirectory();
    for (Path folder : List.of(data, data.getParent(), data.resolve("uploads"))) {
      refused(
          "CREATE EXTERNAL LOCATION over URL '" + folder.toUri() + "'",
          "22023",
          "LOCATION_OVERLAP",
          "data directory");
    }
  }

  @Test
  void badSql() {
    refused(
        "INSERT INTO flights\nVALUES (1, 2,, 4, 5)",
        "42601",
        "PARSE_SYNTAX_ERROR",
        "line 2",
        "column 14");
  }

  @Test
  void unknownTable() {
    refused(
        "INSERT INTO flihgts VALUES (1, 2, 3, 4, 5)",
        "42P01",
        "TABLE_OR_VIEW_NOT_FOUND",
        "Did you mean",
        "`flights`");
  }

  @Test
  void fifthClusteringKey() {
    String keys = " CLUSTER BY (a, b, c, d, e)";
    refused(
        "CREATE TABLE t" + keys + " AS SELECT * FROM flights",
        "54000",
        "DELTA_CLUSTER_BY_INVALID_NUM_COLUMNS");
    refused("ALTER TABLE flights" + keys, "54000", "DELTA_CLUSTER_BY_INVALID_NUM_COLUMNS");
  }

  @Test
  void unreadableFile() {
    String rows = " SELECT * FROM read_files('" + LANDING + "/damaged.parquet')";
    refused("INSERT INTO flights" + rows, "KD001", "FAILED_READ_FILE", "damaged.parquet");
    refused("CREATE TABLE t AS" + rows, "KD001", "FAILED_READ_FILE", "damaged.parquet");
  }

  private static void refused(String statement, String sqlState, String... messageParts) {
    assertThatThrownBy(() -> Jdbc.run(sql, statement), statement.replace("%", "%%"))
        .hasMessageContainingAll(messageParts)
        .hasFieldOrPropertyWithValue("SQLState", sqlState);
  }

  private static List<String> state() throws SQLException, IOException {
    List<String> state = new ArrayList<>();
    for (String query :
        List.of("SHOW TABLES", "SHOW EXTERNAL LOCATIONS", "SELECT * FROM flights")) {
      state.addAll(Jdbc.rows(sql, query));
    }
    Path table =
        Path.of(
            URI.create(
                SERVER
                    .rest()
                    .get(Rest.UC + "/tables/main.refusals.flights")
                    .text("storage_location")));
    try (Stream<Path> files = Files.walk(table);
        Stream<Path> tables = Files.list(table.getParent())) {
      Stream.concat(files, tables).map(Path::toString).sorted().forEach(state::add);
    }
    return state;
  }
}
