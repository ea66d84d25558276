package dev.tarn.operations.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.model.types.ArrayType;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.MapType;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.context.TestLakehouse;
import dev.tarn.operations.executor.Query;
import dev.tarn.storage.actions.DataFile;
import dev.tarn.storage.schema.ColumnMapping;
import dev.tarn.storage.schema.SchemaFields;
import dev.tarn.storage.schema.TableMetadata;
import dev.tarn.storage.table.CommitDescription;
import dev.tarn.storage.table.DeltaTable;
import dev.tarn.storage.table.Snapshot;
import dev.tarn.storage.vectors.DeletedRows;
import java.net.URI;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableScanSqlTest {
  private static final Field ID = new Field("id", Primitive.LONG);
  private static final CommitDescription CHANGE = CommitDescription.of("TEST", Access.ADMIN);
  @TempDir static Path folder;
  private static TestLakehouse house;
  private final OperationContext context = house.begin();

  @BeforeAll
  static void start() {
    house = new TestLakehouse(folder.resolve("a [b]* ?'p=1%"));
  }

  @AfterAll
  static void stop() {
    house.close();
  }

  @AfterEach
  void end() {
    context.close();
  }

  @Test
  void noFilesGiveNoRows() {
    assertThat(house.rows(create(ID).latest())).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"none", "name", "id"})
  void whatOlderFilesLackIsNullAndNarrowerTypesAreWidened(String mapping) {
    StructType inner = StructType.of(new Field("f1", Primitive.INT));
    StructType schema =
        StructType.of(
            new Field("s", inner),
            new Field("a", new ArrayType(inner)),
            new Field("m", new MapType(Primitive.STRING, inner)));
    DeltaTable table =
        house.createTable(TableMetadata.of(schema).withProperty(ColumnMapping.MODE, mapping));
    house.append(
        table,
        List.of(
            List.of(List.of(1), List.of(List.of(2)), Map.of("k", List.of(3))),
            Arrays.asList(null, null, null)));
    table.alter(
        transaction -> {
          StructType wider =
              SchemaFields.transform(transaction.metadata().schema(), TableScanSqlTest::grown);
          List<Field> columns = new ArrayList<>(wider.fields());
          columns.add(new Field("file_row_number", Primitive.DATE));
          transaction.updateMetadata(transaction.metadata().withSchema(new StructType(columns)));
          return transaction.commit(CHANGE);
        });
    assertThat(house.rows(table.latest()))
        .map(KernelReader::text)
        .containsExactly(
            "[[null, 1.0], [[null, 2.0]], [k=[null, 3.0]], null]", "[null, null, null, null]");
  }

  private static Field grown(Field field) {
    UnaryOperator<DataType> grow =
        type ->
            StructType.of(
                new Field("f0 \"new\"", Primitive.STRING),
                ((StructType) type).field(0).withType(Primitive.DOUBLE));
    if (field.type() instanceof ArrayType array) {
      return field.withType(new ArrayType(grow.apply(array.element())));
    }
    if (field.type() instanceof MapType map) {
      return field.withType(new MapType(map.key(), grow.apply(map.value())));
    }
    return field.type().isNested() ? field.withType(grow.apply(field.type())) : field;
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void deletedRowsAreGoneAndNeverReachAnExpression(boolean columnAdded) {
    DeltaTable table = create(ID);
    for (int start = 0; start < 9000; start += 3000) {
      house.append(table, "SELECT range AS c0 FROM range(%d, %d)".formatted(start, start + 3000));
    }
    latest(table, columnAdded);
    Snapshot snapshot =
        table.alter(
            transaction -> {
              transaction.deleteRows(transaction.snapshot().files().get(0), DeletedRows.of(0, 7));
              transaction.deleteRows(
                  transaction.snapshot().files().get(2), DeletedRows.of(8, 2999));
              return transaction.commit(CHANGE);
            });
    String scan = TableScanSql.of(context, snapshot, snapshot.files()).sql();
    assertThat(
            context
                .execution()
                .fetch(
                    new Query(
                        "SELECT range FROM range(9000) EXCEPT SELECT c0 FROM ("
                            + scan
                            + ") ORDER BY 1",
                        StructType.of(ID))))
        .containsExactly(List.of(0L), List.of(7L), List.of(6008L), List.of(8999L));
    assertThat(count(scan, "9000 // c0 >= 1")).isEqualTo(8996);
    assertThat(count(scan, "c0 > 6000")).isEqualTo(2997);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void rowGroupPruningKeepsNaN(boolean columnAdded) {
    DeltaTable table = create(new Field("d", Primitive.DOUBLE));
    house.append(table, "SELECT unnest([4, 'nan'::DOUBLE, 6]) AS c0");
    Snapshot snapshot = latest(table, columnAdded);
    String scan = TableScanSql.of(context, snapshot, snapshot.files()).sql();
    assertThat(
            Stream.of(
                "c0 > 50",
                "c0 = 'nan'::DOUBLE",
                "c0 IN ('nan'::DOUBLE, 70)",
                "c0 <> 4 AND c0 <> 6",
                "c0 IN (SELECT 'nan'::DOUBLE FROM range(1))"))
        .allSatisfy(condition -> assertThat(count(scan, condition)).as(condition).isOne());
    for (String sql :
        List.of("SELECT max(c0) FROM (%s)", "SELECT c0 FROM (%s) ORDER BY c0 DESC LIMIT 1")) {
      assertThat(
              context
                  .execution()
                  .fetch(new Query(sql.formatted(scan), StructType.of(snapshot.schema().field(0)))))
          .containsExactly(List.of(Double.NaN));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void filtersAndProjectionsReachTheParquetReader(boolean columnAdded) {
    DeltaTable table = create(ID, new Field("unused", Primitive.LONG));
    house.append(table, "SELECT range c0, range c1 FROM range(9)");
    Snapshot snapshot = latest(table, columnAdded);
    String scan = TableScanSql.of(context, snapshot, snapshot.files()).sql();
    String plan = plan("SELECT c0 FROM (" + scan + ") WHERE c0 > 5");
    assertThat(plan)
        .contains("\"Filters\": \"(stored0 > 5)\"")
        .doesNotContain("stored1", "unused", "\"FILTER\"");
  }

  @ParameterizedTest
  @CsvSource({"false, 1", "true, 25000", "false, 25000"})
  void theSmallSideOfAJoinIsHashed(boolean columnAdded, int firstFileRows) {
    DeltaTable table = create(ID);
    house.append(table, "SELECT range c0 FROM range(%d)".formatted(firstFileRows));
    house.append(table, "SELECT range c0 FROM range(%d, 50000)".formatted(firstFileRows));
    Snapshot snapshot = latest(table, columnAdded);
    Query scan = TableScanSql.forJoin(context, snapshot, snapshot.files(), false);
    Query small =
        context
            .execution()
            .materialize(new Query("SELECT range c0 FROM range(50)", StructType.of(ID)));
    String join = "SELECT count(*) FROM (" + small.sql() + ") JOIN (" + scan.sql() + ") USING (c0)";
    assertThat(context.execution().fetchLong(join)).isEqualTo(50);
    // The side that is hashed comes second.
    assertThat(plan(join)).containsSubsequence("HASH_JOIN", "READ_PARQUET", "SEQ_SCAN");
  }

  private String plan(String sql) {
    StructType texts =
        StructType.of(new Field("key", Primitive.STRING), new Field("plan", Primitive.STRING));
    return context.execution().fetch(new Query("EXPLAIN (FORMAT json) " + sql, texts)).toString();
  }

  @Test
  void metadataDescribesEachRowsFileAndTheFilesCountAsRead() {
    DeltaTable table = create(ID);
    house.append(table, List.of(List.of(1L)));
    Snapshot snapshot = house.append(table, List.of(List.of(2L), List.of(3L)));
    DataFile file = snapshot.files().get(1);
    List<?> metadata =
        (List<?>)
            context
                .execution()
                .fetch(TableScanSql.withMetadata(context, snapshot, snapshot.files()))
                .get(2)
                .get(1);
    assertThat(Path.of(URI.create((String) metadata.get(0)))).isEqualTo(snapshot.locate(file));
    assertThat(metadata.subList(1, 5))
        .isEqualTo(
            List.of(file.path(), file.size(), Instant.ofEpochMilli(file.modificationTime()), 1L));
    assertThat(context.reads().readFiles()).isEqualTo(2);
    assertThat(context.reads().readBytes()).isEqualTo(snapshot.sizeInBytes());
  }

  /**
   * Files are read as they are if they have the table's columns, and otherwise through a schema.
   */
  private static Snapshot latest(DeltaTable table, boolean addColumn) {
    if (!addColumn) {
      return table.latest();
    }
    return table.alter(
        transaction -> {
          List<Field> columns = new ArrayList<>(transaction.metadata().schema().fields());
          columns.add(new Field("added", Primitive.INT));
          transaction.updateMetadata(transaction.metadata().withSchema(new StructType(columns)));
          return transaction.commit(CHANGE);
        });
  }

  private long count(String scan, String condition) {
    return context.execution().fetchLong("SELECT count(*) FROM (" + scan + ") WHERE " + condition);
  }

  private static DeltaTable create(Field... columns) {
    return house.createTable(TableMetadata.of(StructType.of(columns)));
  }
}
