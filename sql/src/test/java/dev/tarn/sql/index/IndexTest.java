package dev.tarn.sql.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.model.types.Field;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.model.types.TypedValue;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.executor.ExecutorSql;
import dev.tarn.operations.history.Vacuum;
import dev.tarn.operations.tables.TableLookup;
import dev.tarn.operations.write.RowWriter;
import dev.tarn.sql.testing.TestEngine;
import dev.tarn.sql.testing.TestSession;
import dev.tarn.storage.actions.DataFile;
import dev.tarn.storage.schema.SchemaFields;
import dev.tarn.storage.schema.TableMetadata;
import dev.tarn.storage.table.CommitDescription;
import dev.tarn.storage.table.DeltaTable;
import dev.tarn.storage.table.Snapshot;
import dev.tarn.storage.table.Transaction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which files lookups open as a table is written to, redefined and damaged. */
class IndexTest {
  private static final String NO_GUARD = "SET " + Vacuum.GUARD + " = false";

  private static TestEngine engine;
  private static Path lake;
  private TestSession sql;

  @BeforeAll
  static void start(@TempDir Path data, @TempDir Path external) {
    engine = new TestEngine(data);
    lake = external;
    engine.session().run("CREATE EXTERNAL LOCATION lake URL '" + lake + "'");
  }

  @AfterAll
  static void stop() {
    engine.close();
  }

  /** Four files whose ranges of k overlap: file f holds f, f + 10, … f + 990. */
  @BeforeEach
  void load() {
    sql = engine.session();
    sql.run(
        "CREATE TABLE t (k INT, f INT, s STRUCT<x: STRING>) TBLPROPERTIES ('delta.columnMapping.mode' = 'name', 'delta.enableTypeWidening' = true)");
    append(0);
    append(1);
    sql.run("CREATE INDEX by_k ON t (k)", "CREATE INDEX by_x ON t (s.x)");
    append(2);
    append(3);
  }

  private void append(int file) {
    sql.run(
        "INSERT INTO t SELECT id * 10 + %1$d AS k, %1$d, named_struct('x', concat('v', k)) FROM range(100)"
            .formatted(file));
  }

  private void assertLookup(String from, int rows, int files) {
    assertThat(sql.rows("SELECT * FROM " + from)).as(from).hasSize(rows);
    assertThat(sql.lastWork().readFiles()).as(from).isEqualTo(files);
  }

  private DeltaTable table() {
    try (OperationContext context = engine.lakehouse().begin("admin")) {
      return TableLookup.byName(context, sql.session().schema().child("t"), Privilege.SELECT)
          .table();
    }
  }

  private List<Path> filters() throws IOException {
    try (Stream<Path> files = Files.walk(table().location().resolve("_tarn/indexes"))) {
      return files.filter(Files::isRegularFile).toList();
    }
  }

  private void assertAllIndexed() {
    assertThat(sql.lines("SELECT DISTINCT total_files - indexed_files FROM (SHOW INDEXES FROM t)"))
        .containsExactly("0");
  }

  @Test
  void equalitiesOpenOnlyTheirFiles() {
    assertLookup("t WHERE k = 501", 1, 1);
    assertLookup("t WHERE k = 505", 0, 0);
    assertLookup("t WHERE '502' = k", 1, 1);
    assertLookup("t WHERE k <=> 503", 1, 1);
    assertLookup("t WHERE k IN (501, 611, 502, 507, NULL)", 3, 2);
    assertLookup("t WHERE s.x = 'v501'", 1, 1);
    assertLookup("t WHERE k = 501 AND s.x = 'v502'", 0, 0);
    assertLookup("t WHERE k = 501 OR s.x = 'v502' OR f > 2", 102, 3);
    assertLookup("t WHERE NOT (k <> 501 AND f <> 0)", 101, 2);
    assertLookup("t WHERE k <> 501", 399, 4);
    assertLookup("t WHERE k NOT IN (501, 505)", 399, 4);
    assertLookup("t WHERE k = 501L", 1, 1);
    assertLookup("t WHERE k = 501.00", 1, 1);
    assertLookup("t WHERE k IN (501D, 502.5D)", 1, 1);
    assertLookup("t WHERE k = 501 OR k % 10 = 2", 101, 4);
    assertThat(sql.lines("SELECT f FROM t WHERE k = ?", TypedValue.of(502))).containsExactly("2");
    assertThat(sql.lastWork().readFiles()).isEqualTo(1);
  }

  @Test
  void explainNamesTheIndexUnlessItIsOff() {
    String explain = "EXPLAIN SELECT * FROM t WHERE k = 501";
    assertThat((String) sql.value(explain))
        .containsPattern("skipped 3 files \\(\\d+ bytes\\) by index by_k on k");
    assertThat((String) sql.value("EXPLAIN SELECT * FROM t WHERE k > 501"))
        .doesNotContain("by index");
    sql.run("SET tarn.optimizer.indexes = false");
    assertThat((String) sql.value(explain)).doesNotContain("by index");
    assertLookup("t WHERE k = 501", 1, 4);
  }

  @Test
  void joinsAndChangesLookUpTheirKeys() {
    assertLookup("t JOIN (VALUES (501), (711), (505)) w(k) USING (k)", 2, 1);
    assertLookup("t WHERE k IN (SELECT * FROM VALUES (501), (712))", 2, 2);
    for (String change :
        List.of(
            "DELETE FROM t WHERE k = 500",
            "UPDATE t SET k = 505 WHERE s.x = 'v501'",
            "MERGE INTO t USING (VALUES (502), (507)) w(k) ON t.k = w.k WHEN MATCHED THEN UPDATE SET k = 506 WHEN NOT MATCHED THEN INSERT (k) VALUES (w.k)")) {
      sql.run(change);
      assertThat(sql.lastWork().readFiles()).as(change).isEqualTo(1);
      assertAllIndexed();
    }
    assertThat(sql.lines("SELECT k FROM t WHERE k IN (500, 501, 502, 505, 506, 507) ORDER BY k"))
        .containsExactly("505", "506", "507");
  }

  @Test
  void everyWriteKeepsTheIndexUp() throws IOException {
    Path csv = Files.writeString(lake.resolve("more.csv"), "k,f\n7,7\n997,7\n");
    for (String write :
        List.of(
            "COPY INTO t FROM '" + csv + "' FILEFORMAT = CSV",
            "DELETE FROM t WHERE k = 10",
            "REORG TABLE t APPLY (PURGE)",
            "ALTER TABLE t SET TBLPROPERTIES ('delta.targetFileSize' = '16kb')",
            "ALTER TABLE t CLUSTER BY (f)",
            "OPTIMIZE t",
            "INSERT INTO t SELECT id * 7919 % 100003 + 1000, id, NULL FROM range(20000)")) {
      sql.run(write);
      assertAllIndexed();
    }
    assertLookup("t WHERE k = 8919", 1, 1);
    sql.run("INSERT OVERWRITE t VALUES (1, 1, NULL), (3, 1, NULL)");
    assertLookup("t WHERE k = 2", 0, 0);
  }

  @Test
  void filtersHoldDeletedRowsForTimeTravelAndRestore() {
    long before = table().latest().version();
    sql.run("DELETE FROM t WHERE k = 501", "DROP INDEX by_k", "CREATE INDEX again ON t (k)");
    assertThat(table().latest().files()).anyMatch(file -> file.deletedRows() == 1);
    assertLookup("t VERSION AS OF " + before + " WHERE k = 501", 1, 1);
    sql.run("RESTORE t TO VERSION AS OF " + before);
    assertLookup("t WHERE k = 501", 1, 1);
  }

  @Test
  void filtersOutliveWideningOnlyWithinAFamily() {
    long narrow = table().latest().version();
    sql.run("ALTER TABLE t ALTER COLUMN k TYPE DECIMAL(20, 2)");
    assertLookup("t WHERE k = 501", 1, 1);
    sql.run("RESTORE t TO VERSION AS OF " + narrow, "ALTER TABLE t ALTER COLUMN k TYPE DOUBLE");
    assertLookup("t WHERE k = 501", 1, 4);
    sql.run("CREATE INDEX IF NOT EXISTS by_k ON t (k)");
    assertLookup("t WHERE k = 501", 1, 1);
  }

  @Test
  void anOutsideRenameNeverLendsFiltersToAnotherColumn() {
    renameOutside(Map.of("k", "f", "f", "k"));
    assertLookup("t WHERE k = 1", 100, 1);
    assertLookup("t WHERE k IN (0, 1, 2, 3)", 400, 4);
    renameOutside(Map.of("k", "z"));
    assertThat(sql.lines("SELECT index_name, usable FROM (SHOW INDEXES FROM t)"))
        .containsExactly("by_k|false", "by_x|true");
    sql.run("INSERT INTO t VALUES (1, 1, NULL)", "OPTIMIZE t", "DROP INDEX by_k ON t");
    assertLookup("t WHERE z = 1", 101, 1);
  }

  private void renameOutside(Map<String, String> names) {
    table()
        .alter(
            transaction -> {
              TableMetadata old = transaction.metadata();
              transaction.updateMetadata(
                  old.withSchema(
                      SchemaFields.transform(
                          old.schema(),
                          field ->
                              field.withName(names.getOrDefault(field.name(), field.name())))));
              return transaction.commit(CommitDescription.of("RENAME COLUMN", "outsider"));
            });
  }

  @Test
  void aFileThatAnOutsideWriterReplacedIsRead() throws IOException {
    Snapshot snapshot = table().latest();
    DataFile first = snapshot.files().get(0);
    DataFile second = snapshot.files().get(1);
    Files.write(snapshot.locate(first), Files.readAllBytes(snapshot.locate(second)));
    DataFile replaced =
        DataFile.written(
            snapshot.location(), snapshot.locate(first), Map.of(), second.statistics());
    table()
        .alter(
            transaction -> {
              transaction.addExisting(List.of(replaced));
              return transaction.commit(CommitDescription.of("WRITE", "outsider"));
            });
    assertLookup("t WHERE k = 501", 2, 2);
  }

  @Test
  void damagedFiltersAreIgnoredAndThenMended() throws IOException {
    for (Path filter : filters()) {
      Files.write(filter, new byte[(int) Files.size(filter)]);
    }
    assertLookup("t WHERE k = 501", 1, 4);
    long version = table().latest().version();
    sql.run("CREATE INDEX IF NOT EXISTS by_k ON t (k)");
    assertLookup("t WHERE k = 501", 1, 1);
    assertLookup("t WHERE s.x = 'v501'", 1, 4);
    sql.run("OPTIMIZE t WHERE false");
    assertLookup("t WHERE s.x = 'v501'", 1, 1);
    assertThat(table().latest().version()).isEqualTo(version);
  }

  @Test
  void aWriteSucceedsWhereFiltersCannotBeStored() throws IOException {
    Path root = table().location().resolve("_tarn/indexes");
    table().deleter().deleteTree(root);
    Files.createFile(root);
    append(4);
    assertLookup("t WHERE k = 504", 1, 5);
    assertThatThrownBy(() -> sql.run("CREATE INDEX by_f ON t (f)"))
        .hasMessageContaining("IO_ERROR");
    assertThat(sql.rows("SHOW INDEXES FROM t")).hasSize(2);
  }

  @Test
  void anOpenWritesFiltersOutliveVacuumButNotTheWritesFailure() throws IOException {
    DeltaTable table = table();
    try (OperationContext context = engine.lakehouse().begin("admin");
        Transaction abandoned = table.begin(table.latest())) {
      new RowWriter(context, abandoned)
          .append(
              ExecutorSql.values(
                  StructType.of(new Field("k", Primitive.INT)), List.of(List.of(7))));
      sql.run(NO_GUARD, "VACUUM t RETAIN 0 HOURS");
      assertThat(filters()).hasSize(10);
    }
    assertThat(filters()).hasSize(8);
  }

  @Test
  void aWriteThatBeganBeforeTheIndexCommitsAndIsRead() {
    DeltaTable table = table();
    try (OperationContext context = engine.lakehouse().begin("admin");
        Transaction early = table.begin(table.latest())) {
      new RowWriter(context, early)
          .append(
              ExecutorSql.values(
                  StructType.of(new Field("f", Primitive.INT)), List.of(List.of(7), List.of(9))));
      sql.run("CREATE INDEX by_f ON t (f)");
      early.commit(CommitDescription.of("WRITE", "admin"));
    }
    assertLookup("t WHERE f = 7", 1, 1);
    assertLookup("t WHERE f = 8", 0, 1);
    sql.run("CREATE INDEX IF NOT EXISTS by_f ON t (f)");
    assertLookup("t WHERE f = 8", 0, 0);
  }

  @Test
  void clonesBuildFiltersOfTheirOwn() {
    for (String kind : List.of("SHALLOW", "DEEP")) {
      sql.run("CREATE TABLE %1$s_copy %1$s CLONE t".formatted(kind));
      assertLookup(kind + "_copy WHERE k = 501", 1, 4);
      sql.run(
          "CREATE INDEX IF NOT EXISTS by_k ON %s_copy (k)".formatted(kind),
          "VACUUM %s_copy".formatted(kind));
      assertLookup(kind + "_copy WHERE k = 501", 1, 1);
    }
  }

  @Test
  void filtersGoWithTheirFilesAndTheirIndex() throws IOException {
    long before = table().latest().version();
    sql.run("OPTIMIZE t", "VACUUM t", NO_GUARD, "VACUUM t RETAIN 0 HOURS DRY RUN");
    assertThat(filters()).hasSize(10);
    assertLookup("t VERSION AS OF " + before + " WHERE k = 501", 1, 1);
    sql.run("VACUUM t RETAIN 0 HOURS");
    assertThat(filters()).hasSize(2);
    sql.run("DROP INDEX by_x ON t");
    assertThat(filters()).hasSize(1);
    assertLookup("t WHERE k = 505", 0, 0);
    sql.run("CREATE OR REPLACE TABLE t (k INT)", "VACUUM t");
    assertThat(filters()).isEmpty();
  }
}
