package dev.tarn.sql.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.model.errors.TarnException;
import dev.tarn.model.metastore.JournalRecord;
import dev.tarn.model.names.ObjectName;
import dev.tarn.model.types.ArrayType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.MapType;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.executor.Cancellation;
import dev.tarn.operations.explorer.TableFiles;
import dev.tarn.operations.records.JournalKind;
import dev.tarn.operations.system.SystemTable;
import dev.tarn.operations.system.SystemTableScan;
import dev.tarn.sql.engine.Inspection;
import dev.tarn.sql.engine.Session;
import dev.tarn.sql.testing.TestEngine;
import dev.tarn.sql.testing.TestSession;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AuditTest {
  private static final AtomicReference<Instant> NOW =
      new AtomicReference<>(Instant.parse("2026-03-01T09:00:00Z"));
  private static TestEngine engine;

  private final TestSession admin = engine.session();
  private final String schema = admin.session().schema().toString();

  @BeforeAll
  static void start(@TempDir Path data) {
    java.time.InstantSource source = NOW::get;
    engine = new TestEngine(data, source.withZone(ZoneOffset.UTC));
  }

  @AfterAll
  static void stop() {
    engine.close();
  }

  @Test
  void everyChangeHasItsOldAndNewValue() {
    admin.run(
        "CREATE USER changed",
        "CREATE TABLE t COMMENT 'first' AS SELECT 'row value' AS s",
        "COMMENT ON TABLE t IS 'second'",
        "DELETE FROM t WHERE s = 'row value'",
        "GRANT SELECT ON TABLE t TO changed",
        "GRANT MODIFY ON TABLE t TO changed",
        "ALTER TABLE t OWNER TO changed",
        "ALTER TABLE t RENAME TO u",
        "DROP TABLE u",
        "UNDROP TABLE u");
    assertThat(
            events(
                "action_name, coalesce(old_value, '-'), coalesce(new_value, '-')",
                "action_name NOT IN ('readTable', 'createSchema')"))
        .satisfiesExactly(
            event ->
                assertThat(event).startsWith("createTable|-|").contains("\"name\":\"s\"", "first"),
            event ->
                assertThat(event)
                    .endsWith(
                        "|{\"version\":0,\"comment\":\"first\"}|{\"version\":1,\"comment\":\"second\"}"),
            event -> assertThat(event).startsWith("delete|{\"version\":1}|{\"version\":2"),
            event -> assertThat(event).startsWith("createGrant|-|").contains("SELECT"),
            event -> assertThat(event).matches("updateGrant\\|[^M]*SELECT[^M]*\\|.*MODIFY.*"),
            event ->
                assertThat(event)
                    .matches("updateTable\\|.*\"owner\":\"admin\".*\\|.*\"owner\":\"changed\".*"),
            event -> assertThat(event).matches("updateTable\\|.*\\.t\".*\\|.*\\.u\".*"),
            event -> assertThat(event).startsWith("deleteTable|{").endsWith("|-"),
            event -> assertThat(event).startsWith("undropTable|"));
    assertThat(events("*", "true").toString()).doesNotContain("row value");
  }

  @Test
  void failedChangesLeaveNoEventAndTokensStayOut() {
    admin.run("CREATE USER holder");
    assertThatThrownBy(() -> admin.run("CREATE TABLE t AS SELECT raise_error('no')::INT AS n"))
        .isInstanceOf(TarnException.class);
    assertThat(events("action_name", "true")).containsExactly("createSchema");
    String token = (String) admin.table("CREATE TOKEN FOR holder").lines(List.of("token")).get(0);
    assertThat(admin.lines("SELECT * FROM system.access.audit WHERE action_name = 'createToken'"))
        .singleElement()
        .asString()
        .contains("holder")
        .doesNotContain(token, "hash");
  }

  @Test
  void everyWayOfReadingIsRecordedAndDefiningAViewIsNot() {
    admin.run(
        "CREATE TABLE t (n INT) TBLPROPERTIES ('delta.enableChangeDataFeed' = true)",
        "INSERT INTO t VALUES (1)",
        "CREATE VIEW v AS SELECT * FROM t");
    assertThat(events("object_name", "action_name = 'readTable'")).isEmpty();
    admin.run(
        "SELECT count(*) FROM t, t AS again",
        "SELECT * FROM t VERSION AS OF 0",
        "SELECT * FROM table_changes('t', 1)",
        "CREATE TABLE copy CLONE t",
        "SELECT * FROM v");
    assertThatThrownBy(() -> admin.run("SELECT missing FROM t")).isInstanceOf(TarnException.class);
    assertThat(
            events("object_name, outcome, request_params['through']", "action_name = 'readTable'"))
        .containsExactly(
            "t|SUCCESS|NULL",
            "t|SUCCESS|NULL",
            "t|SUCCESS|NULL",
            "t|SUCCESS|NULL",
            "v|SUCCESS|NULL",
            "t|SUCCESS|v",
            "t|FAILED|NULL");
    assertThat(
            admin.lines(
                "SELECT statement_text FROM system.access.audit JOIN system.query.history ON request_id = statement_id"
                    + " WHERE action_name = 'write' AND object_name = '"
                    + schema
                    + ".t'"))
        .containsExactly("INSERT INTO t VALUES (1)");
  }

  @Test
  void valuesThatComeFromTheLogAloneAreReadsToo() {
    admin.run("CREATE TABLE t PARTITIONED BY (p) AS SELECT 1 AS n, 2 AS p", "SHOW PARTITIONS t");
    Inspection.run(
        admin.session(),
        new Cancellation(),
        context -> TableFiles.open(context.operation(), admin.session().schema().child("t")));

    admin.run("ANALYZE TABLE t COMPUTE STATISTICS FOR COLUMNS n", "DESCRIBE EXTENDED t n");

    assertThat(events("object_name", "action_name = 'readTable'")).containsExactly("t", "t", "t");
  }

  @Test
  void describingAStatementIsAReadOnlyIfItRunsAQuery() {
    admin.run("CREATE TABLE t AS SELECT -7 AS n");
    assertThat(admin.session().prepare("SELECT * FROM t").columns()).isPresent();
    assertThat(events("object_name", "action_name = 'readTable'")).isEmpty();

    assertThatThrownBy(() -> admin.session().prepare("SELECT 1 LIMIT (SELECT n FROM t)").columns())
        .hasMessageContaining("-7");
    assertThat(events("object_name", "action_name = 'readTable'")).containsExactly("t");
  }

  @Test
  void refusalsByAGuardOrALegalHoldNameTheirTable() {
    admin.run(
        "CREATE TABLE t AS SELECT 1 AS n",
        "CREATE FUNCTION f(n INT) RETURN n > 0",
        "ALTER TABLE t SET ROW FILTER f ON (n)",
        "CREATE POLICY held ON TABLE t HOLD ROWS FOR TABLES");
    for (String statement : List.of("SHOW ARCHIVED FILES FOR t", "DELETE FROM t", "DROP TABLE t")) {
      assertThatThrownBy(() -> admin.run(statement)).isInstanceOf(TarnException.class);
    }

    assertThat(events("action_name, object_name", "outcome = 'DENIED'"))
        .containsExactly("manage|t", "legalHold|t", "legalHold|t");
  }

  @Test
  void usersSeeTheirOwnEventsUntilTheyAreMadeAuditors() {
    admin.run("CREATE TABLE hidden (n INT)", "CREATE VIEW v AS SELECT * FROM hidden");
    TestSession user = user("curious");
    admin.run("GRANT SELECT ON VIEW v TO curious");
    user.run("SELECT * FROM v");
    assertThatThrownBy(() -> user.run("DELETE FROM v")).isInstanceOf(TarnException.class);
    assertThatThrownBy(() -> user.run("SELECT * FROM table_readers('v', current_date())"))
        .hasMessageContaining("INSUFFICIENT_PERMISSIONS");
    String query =
        "SELECT user_name, action_name, replace(object_name, '%s.'), outcome FROM system.access.audit WHERE startswith(object_name, '%1$s.')"
            .formatted(schema);
    assertThat(user.lines(query))
        .containsExactly("curious|readTable|v|SUCCESS", "curious|modify|v|DENIED");
    assertThat(
            user.lines(
                "SELECT source_table_name FROM system.access.table_lineage WHERE source_table_catalog = 'main'"))
        .containsExactly("v");

    admin.run("GRANT SELECT ON TABLE system.access.audit TO curious");
    assertThat(user.lines(query))
        .contains("admin|createTable|hidden|SUCCESS", "curious|readTable|hidden|SUCCESS");

    nextDay();
    admin.run("DROP USER curious");
    TestSession namesake = user("curious");
    assertThat(namesake.lines(query)).isEmpty();
  }

  @Test
  void aTableBehindARowFilterIsNamedToAuditorsOnly() {
    admin.run(
        "CREATE TABLE t AS SELECT 1 AS n",
        "CREATE TABLE mapping AS SELECT 1 AS allowed",
        "CREATE FUNCTION f(n INT) RETURNS BOOLEAN RETURN n IN (SELECT allowed FROM mapping)",
        "ALTER TABLE t SET ROW FILTER f ON (n)");
    TestSession user = user("filtered");
    admin.run("GRANT SELECT ON TABLE t TO filtered");
    user.run("SELECT * FROM t");
    assertThat(events("user_name, object_name", "action_name = 'readTable'"))
        .containsExactly("filtered|t", "filtered|mapping");
    assertThat(
            user.lines("SELECT * FROM system.access.audit").toString()
                + user.lines("SELECT * FROM system.access.table_lineage"))
        .contains(schema + ".t")
        .doesNotContain("mapping");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "DELETE FROM %s",
        "UPDATE %s SET outcome = ''",
        "TRUNCATE TABLE %s",
        "DROP VIEW %s",
        "ALTER VIEW %s AS SELECT 1"
      })
  void notEvenTheAdministratorChangesTheLog(String statement) {
    String count =
        "SELECT count(*) FROM system.access.audit WHERE outcome = 'DENIED' AND object_name = 'system.access.audit'";
    long before = (Long) admin.value(count);
    assertThatThrownBy(() -> admin.run(statement.formatted("system.access.audit")))
        .hasMessageContaining("INSUFFICIENT_PERMISSIONS");
    assertThat(admin.value(count)).isEqualTo(before + 1);
  }

  @Test
  void tellsWhoCouldAndWhoDidReadOnADay() {
    admin.run(
        "CREATE TABLE t (n INT)",
        "CREATE GROUP team",
        "GRANT SELECT ON SCHEMA " + schema + " TO team");
    TestSession member = user("member");
    List.of("brief", "heir", "never").forEach(this::user);
    admin.run("ALTER GROUP team ADD USER member");
    String first = nextDay();
    member.run("SELECT * FROM t", "SELECT * FROM t");
    admin.run("GRANT SELECT ON TABLE t TO brief", "REVOKE SELECT ON TABLE t FROM brief");
    String second = nextDay();
    admin.run("DROP USER member");
    String third = nextDay();
    admin.run("ALTER TABLE t OWNER TO heir", "ALTER TABLE t RENAME TO u", "DROP TABLE u");
    String fourth = nextDay();

    String query = "SELECT user_name, could_read, did_read, reads FROM table_readers('%s', '%s')";
    assertThat(admin.lines(query.formatted("t", first)))
        .containsExactly("admin|true|false|0", "brief|true|false|0", "member|true|true|2");
    assertThat(admin.lines(query.formatted("u", second)))
        .containsExactly("admin|true|false|0", "member|true|false|0");
    assertThat(admin.lines(query.formatted("t", third)))
        .containsExactly("admin|true|false|0", "heir|true|false|0");
    assertThatThrownBy(() -> admin.run(query.formatted("u", fourth)))
        .hasMessageContaining("TABLE_OR_VIEW_NOT_FOUND");
    assertThatThrownBy(() -> admin.run(query.formatted("t", "2020-01-01")))
        .hasMessageContaining("covers the days");
  }

  @Test
  void lineageFollowsRowsFromSourcesToTargets() {
    admin.run(
        "CREATE TABLE a (n INT)",
        "INSERT INTO a VALUES (1)",
        "CREATE VIEW v AS SELECT * FROM a",
        "CREATE TABLE b AS SELECT * FROM v",
        "CREATE TABLE c SHALLOW CLONE b",
        "MERGE INTO c USING a ON a.n = c.n WHEN MATCHED THEN DELETE",
        "OPTIMIZE c",
        "SELECT * FROM c");
    assertThatThrownBy(() -> admin.run("INSERT INTO c SELECT n DIV (n - 1) FROM b"))
        .hasMessageContaining("DIVIDE_BY_ZERO");
    assertThat(
            admin.lines(
                "SELECT source_table_name, source_type, target_table_name, target_type, direct_access FROM system.access.table_lineage"
                    + " WHERE current_schema() IN (source_table_schema, target_table_schema)"))
        .containsExactly(
            "NULL|NULL|a|TABLE|true",
            "a|TABLE|v|VIEW|true",
            "v|VIEW|b|TABLE|true",
            "a|TABLE|b|TABLE|false",
            "b|TABLE|c|TABLE|true",
            "a|TABLE|c|TABLE|true",
            "c|TABLE|NULL|NULL|true");
  }

  @Test
  void aFilterOnTimeSkipsOtherDaysAndChangesNoAnswer() {
    admin.run("CREATE TABLE t (n INT)", "SET TIME ZONE 'Asia/Tokyo'");
    String day = nextDay();
    admin.run("INSERT INTO t VALUES (1)");
    nextDay();
    admin.run("INSERT INTO t SELECT n FROM t");
    for (String condition :
        List.of(
            "event_date = '%s'",
            "event_date <> '%s'",
            "event_time > '%s 18:00:00'",
            "event_time <= '%s 18:00:00'",
            "CAST(event_time AS DATE) = '%s'",
            "event_date < '%s' OR outcome = 'SUCCESS'")) {
      List<String> skipping =
          events("action_name, event_time", "(" + condition.formatted(day) + ")");
      admin.run("SET tarn.optimizer.fileSkipping = false");
      assertThat(skipping)
          .as(condition)
          .isNotEmpty()
          .isEqualTo(events("action_name, event_time", "(" + condition.formatted(day) + ")"));
      admin.run("SET tarn.optimizer.fileSkipping = true");
    }

    engine
        .lakehouse()
        .journal()
        .append(List.of(new JournalRecord("lineage", UUID.randomUUID(), NOW.get(), "damaged")));
    String count = "SELECT count(*) FROM system.access.table_lineage";
    assertThat(admin.lines(count + " WHERE target_table_name = 't' AND event_date = '" + day + "'"))
        .containsExactly("1");
    assertThatThrownBy(() -> admin.run(count)).hasMessageContaining("damaged");
    engine.lakehouse().journal().trim("lineage", JournalKind.END_OF_TIME, 0);
  }

  @Test
  void manyRowsReachTheExecutorAsFewDo() {
    StructType columns =
        StructType.of(
            new Field("s", Primitive.STRING),
            new Field("t", Primitive.TIMESTAMP),
            new Field("d", Primitive.DATE),
            new Field("b", Primitive.BOOLEAN),
            new Field("m", new MapType(Primitive.STRING, Primitive.STRING)),
            new Field("a", new ArrayType(Primitive.STRING)));
    String odd = "'\"\\\0é😀=, {}";
    List<List<Object>> samples =
        List.of(
            List.of(
                odd,
                NOW.get(),
                LocalDate.EPOCH,
                true,
                Map.of(odd, odd, "1", "null"),
                List.of(odd, "")),
            List.of("", Instant.EPOCH, LocalDate.EPOCH, false, Map.of(), List.of()),
            Collections.nCopies(6, null));
    List<List<Object>> rows = IntStream.range(0, 20_001).mapToObj(n -> samples.get(n % 3)).toList();
    try (OperationContext context = engine.lakehouse().begin("admin")) {
      SystemTable table = SystemTable.of(ObjectName.of("a", "b", "c"), columns, unused -> rows);
      assertThat(
              context
                  .execution()
                  .fetch(
                      SystemTableScan.query(
                          context, table, dev.tarn.model.predicates.Predicate.TRUE)))
          .isEqualTo(rows);
    }
  }

  private TestSession user(String name) {
    admin.run(
        "CREATE USER " + name,
        "GRANT USE CATALOG ON CATALOG main TO " + name,
        "GRANT USE SCHEMA ON SCHEMA " + schema + " TO " + name);
    Session session = engine.engine().openSession(name);
    session.use(admin.session().schema());
    return new TestSession(engine.engine(), session);
  }

  private static String nextDay() {
    return LocalDate.ofInstant(
            NOW.updateAndGet(now -> now.plus(Duration.ofDays(1))), ZoneOffset.UTC)
        .toString();
  }

  /** This test's events, with its schema's name left out. */
  private List<String> events(String columns, String condition) {
    return admin
        .lines(
            "SELECT %s FROM system.access.audit WHERE startswith(object_name || '.', '%s.') AND %s"
                .formatted(columns, schema, condition))
        .stream()
        .map(line -> line.replace("|" + schema + ".", "|").replaceFirst("^" + schema + "\\.", ""))
        .toList();
  }
}
