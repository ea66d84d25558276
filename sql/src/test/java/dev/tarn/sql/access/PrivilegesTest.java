package dev.tarn.sql.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.names.SchemaName;
import dev.tarn.operations.catalogs.Browse;
import dev.tarn.operations.catalogs.Page;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.executor.Cancellation;
import dev.tarn.sql.engine.Prepared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrivilegesTest extends AccessFixture {
  @Test
  void readingNeedsUseOnBothParents() {
    run(admin, "GRANT SELECT ON t TO bob#");
    refused(bob, "SELECT * FROM c#.s.t", "USE CATALOG on the catalog `c#`");
    run(admin, "GRANT USE CATALOG ON CATALOG c# TO bob#");
    refused(bob, "SELECT * FROM c#.s.t", "USE SCHEMA on the schema `c#`.`s`");
    run(admin, "GRANT use_schema ON DATABASE s TO `BOB#`");
    gives(bob, "SELECT * FROM c#.s.t", "7");
  }

  @Test
  void grantsFlowDownToWhatIsMadeLater() {
    run(admin, "GRANT USE CATALOG, USE SCHEMA, SELECT ON CATALOG c# TO `account users`");
    run(admin, "CREATE SCHEMA later", "CREATE TABLE later.u AS SELECT 8 AS n");
    gives(bob, "SELECT * FROM c#.later.u", "8");
    refused(bob, "INSERT INTO c#.later.u VALUES (1)", "MODIFY");
  }

  @Test
  void aRevokeReachesAPreparedStatementAndATemporaryView() {
    run(admin, "GRANT SELECT ON TABLE t TO ann#");
    run(ann, "CREATE TEMPORARY VIEW mine AS SELECT * FROM t");
    Prepared prepared = ann.session().prepare("SELECT count(*) FROM t");
    prepared.execute(List.of(), new Cancellation()).close();
    run(admin, "REVOKE SELECT ON TABLE t FROM ann#");
    assertThatThrownBy(() -> prepared.execute(List.of(), new Cancellation()))
        .hasMessageContaining("INSUFFICIENT_PERMISSIONS");
    assertThatThrownBy(prepared::columns).hasMessageContaining("INSUFFICIENT_PERMISSIONS");
    refused(ann, "SELECT * FROM mine", "SELECT");
  }

  @Test
  void manageGivesNoDataAndAllPrivilegesGivesNoManage() {
    run(admin, "GRANT MANAGE ON t TO ann#", "GRANT ALL PRIVILEGES ON CATALOG c# TO bob#");
    refused(ann, "SELECT * FROM t", "SELECT");
    refused(ann, "DELETE FROM t", "MODIFY");
    refused(ann, "ALTER TABLE t ADD CONSTRAINT probe CHECK (n > 7)", "SELECT");
    run(ann, "GRANT SELECT ON t TO ann#");
    gives(ann, "SELECT * FROM t", "7");
    run(bob, "INSERT INTO c#.s.t VALUES (1)", "CREATE SCHEMA c#.bobs");
    refused(bob, "DROP TABLE c#.s.t", "MANAGE");
    refused(bob, "GRANT SELECT ON c#.s.t TO ann#", "MANAGE");
    run(
        admin,
        "GRANT SELECT ON CATALOG c# TO bob#",
        "REVOKE ALL PRIVILEGES ON CATALOG c# FROM bob#");
    gives(admin, "SHOW GRANTS bob# ON CATALOG c#");
  }

  @Test
  void aCreatorOwnsAndAContainersOwnerOnlyManages() {
    run(
        admin,
        "GRANT CREATE SCHEMA ON CATALOG c# TO ann#",
        "GRANT USE CATALOG ON CATALOG c# TO bob#");
    run(ann, "CREATE SCHEMA hers", "GRANT USE SCHEMA, CREATE TABLE ON SCHEMA hers TO bob#");
    gives(
        ann,
        "SELECT * FROM (SHOW SCHEMAS) WHERE databaseName <> 'information_schema'",
        "hers",
        "s");
    run(bob, "CREATE TABLE c#.hers.his AS SELECT 1 AS n", "UPDATE c#.hers.his SET n = 2");
    refused(ann, "SELECT * FROM hers.his", "SELECT");
    run(ann, "ALTER TABLE hers.his SET OWNER TO ann#");
    gives(ann, "SELECT * FROM hers.his", "2");
    refused(bob, "SELECT * FROM c#.hers.his", "SELECT");
    fails(ann, "ALTER TABLE hers.his OWNER TO nobody", "PRINCIPAL_DOES_NOT_EXIST");
  }

  @Test
  void listingsAndHintsShowOnlyWhatTheCallerMaySee() {
    run(
        admin,
        "CREATE VIEW salaries AS SELECT 1 AS n",
        "CREATE SCHEMA secrets",
        "GRANT SELECT ON t TO ann#");
    run(admin, "CREATE FUNCTION hidden() RETURN 1", "CREATE TABLE gone (n INT)", "DROP TABLE gone");
    gives(bob, "SHOW CATALOGS LIKE 'c#|main|system'", "system");
    gives(ann, "SHOW SCHEMAS LIKE 's*'", "s");
    gives(ann, "SHOW TABLES", "s|t|false");
    gives(ann, "SHOW USER FUNCTIONS");
    gives(ann, "SHOW TABLES DROPPED");
    fails(admin, "SELECT * FROM salarie", "Did you mean `salaries`");
    fails(ann, "SELECT * FROM salarie", "TABLE_OR_VIEW_NOT_FOUND", "Did you mean `t`");
    assertThat(fails(ann, "DROP TABLE secret.x", "NOT_FOUND")).doesNotContain("secrets");
    assertThat(fails(ann, "CREATE TABLE secret.x (n INT)", "NOT_FOUND")).doesNotContain("secrets");
    assertThat(fails(bob, "USE CATALOG c#x", "NOT_FOUND")).doesNotContain(own("`c#`"));
    gives(bob, "SHOW FUNCTIONS LIKE 'abs'", "abs");
    fails(bob, "SELECT lenght('a')", "UNRESOLVED_ROUTINE");
    assertThat(refused(bob, "SELECT * FROM c#.s.t", "USE CATALOG"))
        .isEqualTo(refused(bob, "SELECT * FROM c#.s.none", "USE CATALOG"))
        .isEqualTo(refused(bob, "SELECT * FROM c#.none.t", "USE CATALOG"));
  }

  @Test
  void aPageIsFilledFromWhatIsVisible() {
    for (int i = 10; i < 30; i++) {
      run(admin, "CREATE VIEW v" + i + " AS SELECT 1 AS n");
    }
    run(
        admin,
        "GRANT SELECT ON v11 TO ann#",
        "GRANT SELECT ON v22 TO ann#",
        "GRANT SELECT ON v29 TO ann#");
    try (OperationContext context = engine.lakehouse().begin(own("ann#"))) {
      SchemaName schema = ann.session().schema();
      assertThat(Browse.relations(context, schema, new Page("", 2)))
          .extracting(Entry::name)
          .containsExactly("v11", "v22");
      assertThat(Browse.relations(context, schema, new Page("v22", 2)))
          .extracting(Entry::name)
          .containsExactly("v29");
    }
  }

  @Test
  void browseShowsDefinitionsWithoutUseAndNoRows() {
    run(admin, "GRANT BROWSE ON CATALOG c# TO bob#");
    gives(bob, "SHOW TABLES IN c#.s", "s|t|false");
    gives(bob, "DESCRIBE c#.s.t", "n|int|NULL");
    refused(bob, "SELECT count(*) FROM c#.s.t", "USE CATALOG");
    refused(bob, "DESCRIBE HISTORY c#.s.t", "USE CATALOG");
  }

  @Test
  void showGrantsHasInheritedOnesAndShowsOthersOnlyToManagers() {
    run(
        admin,
        "GRANT SELECT, CREATE TABLE ON SCHEMA s TO bob#",
        "GRANT MODIFY, APPLY TAG ON t TO ann#");
    assertThat(admin.table("SHOW GRANTS ON t").columns())
        .containsExactly("principal", "actionType", "objectType", "objectKey");
    String[] hers = {"ann#|MODIFY|TABLE|c#.s.t", "ann#|APPLY TAG|TABLE|c#.s.t"};
    gives(admin, "SHOW GRANTS ON TABLE t", hers[0], hers[1], "bob#|SELECT|SCHEMA|c#.s");
    gives(admin, "SHOW GRANTS ann# ON TABLE t", hers);
    gives(ann, "SHOW GRANTS ON TABLE t", hers);
    refused(ann, "SHOW GRANTS bob# ON TABLE t", "MANAGE");
  }

  @Test
  void aBadGrantChangesNothing() {
    fails(admin, "GRANT SELECT ON t TO ann#, nobody", "PRINCIPAL_DOES_NOT_EXIST", "`nobody`");
    fails(admin, "GRANT SELECT, USE CATALOG ON t TO ann#", "NOT_APPLICABLE", "USE CATALOG");
    fails(admin, "GRANT SELECT, FLY ON t TO ann#", "INVALID_PRIVILEGE", "FLY");
    fails(admin, "GRANT MODIFY ON CATALOG system TO ann#", "NOT_APPLICABLE");
    fails(admin, "GRANT SELECT ON none TO ann#", "TABLE_OR_VIEW_NOT_FOUND");
    fails(admin, "ALTER CATALOG system OWNER TO ann#", "read-only");
    gives(admin, "SHOW GRANTS ON t");
  }

  @Test
  void grantsFollowTheTableAndNotItsName() {
    run(admin, "GRANT SELECT ON t TO ann#", "ALTER TABLE t RENAME TO u", "CREATE TABLE t (n INT)");
    gives(ann, "SELECT * FROM u", "7");
    refused(ann, "SELECT * FROM t", "SELECT");
    run(admin, "CREATE OR REPLACE TABLE u AS SELECT 8 AS n", "DROP TABLE u", "UNDROP TABLE u");
    gives(ann, "SELECT * FROM u", "8");
    run(admin, "DROP TABLE u", "CREATE TABLE u (n INT)");
    refused(ann, "SELECT * FROM u", "SELECT");
  }

  @Test
  void readFilesDoesNotOpenATableOfTheCatalog(@TempDir Path folder) throws IOException {
    run(
        admin,
        "CREATE EXTERNAL LOCATION l# URL '" + folder + "'",
        "GRANT READ FILES, WRITE FILES ON EXTERNAL LOCATION l# TO ann#");
    run(admin, "CREATE TABLE x LOCATION '" + folder + "/x' AS SELECT 9 AS n");
    Path file;
    try (Stream<Path> files = Files.list(folder.resolve("x"))) {
      file = files.filter(it -> it.toString().endsWith(".parquet")).findAny().orElseThrow();
    }
    Files.createSymbolicLink(
        Files.createDirectory(folder.resolve("in")).resolve("a.parquet"), file);
    refused(ann, "SELECT * FROM delta.`" + folder + "/x`", "SELECT");
    refused(ann, "DELETE FROM delta.`" + folder + "/x`", "MODIFY");
    refused(ann, "SELECT * FROM read_files('" + file + "')", "SELECT");
    refused(ann, "SELECT * FROM read_files('" + folder + "/in')", "SELECT");
    fails(ann, "SELECT * FROM read_files('" + folder + "/x*', format => 'parquet')");
    assertThat(refused(bob, "SELECT * FROM delta.`" + folder + "/x`", "READ FILES"))
        .doesNotContain("`x`");
    run(
        admin,
        "GRANT CREATE TABLE ON SCHEMA s TO ann#",
        "GRANT CREATE EXTERNAL TABLE ON EXTERNAL LOCATION l# TO ann#");
    for (String place : List.of("", "/x", "/x/inside")) {
      assertThat(
              fails(
                  ann,
                  "CREATE TABLE y (n INT) LOCATION '" + folder + place + "'",
                  "LOCATION_OVERLAP"))
          .doesNotContain("`x`");
    }
    run(
        admin,
        "REVOKE ALL PRIVILEGES ON EXTERNAL LOCATION l# FROM ann#",
        "GRANT SELECT ON x TO ann#");
    gives(ann, "SELECT * FROM x", "9");
    gives(ann, "SELECT * FROM delta.`" + folder + "/x`", "9");
    gives(ann, "SHOW EXTERNAL LOCATIONS");
  }
}
