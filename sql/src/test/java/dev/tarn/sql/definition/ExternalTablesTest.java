package dev.tarn.sql.definition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.operations.context.TestLakehouse;
import dev.tarn.sql.testing.TestEngine;
import dev.tarn.sql.testing.TestSession;
import dev.tarn.storage.features.Protocol;
import dev.tarn.storage.table.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExternalTablesTest {
  private static TestEngine engine;
  private static Path root;

  private TestSession session;
  private Path open;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    root = folder.toRealPath();
    engine = new TestEngine(Files.createDirectory(root.resolve("data")));
  }

  @AfterAll
  static void stop() {
    engine.close();
  }

  @BeforeEach
  void openAFolder() throws IOException {
    session = engine.session();
    open = Files.createDirectory(root.resolve("open " + locationName()));
    session.run(
        "CREATE EXTERNAL LOCATION "
            + locationName()
            + " URL '"
            + open.toUri()
            + "' COMMENT 'mine'");
  }

  @Test
  void locationsOverlapNeitherTheDataDirectoryNorEachOther() throws IOException {
    Path link = Files.createSymbolicLink(root.resolve("link"), root.resolve("data"));
    for (Path folder :
        List.of(
            root,
            root.resolve("data/tables"),
            link,
            link.resolve("new"),
            open.resolve("../data"),
            open.resolve("inner"))) {
      refused("CREATE EXTERNAL LOCATION other URL '" + folder + "'", "LOCATION_OVERLAP");
    }
    refused("CREATE EXTERNAL LOCATION other URL 'relative/folder'", "INVALID_PARAMETER_VALUE");
    assertThat(session.lines("SELECT name FROM (SHOW EXTERNAL LOCATIONS)"))
        .contains(locationName())
        .doesNotContain("other");
    assertThat(
            session
                .table("DESCRIBE EXTERNAL LOCATION " + locationName())
                .lines(List.of("url", "comment")))
        .containsExactly("file://" + root + "/open%20" + locationName() + "|mine");
  }

  @Test
  void pathsMustStayInsideALocation() throws IOException {
    Path closed = Files.createDirectory(root.resolve("closed"));
    Files.createSymbolicLink(open.resolve("out"), closed);
    Files.createSymbolicLink(open.resolve("dangling"), closed.resolve("absent"));
    for (Path folder :
        List.of(
            closed,
            open.resolve("../closed"),
            open.resolve("out/t"),
            open.resolve("dangling"),
            Path.of(open + "x"))) {
      refused("CREATE TABLE t (n INT) LOCATION '" + folder + "'", "not under an external location");
    }
    assertThat(closed).isEmptyDirectory();
    session.run("CREATE TABLE managed (n INT)");
    refused(
        "SELECT * FROM delta.`"
            + session.value("SELECT location FROM (DESCRIBE DETAIL managed)")
            + "`",
        "not under an external location");
  }

  @Test
  void noTableLiesAtAboveOrInsideAnother() {
    session.run(
        create("t", "a/t") + " AS SELECT 1 AS n", "CREATE TABLE " + byPath("b/t") + " (n INT)");
    for (String folder : List.of("a/t", "a", "a/t/inner", "a/t/_delta_log", "b", "b/t/inner")) {
      refused(create("u", folder) + " AS SELECT 2 AS n", "LOCATION_OVERLAP");
    }
    refused("CREATE TABLE " + byPath("a/t/inner") + " (n INT)", "LOCATION_OVERLAP");
    assertThat(session.lines("SELECT n FROM t")).containsExactly("1");
  }

  @Test
  void aNewTableNeedsAnEmptyFolderAndLeavesItSoOnFailure() throws IOException {
    Files.writeString(Files.createDirectory(open.resolve("papers")).resolve("thesis.txt"), "mine");
    refused(
        create("t", "papers") + " AS SELECT 1 AS n", "DELTA_CREATE_TABLE_WITH_NON_EMPTY_LOCATION");
    refused(create("t", "new"), "DELTA_MISSING_DELTA_TABLE");
    refused(create("t", "new") + " AS SELECT 1 div id AS n FROM range(3)", "DIVIDE_BY_ZERO");
    assertThat(open.resolve("new")).doesNotExist();
    assertThat(open.resolve("papers/thesis.txt")).hasContent("mine");
  }

  @Test
  void anExistingTableIsRegisteredAsItIsAndOutlivesItsDrop() {
    session.run("CREATE TABLE " + byPath("t") + " PARTITIONED BY (p) AS SELECT 1 AS n, 'x' AS p");
    String at = " LOCATION '" + open.resolve("t") + "'";
    refused("CREATE TABLE t (n BIGINT, p STRING)" + at, "DELTA_CREATE_TABLE_SCHEME_MISMATCH");
    refused(
        "CREATE TABLE t PARTITIONED BY (n)" + at, "DELTA_CREATE_TABLE_WITH_DIFFERENT_PARTITIONING");
    refused(
        "CREATE TABLE t TBLPROPERTIES (a = 'b')" + at,
        "DELTA_CREATE_TABLE_WITH_DIFFERENT_PROPERTY");
    refused(
        "CREATE TABLE t" + at + " AS SELECT 2 AS n", "DELTA_CREATE_TABLE_WITH_NON_EMPTY_LOCATION");
    session.run(
        "CREATE EXTERNAL TABLE t (N INT, p STRING)" + at,
        "DROP TABLE t",
        "CREATE TABLE u OPTIONS (path '" + open.resolve("t") + "')");
    refused("UNDROP TABLE t", "LOCATION_OVERLAP");
    assertThat(session.lines("SELECT * FROM u")).containsExactly("1|x");
    assertThat(latest("t").version()).isZero();
  }

  @Test
  void theProtocolRisesOnlyOnRequestEvenOnceAdopted() {
    session.run(create("t", "t") + " AS SELECT id FROM range(5)", "ALTER TABLE t SET MANAGED");
    refused(
        "ALTER TABLE t ADD COLUMN at TIMESTAMP_NTZ", "DELTA_FEATURES_REQUIRE_MANUAL_ENABLEMENT");
    refused("ALTER TABLE t ADD COLUMN `a b` INT", "DELTA_INVALID_CHARACTERS_IN_COLUMN_NAMES");
    session.run("DELETE FROM t WHERE id = 1", "ALTER TABLE t ADD COLUMN n INT");
    assertThat(latest("t").protocol()).isEqualTo(Protocol.BASE);
    session.run(
        "ALTER TABLE t SET TBLPROPERTIES ('delta.feature.timestampNtz' = 'supported')",
        "ALTER TABLE t ADD COLUMN at TIMESTAMP_NTZ");
    assertThat(latest("t").protocol().readerFeatures()).containsExactly("timestampNtz");
  }

  @Test
  void adoptionKeepsTheHistoryAndTheOutsideWriter(@TempDir Path elsewhere) {
    session.run(create("t", "t") + " AS SELECT 1 AS n", "ALTER TABLE t SET MANAGED");
    assertThat(type("t")).isEqualTo("MANAGED");
    try (TestLakehouse outside = new TestLakehouse(elsewhere)) {
      outside.append(outside.lakehouse().tables().open(open.resolve("t")), List.of(List.of(2)));
    }
    assertThat(session.lines("SELECT sum(n) FROM t")).containsExactly("3");
    assertThat(session.lines("SELECT sum(n) FROM t VERSION AS OF 0")).containsExactly("1");
    session.run("ALTER TABLE t UNSET MANAGED", "CREATE TABLE born (n INT)");
    assertThat(type("t")).isEqualTo("EXTERNAL");
    refused("ALTER TABLE born UNSET MANAGED", "only an adopted table");
  }

  @Test
  void droppingALocationClosesItsTables() {
    session.run(create("t", "t") + " AS SELECT 1 AS n");
    refused("DROP EXTERNAL LOCATION " + locationName(), "EXTERNAL_LOCATION_IN_USE");
    session.run("DROP EXTERNAL LOCATION " + locationName() + " FORCE");
    refused("SELECT * FROM t", "not under an external location");
    session.run("DROP TABLE t");
    assertThat(latest("t").files()).hasSize(1);
  }

  private String locationName() {
    return session.session().schema().schema();
  }

  private Object type(String table) {
    return session.value(
        "SELECT data_type FROM (DESCRIBE EXTENDED " + table + ") WHERE col_name = 'Type'");
  }

  private Snapshot latest(String folder) {
    return engine.lakehouse().tables().open(open.resolve(folder)).latest();
  }

  private String create(String table, String folder) {
    return "CREATE TABLE " + table + " LOCATION '" + open.resolve(folder) + "'";
  }

  private String byPath(String folder) {
    return "delta.`" + open.resolve(folder) + "`";
  }

  private void refused(String sql, String message) {
    assertThatThrownBy(() -> session.run(sql), sql).hasMessageContaining(message);
  }
}
