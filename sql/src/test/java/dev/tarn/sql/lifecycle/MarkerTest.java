package dev.tarn.sql.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.model.metastore.Metastore;
import dev.tarn.model.metastore.Namespace;
import dev.tarn.operations.context.Lakehouse;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.executor.ExecutorSql;
import dev.tarn.sql.engine.Result;
import dev.tarn.storage.table.DeltaTables;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** After an expiry or an ERASE, a value is nowhere in what the server keeps. */
class MarkerTest extends LifecycleFixture {
  private static final String FEED =
      "TBLPROPERTIES ('delta.enableChangeDataFeed' = 'true', 'delta.checkpointInterval' = '3'";
  private static final String CLUSTERED =
      "CLUSTER BY (name) " + FEED + ", 'delta.targetFileSize' = '4kb')";
  private static final String PARTITIONED = "PARTITIONED BY (name) " + FEED + ")";

  private static final String[] JOURNALS = {
    "audit", "lineage", "table_scan", "filter_day", "maintenance_action"
  };

  /** It sorts last, so statistics hold it. */
  private String marker;

  @BeforeEach
  void newMarker() {
    marker = "zz" + UUID.randomUUID().toString().substring(0, 8);
  }

  private void fill(String layout) {
    int names = layout.equals(PARTITIONED) ? 2 : 500;
    sql.run(
        "CREATE TABLE people (id BIGINT, name STRING, note STRING, at TIMESTAMP) " + layout,
        "CREATE INDEX notes ON people (note)",
        "INSERT INTO people SELECT id, concat('n', id %% %d), md5(string(id)), %s FROM range(500)"
            .formatted(names, daysAgo(1)),
        "INSERT INTO people SELECT 1000 + id, '%s', '%s', %s FROM range(300)"
            .formatted(marker, marker, daysAgo(100)),
        "INSERT INTO people VALUES (2000, 'n1', '%s', %s), (2001, 'n1', 'kept', %s)"
            .formatted(marker, daysAgo(100), daysAgo(1)),
        "UPDATE people SET id = id + 1000000 WHERE note = '%s' AND id < 1005".formatted(marker),
        "OPTIMIZE people",
        "ANALYZE TABLE people COMPUTE STATISTICS FOR ALL COLUMNS",
        "CREATE TEMPORARY VIEW everyone AS SELECT * FROM people",
        "SELECT count(*) FROM everyone WHERE name = '%s'".formatted(marker),
        "ALTER TABLE people RENAME TO t");
    assertThatThrownBy(() -> sql.run("SELECT int(note) FROM t WHERE id = 2000"))
        .hasMessageContaining(marker);
    assertThat(traces())
        .contains("query history", "journal")
        .anyMatch(place -> place.endsWith(".json"))
        .anyMatch(place -> place.contains("_change_data"));
  }

  @ParameterizedTest
  @ValueSource(strings = {CLUSTERED, PARTITIONED})
  void eraseLeavesNoTrace(String layout) {
    fill(layout);
    assertThat(
            sql.table("ERASE FROM t WHERE note = '" + marker + "'")
                .lines(List.of("num_affected_rows", "status")))
        .containsExactly("301|REMOVED");
    assertThat(traces()).isEmpty();
    assertOthersRemain();
  }

  @ParameterizedTest
  @ValueSource(strings = {CLUSTERED, PARTITIONED})
  void aCompletedExpiryLeavesNoTrace(String layout) {
    fill(layout);
    sql.run("ALTER TABLE t DELETE ROWS 90 DAYS AFTER at");
    run();
    pass(Duration.ofDays(6));
    // Checkpoints from within the retention repeat the removals of files.
    handle("t").table().checkpoint();
    run();
    assertThat(traces()).anyMatch(place -> place.endsWith(".parquet"));
    pass(Duration.ofDays(1));
    run();
    assertThat(traces()).isEmpty();
    assertOthersRemain();
  }

  @Test
  void eraseReachesRowsThatWereDeletedBeforeAndWaitsForAReader() {
    sql.run(
        "CREATE TABLE t (id INT, name STRING)",
        "INSERT INTO t VALUES (1, 'a'), (2, '" + marker + "')",
        "DELETE FROM t WHERE name = '" + marker + "'");
    try (Result reading = sql.session().execute("SELECT id FROM t")) {
      assertThat(
              sql.table("ERASE FROM t WHERE name = '" + marker + "'")
                  .lines(List.of("num_affected_rows", "status")))
          .containsExactly("0|PURGED");
      assertThat(reading.rows().remaining()).hasSize(1);
    }
    backgroundRound();
    assertThat(traces()).isEmpty();
  }

  @Test
  void anExpiryTakesRowsThatWereDeletedBeforeTheirTime() {
    sql.run(
        "CREATE TABLE t (name STRING, at TIMESTAMP) DELETE ROWS 90 DAYS AFTER at",
        "INSERT INTO t SELECT string(id), %s FROM range(100) UNION ALL SELECT '%s', %s"
            .formatted(daysAgo(1), marker, daysAgo(100)),
        "DELETE FROM t WHERE name = '" + marker + "'");
    run();
    pass(Duration.ofDays(7));
    run();
    assertThat(traces()).isEmpty();
    assertThat(sql.lines("SELECT count(*) FROM t")).containsExactly("100");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theArchiveIsReachedToo(boolean erase) {
    sql.run(
        "CREATE TABLE t (name STRING, at TIMESTAMP) ARCHIVE ROWS 10 DAYS AFTER at",
        "INSERT INTO t VALUES ('hot', %s), ('cold', %s), ('%s', %s)"
            .formatted(daysAgo(1), daysAgo(50), marker, daysAgo(100)));
    run();
    assertThat(traces()).anyMatch(place -> place.contains("archive"));
    assertThat(view("t", "hot_bytes > 0, archive_bytes > 0")).isEqualTo("true|true");
    if (erase) {
      sql.run("ERASE FROM t WHERE name = '" + marker + "'");
    } else {
      sql.run("ALTER TABLE t DELETE ROWS 90 DAYS AFTER at");
      run();
      pass(Duration.ofDays(7));
      run();
    }
    assertThat(traces()).isEmpty();
    assertThat(sql.lines("SELECT name FROM t ORDER BY name")).containsExactly("cold", "hot");
  }

  @Test
  void eraseUnderAFilterSparesHiddenRowsAndSaysSo() {
    sql.run(
        "CREATE TABLE t AS SELECT id FROM range(4)",
        "CREATE FUNCTION even(id BIGINT) RETURNS BOOLEAN RETURN id % 2 = 0",
        "ALTER TABLE t SET ROW FILTER even ON (id)");
    assertThat((String) sql.value("ERASE FROM t WHERE id < 2")).contains("hidden rows stay");
    sql.run("ALTER TABLE t DROP ROW FILTER");
    assertThat(ids("t")).containsExactly("1", "2", "3");
  }

  @Test
  void theViewNamesTheClonesThatStillHoldIt() {
    String erase = "ERASE FROM %s WHERE name = '" + marker + "'";
    sql.run(
        "CREATE TABLE t (id INT, name STRING)",
        "INSERT INTO t VALUES (1, 'a'), (2, '" + marker + "')",
        "CREATE TABLE thin SHALLOW CLONE t",
        "CREATE TABLE thick DEEP CLONE t");
    assertThat(sql.table(erase.formatted("t")).lines(List.of("status")))
        .containsExactly("HELD_BY_CLONE");
    sql.run("CREATE TABLE later DEEP CLONE t");
    assertThat(view("t", "clones_holding_rows")).contains("thin", "thick").doesNotContain("later");
    assertThat(sql.lines("SELECT name FROM thin WHERE id = 2")).containsExactly(marker);

    sql.run(erase.formatted("thick"));
    assertThat(view("t", "clones_holding_rows")).isEqualTo("clone " + schema() + ".thin");
    sql.run(erase.formatted("thin"));
    run();
    assertThat(view("t", "clones_holding_rows")).isEqualTo("NULL");
    assertThat(traces()).isEmpty();
  }

  private void assertOthersRemain() {
    assertThat(sql.lines("SELECT count(*), count_if(note = 'kept') FROM t"))
        .containsExactly("501|1");
    try (DeltaTables restarted = new DeltaTables(engine.lakehouse().clock())) {
      assertThat(
              restarted.open(handle("t").location()).latest().files().stream()
                  .mapToLong(file -> file.liveRows().orElseThrow())
                  .sum())
          .isEqualTo(501);
    }
  }

  /** Where the marker is. Parquet is compressed, so those files are decoded too. */
  private List<String> traces() {
    Lakehouse lakehouse = engine.lakehouse();
    Metastore store = lakehouse.metastore();
    List<String> places = new ArrayList<>();
    try (Stream<Path> files = Files.walk(root);
        OperationContext context = lakehouse.begin("admin")) {
      for (Path file : files.filter(path -> !path.toString().endsWith(".tmp")).toList()) {
        String parquet =
            "SELECT count(*) FROM read_parquet(%s) r WHERE contains(CAST(r AS VARCHAR), '%s')";
        if (file.toString().contains(marker)
            || (Files.isRegularFile(file)
                && Files.readString(file, StandardCharsets.ISO_8859_1).contains(marker))
            || (file.toString().endsWith(".parquet")
                && context
                        .execution()
                        .fetchLong(parquet.formatted(ExecutorSql.string(file.toString()), marker))
                    > 0)) {
          places.add(root.relativize(file).toString());
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Map.of(
            "query history", store.newestQueries(Integer.MAX_VALUE),
            "attachments",
                store.all(Namespace.RELATION).stream()
                    .map(table -> store.attachmentsOf(table.id()))
                    .toList(),
            "journal",
                Stream.of(JOURNALS)
                    .map(kind -> lakehouse.journal().newest(kind, null, Integer.MAX_VALUE))
                    .toList())
        .forEach(
            (place, records) -> {
              if (records.toString().contains(marker)) {
                places.add(place);
              }
            });
    return places;
  }
}
