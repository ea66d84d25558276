package dev.tarn.operations.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.predicates.ColumnRange;
import dev.tarn.model.predicates.Predicate;
import dev.tarn.model.predicates.Term;
import dev.tarn.model.types.ArrayType;
import dev.tarn.model.types.DecimalType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.MapType;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.model.types.TypedValue;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.context.TestLakehouse;
import dev.tarn.operations.executor.FileSql;
import dev.tarn.operations.executor.Query;
import dev.tarn.operations.scan.KernelReader;
import dev.tarn.operations.scan.TableScanSql;
import dev.tarn.policies.layout.TargetFileSize;
import dev.tarn.storage.actions.DataFile;
import dev.tarn.storage.schema.ColumnMapping;
import dev.tarn.storage.schema.TableMetadata;
import dev.tarn.storage.statistics.FileStatistics;
import dev.tarn.storage.table.DeltaTable;
import dev.tarn.storage.table.Snapshot;
import dev.tarn.storage.table.Transaction;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DataFileWriterTest {
  private static final Field ID = new Field("id", Primitive.LONG);
  private static final List<TypedValue> VALUES =
      List.of(
          new TypedValue(Primitive.BOOLEAN, false),
          new TypedValue(Primitive.BYTE, (byte) -7),
          new TypedValue(Primitive.SHORT, (short) 300),
          new TypedValue(Primitive.INT, Integer.MIN_VALUE),
          new TypedValue(Primitive.LONG, Long.MAX_VALUE),
          new TypedValue(Primitive.FLOAT, 0.1f),
          new TypedValue(Primitive.DOUBLE, 1.0000000000000002e-300),
          new TypedValue(new DecimalType(38, 2), new BigDecimal("12345678901234567890.01")),
          new TypedValue(new DecimalType(3, 3), new BigDecimal("-0.120")),
          new TypedValue(Primitive.STRING, "none/a=b 5% 日本"),
          new TypedValue(Primitive.DATE, LocalDate.of(1969, 12, 31)),
          new TypedValue(Primitive.TIMESTAMP, Instant.parse("2031-05-05T09:00:00.250700Z")),
          new TypedValue(
              Primitive.TIMESTAMP_NTZ, LocalDateTime.parse("2031-03-09T02:30:00.000001")));

  @TempDir static Path folder;
  private static TestLakehouse house;

  @BeforeAll
  static void start() {
    house = new TestLakehouse(folder);
  }

  @AfterAll
  static void stop() {
    house.close();
  }

  @ParameterizedTest
  @CsvSource({"none, false", "name, true", "id, false", "none, true"})
  void kernelAndTheStatisticsAgreeWithWhatWasWritten(String mapping, boolean partitioned)
      throws IOException {
    StructType inner =
        StructType.of(new Field("f1", Primitive.INT), new Field("we.ird\"", Primitive.BINARY));
    List<Field> fields = new ArrayList<>();
    VALUES.forEach(
        value -> fields.add(new Field("c" + (VALUES.size() - fields.size()), value.type())));
    List<String> flat = new StructType(fields).names();
    fields.addAll(
        List.of(
            new Field("s", inner),
            new Field("a", new ArrayType(inner)),
            new Field("m", new MapType(inner, new ArrayType(inner)))));
    List<Object> struct = List.of(5, new byte[] {-1});
    List<Object> full = new ArrayList<>(VALUES.stream().map(TypedValue::value).toList());
    full.addAll(List.of(struct, Arrays.asList(struct, null), Map.of(struct, List.of(struct))));
    List<List<Object>> rows = List.of(full, Collections.nCopies(full.size(), null));
    TableMetadata metadata =
        TableMetadata.of(new StructType(fields))
            .withProperty(ColumnMapping.MODE, mapping)
            .withPartitionColumns(partitioned ? flat : List.of());

    Snapshot snapshot = house.append(house.createTable(metadata), rows);

    List<String> expected = rows.stream().map(KernelReader::text).toList();
    assertThat(house.rows(snapshot))
        .map(KernelReader::text)
        .containsExactlyInAnyOrderElementsOf(expected);
    assertThat(KernelReader.read(snapshot)).containsExactlyInAnyOrderElementsOf(expected);
    assertThat(snapshot.files()).hasSize(partitioned ? 2 : 1);
    List<DataFile> filled =
        snapshot.files(
            new Predicate.Compare(
                Term.of(ColumnPath.of("s", "f1")), Predicate.Comparison.EQUAL, 5));
    assertThat(filled).hasSize(1);
    for (int i = 1; i < flat.size(); i++) {
      Object value = VALUES.get(i).value();
      assertThat(snapshot.statistics(filled.get(0)).range(ColumnPath.of(flat.get(i))))
          .isEqualTo(new ColumnRange(value, value, !partitioned, true));
    }
  }

  @Test
  void partitionColumnsAreInTheFilesTooWithEmptyAsNull() {
    StructType schema = StructType.of(ID, new Field("p", Primitive.STRING));
    DeltaTable table =
        house.createTable(TableMetadata.of(schema).withPartitionColumns(List.of("p")));
    Snapshot snapshot =
        house.append(
            table, List.of(List.of(1L, ""), Arrays.asList(2L, null), List.of(3L, "x".repeat(400))));
    assertThat(snapshot.files()).hasSize(2);
    try (OperationContext context = house.begin()) {
      String files = FileSql.paths(snapshot.files().stream().map(snapshot::locate).toList());
      assertThat(context.execution().fetch(new Query("FROM read_parquet(" + files + ")", schema)))
          .containsExactlyInAnyOrderElementsOf(house.rows(snapshot));
    }
  }

  @Test
  void boundsSurviveRowGroupsOfNullsLongStringsAndNaN() {
    StructType schema =
        StructType.of(ID, new Field("s", Primitive.STRING), new Field("d", Primitive.DOUBLE));
    Snapshot snapshot =
        house.append(
            house.createTable(TableMetadata.of(schema)),
            """
            SELECT CASE WHEN range >= 130000 THEN range END c0,
              CASE WHEN range = 5 THEN repeat('é', 300) ELSE 'm' END c1,
              CASE WHEN range < 130000 THEN 'nan'::DOUBLE ELSE range END c2 FROM range(140000)""");
    FileStatistics statistics = snapshot.statistics(snapshot.files().get(0));
    assertThat(statistics.range(ColumnPath.of("id")))
        .isEqualTo(new ColumnRange(130_000L, 139_999L, true, true));
    assertThat(statistics.range(ColumnPath.of("s")).min()).isEqualTo("m");
    assertThat((String) statistics.range(ColumnPath.of("s")).max()).isGreaterThan("é".repeat(300));
    assertThat(statistics.range(ColumnPath.of("d")).min()).isEqualTo(130_000.0);
    assertThat(
            new Predicate.Compare(Term.of(ColumnPath.of("d")), Predicate.Comparison.GREATER, 1e300)
                .mayMatch(statistics))
        .isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"262144", "256kb"})
  void filesEndNearTheTargetSize(String target) {
    DeltaTable table =
        house.createTable(
            TableMetadata.of(StructType.of(ID)).withProperty(TargetFileSize.PROPERTY, target));
    Snapshot snapshot =
        house.append(table, "SELECT (hash(range) >> 1)::BIGINT c0 FROM range(300000)");
    assertThat(snapshot.files().stream().mapToLong(file -> file.rows().orElseThrow()).sum())
        .isEqualTo(300_000);
    assertThat(snapshot.files().stream().map(DataFile::size).sorted().skip(1))
        .isNotEmpty()
        .allSatisfy(size -> assertThat(size).isBetween(1L << 17, 1L << 19));
  }

  @Test
  void eachBoxIsOneSortedFile() {
    StructType inner = StructType.of(new Field("k", Primitive.LONG));
    StructType schema = StructType.of(new Field("c1", inner), new Field("c0", Primitive.LONG));
    DeltaTable table = house.createTable(TableMetadata.of(schema));
    try (OperationContext context = house.begin();
        Transaction transaction = table.begin(table.latest())) {
      Query rows =
          new Query(
              "SELECT {'f0': -range} c0, range c1, (range % 150)::INT c2 FROM range(450)", schema);
      List<DataFileWriter.BoxFile> files =
          new DataFileWriter(context, transaction).writeBoxes(rows, List.of("c0['f0']"));
      assertThat(files).map(DataFileWriter.BoxFile::box).doesNotHaveDuplicates().hasSize(150);
      long box = files.get(7).box();
      assertThat(
              context
                  .execution()
                  .fetch(
                      TableScanSql.of(
                          context, transaction.snapshot(), List.of(files.get(7).file()))))
          .map(row -> row.get(1))
          .containsExactly(box + 300, box + 150, box);
    }
  }

  @Test
  void aFailedOrEmptyWriteLeavesNoFile() throws IOException {
    DeltaTable table =
        house.createTable(
            TableMetadata.of(StructType.of(ID.withNullable(false)))
                .withProperty(TargetFileSize.PROPERTY, "16kb"));
    assertThatThrownBy(
            () -> house.append(table, "SELECT nullif(range, 99999) c0 FROM range(100000)"))
        .hasMessageStartingWith("[DELTA_NOT_NULL_CONSTRAINT_VIOLATED]");
    assertThat(house.append(table, List.of()).files()).isEmpty();
    try (Stream<Path> entries = Files.list(table.location())) {
      assertThat(entries).containsExactly(table.location().resolve("_delta_log"));
    }
  }
}
