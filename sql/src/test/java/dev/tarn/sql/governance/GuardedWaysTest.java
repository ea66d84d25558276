package dev.tarn.sql.governance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.tarn.model.errors.TarnException;
import dev.tarn.model.metastore.QueryRecord;
import dev.tarn.model.names.SchemaName;
import dev.tarn.operations.system.SystemTables;
import dev.tarn.sql.pruning.Optimization;
import dev.tarn.sql.testing.TestEngine;
import dev.tarn.sql.testing.TestSession;
import dev.tarn.storage.schema.SchemaFields;
import dev.tarn.storage.schema.TableMetadata;
import dev.tarn.storage.table.CommitDescription;
import dev.tarn.storage.table.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A table has a hidden row and a masked value, and its reader tries each way to them. */
class GuardedWaysTest {
  /** Every value that the reader may not see holds this. */
  private static final String SECRET = "secret";

  private static final String REFUSED = "ROW_COLUMN_ACCESS_NOT_SUPPORTED";
  private static final String MAPPED =
      "TBLPROPERTIES ('delta.columnMapping.mode' = 'name', 'delta.enableChangeDataFeed' = 'true')";
  private static final List<String> SEEN = List.of("1|EU|***|10", "2|EU|***|20");
  private static final String HIDDEN = "666|US|secret-3|secret-note";

  enum Guarded {
    ON_THE_TABLE(
        "ALTER TABLE t SET ROW FILTER eu ON (region)",
        "ALTER TABLE t ALTER COLUMN ssn SET MASK stars"),
    BY_TAG(
        "SET TAG ON COLUMN t.region kind = region",
        "SET TAG ON COLUMN t.ssn kind = ssn",
        "CREATE POLICY f ON SCHEMA $schema ROW FILTER eu TO reader FOR TABLES"
            + " MATCH COLUMNS has_tag_value('kind', 'region') AS r USING COLUMNS (r)",
        "CREATE POLICY m ON SCHEMA $schema COLUMN MASK stars TO `account users` EXCEPT admin FOR TABLES"
            + " MATCH COLUMNS has_tag_value('kind', 'ssn') AS s ON COLUMN s");

    private final String statements;

    Guarded(String... statements) {
      this.statements = String.join(";", statements);
    }
  }

  @TempDir static Path folder;
  private static TestEngine engine;
  private TestSession admin;
  private TestSession reader;

  @BeforeAll
  static void start() throws IOException {
    engine = new TestEngine(folder.resolve("data"));
    Path outside = Files.createDirectory(folder.resolve("outside"));
    engine
        .session()
        .run(
            "CREATE USER reader",
            "CREATE GROUP cleared",
            "ALTER GROUP cleared ADD USER admin",
            "GRANT ALL PRIVILEGES ON CATALOG main TO reader",
            "CREATE GOVERNED TAG kind VALUES ('region', 'ssn')",
            "CREATE EXTERNAL LOCATION outside URL '" + outside.toUri() + "'",
            "GRANT ALL PRIVILEGES ON EXTERNAL LOCATION outside TO reader");
  }

  @AfterAll
  static void stop() {
    engine.close();
  }

  @ParameterizedTest
  @EnumSource
  void queriesViewsAndFunctions(Guarded how) {
    table(how, MAPPED);
    admin.run(
        "CREATE VIEW v AS SELECT * FROM t",
        "CREATE FUNCTION rows() RETURNS TABLE RETURN SELECT * FROM t");
    for (String source :
        List.of(
            "t",
            "v",
            "rows()",
            "t VERSION AS OF 1",
            "(WITH c AS (SELECT * FROM t) SELECT * FROM c)")) {
      assertThat(reader.lines("SELECT * FROM " + source + " ORDER BY id"))
          .as(source)
          .isEqualTo(SEEN);
    }
    assertThat(reader.lines("SELECT id FROM t WHERE ssn = 'secret-1' OR id = 666")).isEmpty();
    assertThat(reader.lines("SELECT id FROM t WHERE ssn = '***' AND id > 1")).containsExactly("2");
    assertThat(reader.lines("SELECT a.id FROM t a JOIN VALUES ('secret-1') b(s) ON a.ssn = b.s"))
        .isEmpty();
    assertThat(
            reader.lines(
                "SELECT id FROM range(1000) r WHERE EXISTS (SELECT 1 FROM t WHERE t.id = r.id)"))
        .containsExactlyInAnyOrder("1", "2");
    reader.run("CREATE TABLE copied AS SELECT * FROM t");
    assertThat(admin.lines("SELECT * FROM copied ORDER BY id")).isEqualTo(SEEN);
    assertThat(admin.lines("SELECT * FROM v")).contains(HIDDEN);
  }

  @ParameterizedTest
  @EnumSource
  void renamedDroppedRestoredAndReplacedColumns(Guarded how) {
    table(how, MAPPED);
    admin.run(
        "ALTER TABLE t RENAME COLUMN ssn TO code",
        "ALTER TABLE t RENAME COLUMN region TO ssn",
        "ALTER TABLE t RENAME TO u");
    assertThat(reader.lines("SELECT * FROM u ORDER BY id")).isEqualTo(SEEN);
    assertThat(reader.lines("SELECT ssn FROM u VERSION AS OF 1")).containsExactly("***", "***");
    assertThat(failure(admin, "ALTER TABLE u DROP COLUMN ssn"))
        .contains("ROW_COLUMN_ACCESS_COLUMN_IN_USE");

    admin.run("ALTER TABLE u DROP COLUMN code", "ALTER TABLE u ADD COLUMN code STRING");
    assertThat(reader.lines("SELECT * FROM u ORDER BY id"))
        .containsExactly("1|EU|10|NULL", "2|EU|20|NULL");
    assertThat(reader.lines("SELECT * FROM u VERSION AS OF 1 ORDER BY id")).isEqualTo(SEEN);

    // It gives every column a new physical name.
    admin.run(
        "CREATE OR REPLACE TABLE u "
            + MAPPED
            + " AS SELECT id, region AS ssn, note FROM VALUES (7, 'US', 'secret') v(id, region, note)");
    assertThat(reader.lines("SELECT * FROM u")).isEmpty();
    assertThat(reader.lines("SELECT * FROM u VERSION AS OF 1 ORDER BY id")).isEqualTo(SEEN);
  }

  @ParameterizedTest
  @EnumSource
  void restoreBringsAColumnBackWithItsMask(Guarded how) {
    table(how, MAPPED);
    admin.run("ALTER TABLE t DROP COLUMN ssn", "RESTORE TABLE t TO VERSION AS OF 1");
    assertThat(reader.lines("SELECT * FROM t ORDER BY id")).isEqualTo(SEEN);
  }

  @Test
  void aMaskSetAfterAReplacementCoversTheVersionsBefore() {
    table(Guarded.BY_TAG, MAPPED);
    admin.run(
        "CREATE OR REPLACE TABLE t " + MAPPED + " AS SELECT * FROM t",
        "SET TAG ON COLUMN t.note kind = ssn",
        "ALTER TABLE t RENAME COLUMN note TO remark");
    assertThat(reader.lines("SELECT * FROM t VERSION AS OF 1 ORDER BY id"))
        .containsExactly("1|EU|***|***", "2|EU|***|***");
  }

  @ParameterizedTest
  @EnumSource
  void changeFeed(Guarded how) {
    table(how, MAPPED);
    admin.run("UPDATE t SET note = note || '!' WHERE id > 1");
    assertThat(
            reader.lines(
                "SELECT id, ssn, note, _change_type FROM table_changes('t', 0) WHERE CAST(left(note, 2) AS INT) > 0"))
        .containsExactlyInAnyOrder(
            "1|***|10|insert",
            "2|***|20|insert",
            "2|***|20|update_preimage",
            "2|***|20!|update_postimage");
  }

  @ParameterizedTest
  @EnumSource
  void clonesAreRefusedOrKeepTheGuards(Guarded how) {
    table(how, MAPPED);
    String elsewhere = engine.session().session().schema().toString();
    for (String kind : List.of("shallow", "deep")) {
      assertThat(failure(reader, "CREATE TABLE mine " + kind + " CLONE t")).contains(REFUSED);
      admin.run("CREATE TABLE %s.%s %2$s CLONE t".formatted(elsewhere, kind));
      assertThat(reader.lines("SELECT * FROM %s.%s ORDER BY id".formatted(elsewhere, kind)))
          .isEqualTo(SEEN);
      assertThat(admin.lines("SELECT * FROM %s.%s".formatted(elsewhere, kind))).contains(HIDDEN);
    }
    admin.run("CREATE TABLE taken (x INT)", "CREATE OR REPLACE TABLE taken CLONE t");
    assertThat(reader.lines("SELECT * FROM taken ORDER BY id")).isEqualTo(SEEN);
    if (how == Guarded.BY_TAG) {
      assertThat(
              admin.lines(
                  "DESCRIBE POLICY "
                      + admin.value("SHOW POLICIES ON TABLE taken")
                      + " ON TABLE taken"))
          .contains("Match Columns|`region` AS r");
    }
    assertThat(
            failure(
                admin,
                "CREATE TABLE delta.`%s` CLONE t".formatted(folder.resolve("outside/unnamed"))))
        .contains(REFUSED);
  }

  @ParameterizedTest
  @EnumSource
  void pathReads(Guarded how) throws IOException {
    Path location = folder.resolve("outside/" + how);
    table(how, "LOCATION '" + location + "'");
    assertThat(reader.lines("SELECT * FROM delta.`" + location + "` ORDER BY id")).isEqualTo(SEEN);
    Path file;
    try (Stream<Path> files = Files.list(location)) {
      file = files.filter(path -> path.toString().endsWith(".parquet")).findAny().orElseThrow();
    }
    for (Path path : List.of(file, location.resolve("_delta_log/00000000000000000001.json"))) {
      assertThat(failure(reader, "SELECT * FROM read_files('" + path + "')")).contains(REFUSED);
    }
    assertThat(
            failure(
                reader,
                "COPY INTO t FROM '%s' FILEFORMAT = PARQUET FILES = ('%s')"
                    .formatted(location, file.getFileName())))
        .contains(REFUSED);
    assertThat(failure(reader, "CREATE TABLE twin LOCATION '" + location + "'"))
        .contains("LOCATION_OVERLAP");
    admin.run("CREATE TABLE sharing SHALLOW CLONE t");
    assertThat(reader.lines("SELECT * FROM sharing ORDER BY id")).isEqualTo(SEEN);
  }

  @ParameterizedTest
  @EnumSource
  void changesMeetOnlyWhatIsShownAndKeepWhatIsStored(Guarded how) {
    table(
        how,
        how == Guarded.BY_TAG ? MAPPED : "TBLPROPERTIES ('delta.enableDeletionVectors' = 'false')");
    assertThat(reader.value("UPDATE t SET note = 'x' WHERE ssn LIKE 'secret%'")).isEqualTo(0L);
    assertThat(reader.value("DELETE FROM t WHERE id = 666 OR ssn > 'a'")).isEqualTo(0L);
    assertThat(reader.value("UPDATE t SET note = ssn WHERE CAST(note AS INT) > 0 AND ssn = '***'"))
        .isEqualTo(2L);
    assertThat(failure(reader, "UPDATE t SET ssn = upper(t.ssn)")).contains(REFUSED);
    assertThat(
            reader.lines(
                "MERGE INTO t USING (VALUES (1), (666)) s(id) ON t.id = s.id"
                    + " WHEN MATCHED THEN UPDATE SET note = t.ssn || '!'"
                    + " WHEN NOT MATCHED THEN INSERT (id, region) VALUES (s.id, 'EU')"
                    + " WHEN NOT MATCHED BY SOURCE THEN DELETE"))
        .containsExactly("3|1|1|1");
    assertThat(admin.lines("SELECT * FROM t"))
        .containsExactlyInAnyOrder("1|EU|secret-1|***!", HIDDEN, "666|EU|NULL|NULL");

    for (String statement :
        List.of(
            "TRUNCATE TABLE t",
            "INSERT OVERWRITE t SELECT * FROM t",
            "RESTORE TABLE t TO VERSION AS OF 0")) {
      assertThat(failure(reader, statement)).contains(REFUSED);
    }
    reader.run("INSERT INTO t REPLACE WHERE id > 1 VALUES (5, 'EU', 'secret-5', '')");
    assertThat(reader.value("DELETE FROM t")).isEqualTo(2L);
    assertThat(admin.lines("SELECT * FROM t")).containsExactly(HIDDEN);
  }

  @ParameterizedTest
  @EnumSource
  void optimizeLeavesTheStoredValuesUnchanged(Guarded how) {
    table(how, "CLUSTER BY (id)");
    admin.run("INSERT INTO t VALUES (3, 'US', 'secret-4', '')", "DELETE FROM t WHERE id = 2");
    List<String> stored = admin.lines("SELECT * FROM t ORDER BY id");
    reader.run("OPTIMIZE t FULL", "REORG TABLE t APPLY (PURGE)");
    assertThat(admin.lines("SELECT numFiles FROM (DESCRIBE DETAIL t)")).containsExactly("1");
    assertThat(admin.lines("SELECT * FROM t ORDER BY id"))
        .isEqualTo(stored)
        .contains(HIDDEN, "1|EU|secret-1|10");
  }

  @ParameterizedTest
  @EnumSource
  void metadataStatisticsAndExplain(Guarded how) {
    table(how, "PARTITIONED BY (region, ssn)");
    admin.run("DELETE FROM t WHERE note = 'secret-gone' OR id = 2");
    assertThat(reader.lines("SELECT count(*), max(id), max(ssn), max(region) FROM t"))
        .containsExactly("1|1|***|EU");
    assertThat(reader.lines("SELECT id FROM t ORDER BY id DESC LIMIT 1")).containsExactly("1");
    assertThat(reader.lines("SHOW PARTITIONS t")).containsExactly("EU|***");
    assertThat(reader.lines("SHOW PARTITIONS t PARTITION (region = 'US')")).isEmpty();
    assertThat(failure(reader, "SELECT _metadata.file_path FROM t")).contains("UNRESOLVED_COLUMN");
    assertThat(failure(reader, "UPDATE t SET note = _metadata.file_path"))
        .contains("UNRESOLVED_COLUMN");
    for (String report :
        List.of(
            "DESCRIBE HISTORY t",
            "DESCRIBE DETAIL t",
            "DESCRIBE EXTENDED t",
            "DESCRIBE EXTENDED t ssn")) {
      assertThat(reader.lines(report).toString()).doesNotContain(SECRET, "numOutputRows");
    }
    // A value of the hidden row, and one of no row, must look the same.
    for (String probe :
        List.of(
            "EXPLAIN SELECT * FROM t WHERE id = %d",
            "EXPLAIN DELETE FROM t WHERE id = %d",
            "EXPLAIN UPDATE t SET note = '' WHERE id = %d")) {
      assertThat(reader.value(probe.formatted(666)).toString().replace("666", "777"))
          .isEqualTo(reader.value(probe.formatted(777)))
          .contains("under a row filter and a column mask")
          .doesNotContain("EU", "***");
    }
    reader.run("SELECT * FROM t WHERE id = 666");
    QueryRecord.Work present = reader.lastWork();
    reader.run("SELECT * FROM t WHERE id = 777");
    assertThat(reader.lastWork()).isEqualTo(present);
    for (String statement :
        List.of(
            "VACUUM t DRY RUN",
            "OPTIMIZE t WHERE CAST(ssn AS INT) = 1",
            "REORG TABLE t WHERE region = 'US' APPLY (PURGE)")) {
      assertThat(failure(reader, statement)).contains(REFUSED);
    }
  }

  @Test
  void statisticsAndSystemTablesShowNoValue() {
    table(Guarded.BY_TAG, "CLUSTER BY (ssn, note)");
    admin.run(
        "ANALYZE TABLE t COMPUTE STATISTICS FOR ALL COLUMNS",
        "SELECT * FROM t WHERE ssn = 'secret-3'",
        "UPDATE t SET note = 'secret-new' WHERE ssn = 'secret-3'",
        "RUN PREDICTIVE OPTIMIZATION FOR TABLE t");
    assertThat(admin.lines("DESCRIBE EXTENDED t ssn").toString()).contains(SECRET);
    // A user of their own, since the history has the text of what the other tests' reader ran.
    TestSession other = engine.sessionAs("other", admin.session().schema());
    admin.run("GRANT SELECT, MODIFY ON t TO other");
    List<String> reports =
        new ArrayList<>(
            List.of(
                "DESCRIBE EXTENDED t ssn",
                "DESCRIBE EXTENDED t",
                "DESCRIBE EXTENDED t AS JSON",
                "SHOW TBLPROPERTIES t",
                "EXPLAIN ANALYZE SELECT * FROM t a JOIN t b USING (ssn)",
                "OPTIMIZE t"));
    SystemTables.all().forEach(table -> reports.add("SELECT * FROM " + table.name()));
    for (String report : reports) {
      assertThat(other.lines(report).toString()).as(report).doesNotContain(SECRET + "-");
    }
    assertThat(failure(other, "SHOW CLUSTERING RECOMMENDATIONS FOR t")).contains(REFUSED);
  }

  @Test
  void aColumnThatAnotherEngineRenamedRefusesTheQuery() {
    Path location = folder.resolve("outside/rewritten");
    table(Guarded.BY_TAG, "LOCATION '" + location + "'");
    engine
        .lakehouse()
        .tables()
        .open(location)
        .alter(
            transaction -> {
              TableMetadata metadata = transaction.metadata();
              transaction.updateMetadata(
                  metadata.withSchema(
                      SchemaFields.transform(
                          metadata.schema(),
                          field -> field.name().equals("ssn") ? field.withName("code") : field)));
              return transaction.commit(CommitDescription.of("WRITE", "elsewhere"));
            });
    assertThat(failure(reader, "SELECT * FROM t")).contains("ROW_COLUMN_ACCESS_UNRESOLVED_COLUMN");
    admin.run("SET TAG ON COLUMN t.code kind = ssn", "UNSET TAG ON COLUMN t.ssn kind");
    assertThat(reader.lines("SELECT * FROM t ORDER BY id")).isEqualTo(SEEN);
  }

  @Test
  void errorsShowNoValue() {
    table(Guarded.BY_TAG, MAPPED);
    admin.run("ALTER TABLE t ADD CONSTRAINT differs CHECK (ssn <> note AND note <> 'bad')");
    assertThat(failure(reader, "UPDATE t SET note = 'bad'"))
        .contains("DELTA_VIOLATE_CONSTRAINT_WITH_VALUES", "differs");
    admin.run("CREATE OR REPLACE FUNCTION stars(s STRING) RETURN string(CAST(s AS INT))");
    assertThat(failure(reader, "SELECT ssn FROM t")).contains("CAST_INVALID_INPUT");
    admin.run("CREATE OR REPLACE FUNCTION eu(r STRING) RETURN CAST(r || 'secret' AS INT) > 0");
    assertThat(failure(reader, "SELECT id FROM t")).contains("CAST_INVALID_INPUT");
  }

  @Test
  void noExpressionOfTheReaderMeetsAHiddenRow() {
    table(Guarded.BY_TAG, MAPPED);
    admin.run("CREATE TABLE allowed AS SELECT 'reader' AS who, 'EU' AS place");
    for (String filter :
        List.of(
            "md5(r) = md5('EU')",
            "EXISTS (SELECT 1 FROM allowed WHERE who = current_user() AND md5(place) = md5(r))")) {
      admin.run("CREATE OR REPLACE FUNCTION eu(r STRING) RETURN " + filter);
      // Each fails on the hidden row, and on no other.
      for (String failing :
          List.of(
              "CAST(note AS INT) > 0",
              "1 / (id - 666) < 0",
              "id * 10000000 > id",
              "CAST(id AS TINYINT) > 0",
              "if(id = 666, raise_error(note), 'a') = 'a'",
              "make_date(2020, id, 1) IS NOT NULL",
              "element_at(array(1, 2), id) > 0",
              "to_date(note, 'dd') IS NOT NULL",
              "'a' RLIKE if(id = 666, '(', 'a')",
              "format_string(if(id = 666, '%d', '%s'), note) <> ''",
              "url_decode(if(id = 666, '%zz', note)) <> ''",
              "size(map(region, 1, 'US', 2)) > 0",
              "id > 0 AND (SELECT x FROM VALUES (666), (666) v(x) WHERE x = id) IS NULL")) {
        failure(admin, "SELECT id FROM t WHERE " + failing, true);
        assertThat(reader.lines("SELECT id FROM t WHERE " + failing))
            .as(failing)
            .containsExactlyInAnyOrder("1", "2");
      }
      assertThat(reader.lines("SELECT t.id FROM t JOIN range(15) r ON CAST(t.note AS INT) = r.id"))
          .containsExactly("1");
    }
  }

  @Test
  void aReadersConditionsStillSkipFiles() throws IOException {
    Path location = folder.resolve("outside/skipping");
    table(Guarded.ON_THE_TABLE, "LOCATION '" + location + "'");
    admin.run("INSERT INTO t VALUES (1000, 'EU', 'secret-9', '')");
    String query = "SELECT id, ssn FROM t WHERE id >= 1000 AND ssn = '***'";
    reader.run("SET " + Optimization.FILE_SKIPPING.setting() + " = false");
    assertThat(reader.lines(query)).containsExactly("1000|***");
    reader.run("RESET");
    Snapshot first = engine.lakehouse().tables().open(location.toRealPath()).atVersion(1);
    Files.delete(first.locate(first.files().get(0), path -> true));
    assertThat(reader.lines(query)).containsExactly("1000|***");
    assertThat(failure(reader, "SELECT * FROM t"))
        .contains("DELTA_FILE_NOT_FOUND")
        .doesNotContain("part-");
  }

  @Test
  void aReadersConditionsSkipNoFileBelowAViewsWindow() {
    table(Guarded.ON_THE_TABLE, MAPPED);
    admin.run(
        "CREATE TABLE plain AS SELECT 1 AS id",
        "INSERT INTO plain VALUES (2)",
        "CREATE VIEW ranked AS SELECT id, rank() OVER (ORDER BY id) AS place FROM plain WHERE id > 0");
    TestSession viewer = engine.sessionAs("viewer", admin.session().schema());
    admin.run("GRANT SELECT ON ranked TO viewer");

    assertThat(viewer.lines("SELECT * FROM ranked WHERE id = 2")).containsExactly("2|2");
  }

  @Test
  void aCloneStoresNoQueryForAnotherWriterToRun() {
    table(Guarded.ON_THE_TABLE, MAPPED);
    reader.run("CREATE TABLE mine (n INT)");

    assertThat(
            failure(
                reader,
                "CREATE TABLE bait CLONE mine TBLPROPERTIES ('delta.constraints.c' = 'n < (SELECT max(id) FROM t)')"))
        .contains("DELTA_UNSUPPORTED_EXPRESSION");
  }

  @Test
  void theArchiveTellsNothingOfAHiddenRow() {
    table(Guarded.BY_TAG, MAPPED);
    admin.run(
        "ALTER TABLE t ADD COLUMN day DATE",
        "UPDATE t SET day = if(id > 1, DATE '2000-01-01', current_date())",
        "ALTER TABLE t ARCHIVE ROWS 1 YEAR AFTER day",
        "CREATE VIEW v AS SELECT * FROM t WHERE region = 'EU'",
        "RUN PREDICTIVE OPTIMIZATION FOR TABLE t",
        "ALTER TABLE t SET TBLPROPERTIES ('tarn.archive.offline' = true)");
    assertThat(admin.lines("SELECT id FROM t WHERE id = 777")).isEmpty();
    List<String> probes =
        List.of(
            "SELECT id FROM t WHERE id = %d",
            "DELETE FROM t WHERE id = %d", "UPDATE t SET note = '' WHERE id = %d");
    for (String probe : probes) {
      assertThat(failure(reader, probe.formatted(777)))
          .isEqualTo(failure(reader, probe.formatted(666)))
          .contains("DELTA_ARCHIVED_FILES_IN_SCAN");
      reader.run(probe.formatted(666) + " AND day > DATE '2001-01-01'");
    }
    assertThat(reader.lines("SELECT id FROM t WHERE day > DATE '2001-01-01' AND id = 1"))
        .containsExactly("1");

    // A mask hides no row, and a view does.
    admin.run("DROP POLICY f ON SCHEMA " + admin.session().schema());
    assertThat(reader.lines("SELECT id FROM t WHERE id = 777")).isEmpty();
    TestSession viewer = engine.sessionAs("viewer", admin.session().schema());
    admin.run("GRANT SELECT ON v TO viewer");
    assertThat(failure(viewer, "SELECT id FROM v WHERE id = 777"))
        .contains("DELTA_ARCHIVED_FILES_IN_SCAN");
  }

  @Test
  void thePruningOfAJoinedTableTellsNothingOfAHiddenRow() {
    table(Guarded.ON_THE_TABLE, MAPPED);
    reader.run(
        "CREATE TABLE mine AS SELECT 1 AS k UNION ALL SELECT 2",
        "INSERT INTO mine VALUES (3), (4)");
    String probe = "EXPLAIN SELECT * FROM mine JOIN t ON k = length(note) WHERE t.id = %d";

    assertThat(reader.value(probe.formatted(666)).toString().replace("666", "777"))
        .isEqualTo(reader.value(probe.formatted(777)));
  }

  @Test
  void noRuleOrIdentityGoesByAMaskedValue() {
    table(Guarded.BY_TAG, MAPPED);
    admin.run(
        "CREATE TABLE people (id BIGINT GENERATED BY DEFAULT AS IDENTITY, born DATE, seen DATE)",
        "CREATE FUNCTION no_day(d DATE) RETURN CAST(NULL AS DATE)",
        "ALTER TABLE people ALTER COLUMN born SET MASK no_day");
    for (String change :
        List.of(
            "DELETE ROWS 40 YEARS AFTER BORN",
            "ARCHIVE ROWS 40 YEARS AFTER born",
            "ALTER COLUMN id SYNC IDENTITY")) {
      assertThat(failure(reader, "ALTER TABLE people " + change)).contains(REFUSED);
      admin.run("ALTER TABLE people " + change);
    }
    reader.run("ALTER TABLE people DELETE ROWS 40 YEARS AFTER seen");
    assertThat(admin.lines("SHOW TBLPROPERTIES people")).contains("autottl.timestampColumn|seen");
  }

  private void table(Guarded how, String clauses) {
    admin = engine.session();
    SchemaName schema = admin.session().schema();
    reader = engine.sessionAs("reader");
    reader.session().use(schema);
    admin.run(
        "CREATE TABLE t (id INT, region STRING, ssn STRING, note STRING) " + clauses,
        "INSERT INTO t VALUES (1, 'EU', 'secret-1', '10'), (2, 'EU', 'secret-2', '20'), (666, 'US', 'secret-3', 'secret-note')",
        "CREATE FUNCTION eu(r STRING) RETURN is_account_group_member('cleared') OR r = 'EU'",
        "CREATE FUNCTION stars(s STRING) RETURN if(is_member('cleared'), s, '***')");
    admin.run(how.statements.replace("$schema", schema.toString()).split(";"));
  }

  private static String failure(TestSession session, String sql) {
    return failure(session, sql, false);
  }

  private static String failure(TestSession session, String sql, boolean mayShowValues) {
    TarnException failure = catchThrowableOfType(TarnException.class, () -> session.run(sql));
    assertThat(failure).as(sql).isNotNull();
    for (Throwable cause = failure; cause != null && !mayShowValues; cause = cause.getCause()) {
      assertThat(String.valueOf(cause.getMessage())).doesNotContain(SECRET);
    }
    return failure.getMessage();
  }
}
