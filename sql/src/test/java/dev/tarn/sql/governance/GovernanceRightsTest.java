package dev.tarn.sql.governance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.operations.executor.Cancellation;
import dev.tarn.sql.engine.Prepared;
import dev.tarn.sql.engine.Result;
import dev.tarn.sql.testing.TestEngine;
import dev.tarn.sql.testing.TestSession;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Who may tag and write policies, and whom a policy reaches. */
class GovernanceRightsTest {
  @TempDir static Path folder;
  private static TestEngine engine;
  private TestSession admin;
  private TestSession ann;
  private String schema;

  @BeforeAll
  static void start() {
    engine = new TestEngine(folder);
    engine
        .session()
        .run("CREATE USER ann", "GRANT USE CATALOG, USE SCHEMA, SELECT ON CATALOG main TO ann");
  }

  @AfterAll
  static void stop() {
    engine.close();
  }

  @BeforeEach
  void createTable() {
    admin = engine.session();
    schema = admin.session().schema().toString();
    ann = engine.sessionAs("ann");
    ann.session().use(admin.session().schema());
    admin.run(
        "CREATE TABLE t TBLPROPERTIES ('delta.columnMapping.mode' = 'name') AS SELECT * FROM VALUES (1, 'a'), (2, 'b') v(id, name)",
        "CREATE FUNCTION first(id INT) RETURN id = 1");
  }

  @Test
  void takingAGovernedTagOffNeedsTheSameRightsAsPuttingItOn() {
    admin.run("CREATE GOVERNED TAG pii", "SET TAG ON COLUMN t.name pii");
    refused("SET TAG ON TABLE t free", "APPLY TAG");
    admin.run("ALTER TABLE t OWNER TO ann", "GRANT CREATE TABLE ON SCHEMA " + schema + " TO ann");
    ann.run("SET TAG ON TABLE t free");
    refused("SET TAG ON TABLE t pii", "ASSIGN");
    refused("UNSET TAG ON COLUMN t.name pii", "ASSIGN");
    refused("ALTER TABLE t DROP COLUMN name", "ASSIGN");
    refused("CREATE OR REPLACE TABLE t (id INT)", "ASSIGN");
    admin.run("GRANT ASSIGN ON GOVERNED TAG pii TO ann");
    ann.run("UNSET TAG ON COLUMN t.name pii", "SET TAG ON TABLE t pii");
    refused("ALTER GOVERNED TAG pii SET VALUES ('x')", "MANAGE");
    refused("DROP GOVERNED TAG pii", "MANAGE");
    refused("CREATE GOVERNED TAG hers", "CREATE GOVERNED TAG");
  }

  @Test
  void aPolicyFollowsGroupsAndInheritedTagsFromTheNextStatement() {
    admin.run(
        "CREATE GOVERNED TAG level VALUES ('high', 'low')",
        "CREATE GROUP staff",
        "CREATE GROUP interns",
        "ALTER GROUP staff ADD GROUP interns",
        "CREATE POLICY p ON SCHEMA "
            + schema
            + " ROW FILTER first TO staff FOR TABLES"
            + " WHEN has_tag_value('level', 'high') MATCH COLUMNS has_tag('level') id USING COLUMNS (id)",
        "SET TAG ON COLUMN t.id level = low",
        "SET TAG ON SCHEMA " + schema + " level = high");
    Prepared count = ann.session().prepare("SELECT count(*) FROM t");
    assertThat(value(count)).isEqualTo(2L);
    admin.run("ALTER GROUP interns ADD USER ann");
    assertThat(value(count)).isEqualTo(1L);
    assertThat(
            ann.lines(
                "SELECT is_member('Staff'), is_account_group_member(g) FROM VALUES ('interns'), ('x') v(g)"))
        .containsExactly("true|true", "true|false");
    admin.run("SET TAG ON TABLE t level = low");
    assertThat(value(count)).isEqualTo(2L);
  }

  @Test
  void anOwnerCannotMoveATableOutOfARetentionPolicy() {
    admin.run(
        "CREATE GOVERNED TAG aged_by",
        "CREATE POLICY p ON SCHEMA "
            + schema
            + " DELETE ROWS 9 DAYS AFTER d FOR TABLES MATCH COLUMNS has_tag('aged_by') AS d",
        "ALTER TABLE t OWNER TO ann",
        "GRANT CREATE TABLE ON CATALOG main TO ann");
    refused("ALTER TABLE t RENAME TO main.default.kept_for_ever", "MANAGE");
    admin.run(
        "ALTER TABLE t RENAME TO main.default.kept_for_ever",
        "REVOKE CREATE TABLE ON CATALOG main FROM ann");
  }

  @Test
  void anOwnerCannotSlipOutOfAPolicy() {
    admin.run(
        "CREATE FUNCTION nothing() RETURN false",
        "CREATE POLICY p ON SCHEMA " + schema + " ROW FILTER nothing TO ann FOR TABLES",
        "ALTER TABLE t OWNER TO ann",
        "GRANT CREATE TABLE ON CATALOG main TO ann");
    refused("DROP POLICY p ON SCHEMA " + schema, "MANAGE");
    refused("ALTER TABLE t RENAME TO main.default.freed", "MANAGE");
    refused("ALTER TABLE t SET ROW FILTER first ON (id)", "EXECUTE");
    for (String probe :
        List.of("ADD CONSTRAINT probe CHECK (id < 2)", "ALTER COLUMN name SET NOT NULL")) {
      assertThatThrownBy(() -> ann.run("ALTER TABLE t " + probe))
          .hasMessageContaining("ROW_COLUMN_ACCESS_NOT_SUPPORTED");
    }
    ann.run("ALTER TABLE t RENAME TO u");
    assertThat(ann.lines("SELECT * FROM u")).isEmpty();
    assertThat(ann.lines("SELECT `Policy Name`, Applies FROM (SHOW EFFECTIVE POLICIES ON TABLE u)"))
        .containsExactly("p|true");
    admin.run("ALTER TABLE u RENAME TO main.default.freed");
    assertThat(ann.lines("SELECT * FROM main.default.freed")).hasSize(2);
  }

  @Test
  void aGuardReadsAsItsFunctionsOwner() {
    admin.run(
        "CREATE CATALOG closed",
        "CREATE SCHEMA closed.s",
        "CREATE TABLE closed.s.allowed AS SELECT 'ann' AS who, 2 AS allowed_id",
        "CREATE FUNCTION closed.s.listed(id INT) RETURN id IN (SELECT allowed_id FROM closed.s.allowed WHERE who = current_user())",
        "ALTER TABLE t SET ROW FILTER closed.s.listed ON (id)");
    assertThat(ann.lines("SELECT * FROM t")).containsExactly("2|b");
    assertThat(ann.value("EXPLAIN SELECT * FROM t").toString()).doesNotContain("allowed");
    refused("SELECT * FROM closed.s.allowed", "USE CATALOG");
  }

  @Test
  void changingWhatAMaskGoesByOrReplacingHiddenRowsNeedsManage() {
    admin.run(
        "CREATE FUNCTION only_first(name STRING, id INT) RETURN if(id = 1, name, '?')",
        "ALTER TABLE t ALTER COLUMN name SET MASK only_first USING COLUMNS (id)",
        "GRANT MODIFY ON TABLE t TO ann");
    refused("UPDATE t SET id = 1", "MANAGE");
    admin.run("UPDATE t SET id = 3 WHERE id = 1", "ALTER TABLE t SET ROW FILTER first ON (id)");
    refused("CREATE OR REPLACE TABLE t AS SELECT * FROM t", "MANAGE");
  }

  @Test
  void limitsAreKept() {
    String fifty =
        IntStream.range(0, 50).mapToObj(i -> "'k" + i + "'").collect(Collectors.joining(", "));
    admin.run("ALTER TABLE t SET TAGS (" + fifty + ")");
    assertThatThrownBy(() -> admin.run("SET TAG ON TABLE t more"))
        .hasMessageContaining("at most 50 tags");
    assertThatThrownBy(() -> admin.run("SET TAG ON TABLE t " + "k".repeat(257)))
        .hasMessageContaining("1 to 256");
    String policy =
        "CREATE POLICY p%d ON TABLE t ROW FILTER first TO ann FOR TABLES USING COLUMNS (1)";
    IntStream.range(0, 50).forEach(i -> admin.run(policy.formatted(i)));
    assertThatThrownBy(() -> admin.run(policy.formatted(50)))
        .hasMessageContaining("at most 50 policies");
    assertThat(admin.lines("SHOW POLICIES ON TABLE t")).hasSize(50);
  }

  private static Object value(Prepared query) {
    try (Result result = query.execute(List.of(), new Cancellation())) {
      return result.rows().next().get(0);
    }
  }

  private void refused(String sql, String privilege) {
    assertThatThrownBy(() -> ann.run(sql))
        .as(sql)
        .hasMessageContainingAll("INSUFFICIENT_PERMISSIONS", privilege);
  }
}
