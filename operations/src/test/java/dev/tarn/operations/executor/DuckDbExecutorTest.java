package dev.tarn.operations.executor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.types.ArrayType;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.DecimalType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.MapType;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.model.types.TypedValue;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class DuckDbExecutorTest {
  private static final StructType ONE_LONG = StructType.of(new Field("n", Primitive.LONG));
  @TempDir static Path folder;
  private static Executor executor;
  private final Cancellation cancellation = new Cancellation();
  private final Execution execution = executor.begin(ZoneOffset.UTC, cancellation);

  @BeforeAll
  static void start() {
    executor = DuckDbExecutor.open(folder.resolve("spill"), new ExecutorSettings(64L << 20, 2));
  }

  @AfterAll
  static void stop() {
    executor.close();
  }

  @AfterEach
  void end() {
    execution.close();
  }

  static Stream<TypedValue> values() {
    return Stream.of(
        new TypedValue(Primitive.BOOLEAN, true),
        new TypedValue(Primitive.BYTE, Byte.MIN_VALUE),
        new TypedValue(Primitive.SHORT, Short.MAX_VALUE),
        new TypedValue(Primitive.INT, Integer.MIN_VALUE),
        new TypedValue(Primitive.LONG, Long.MIN_VALUE),
        new TypedValue(Primitive.FLOAT, 0.1f),
        new TypedValue(Primitive.DOUBLE, Double.NaN),
        new TypedValue(new DecimalType(38, 2), new BigDecimal("-12345678901234567890123456.70")),
        new TypedValue(Primitive.STRING, "it's \0 日本 😀"),
        new TypedValue(Primitive.BINARY, new byte[] {0, -1}),
        new TypedValue(Primitive.BINARY, new byte[0]),
        new TypedValue(Primitive.DATE, LocalDate.of(1582, 10, 10)),
        new TypedValue(Primitive.DATE, LocalDate.of(-44, 3, 15)),
        new TypedValue(Primitive.TIMESTAMP, Instant.parse("1001-01-01T00:00:00.000042Z")),
        new TypedValue(Primitive.TIMESTAMP_NTZ, LocalDateTime.parse("1582-10-10T23:59:59.999999")),
        new TypedValue(Primitive.YEAR_MONTH_INTERVAL, Period.of(-1, -2, 0)),
        new TypedValue(Primitive.DAY_TIME_INTERVAL, Duration.parse("-P3DT0.000001S")));
  }

  @ParameterizedTest
  @MethodSource("values")
  void valuesComeBackExactlyAtAnyDepth(TypedValue typed) {
    DataType type = typed.type();
    StructType struct = StructType.of(new Field("a", type), new Field("b", new ArrayType(type)));
    StructType columns =
        StructType.of(
            new Field("plain", type),
            new Field("array", new ArrayType(struct)),
            new Field("map", new MapType(Primitive.INT, type)));
    Object value = typed.value();
    List<Object> full =
        List.of(
            value,
            Arrays.asList(List.of(value, Arrays.asList(value, null)), null),
            Map.of(1, value));
    List<List<Object>> rows = List.of(full, Arrays.asList(null, null, null));
    assertThat(drain(ExecutorSql.values(columns, rows)))
        .usingRecursiveComparison()
        .withEqualsForType(Double::equals, Double.class)
        .isEqualTo(rows);
  }

  @Test
  void nullsSortFirstAscendingAndLastDescendingAlsoWhenValuesAreConverted() {
    StructType columns = StructType.of(new Field("i", Primitive.YEAR_MONTH_INTERVAL));
    String sql = "SELECT to_months(n) c0 FROM (VALUES (2), (NULL), (1)) v(n) ORDER BY n";
    assertThat(drain(new Query(sql, columns)))
        .map(row -> row.get(0))
        .containsExactly(null, Period.ofMonths(1), Period.ofMonths(2));
    assertThat(drain(new Query(sql + " DESC", columns)))
        .map(row -> row.get(0))
        .containsExactly(Period.ofMonths(2), Period.ofMonths(1), null);
  }

  @ParameterizedTest
  @CsvSource({"Asia/Tokyo, 9", "-08:00, 16", "UTC+05:30, 5", "Z, 0"})
  void eachExecutionHasItsOwnZone(ZoneId zone, long hour) {
    try (Execution zoned = executor.begin(zone, new Cancellation())) {
      assertThat(zoned.fetchLong("SELECT hour(make_timestamptz(0))")).isEqualTo(hour);
      assertThat(execution.fetchLong("SELECT hour(make_timestamptz(0))")).isZero();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      2147483647::INT + 1                       | ARITHMETIC_OVERFLOW
      3000000000::INT                           | CAST_OVERFLOW
      999.9::DECIMAL(3,1)                       | NUMERIC_VALUE_OUT_OF_RANGE
      'x'::INT                                  | CAST_INVALID_INPUT
      1 % 0                                     | DIVIDE_BY_ZERO
      (SELECT * FROM range(3))                  | SCALAR_SUBQUERY_TOO_MANY_ROWS
      map([1, 1], [2, 3])                       | DUPLICATED_MAP_KEY
      make_date(2020, 13, 1)                    | DATETIME_FIELD_OUT_OF_BOUNDS
      (SELECT len(list(range)) FROM range(30000000)) | OUT_OF_MEMORY
      no_such_function(1)                       | INTERNAL_ERROR
      """)
  void errorsHaveTheirClassAndShowNoSql(String expression, String errorClass) {
    assertThatThrownBy(() -> drain(new Query("SELECT " + expression + " AS c0", ONE_LONG)))
        .hasMessageStartingWith("[" + errorClass + "]")
        .hasMessageNotContainingAny("SELECT", "c0", "no_such_function", "INT32", "SET ");
  }

  @Test
  void aRaisedErrorKeepsItsClassAlsoLateInAStream() {
    String raise = ExecutorSql.raise(GeneralError.LIMIT_EXCEEDED, "concat('row ', range)");
    String sql =
        "SELECT CASE WHEN range = 2000000 THEN " + raise + " ELSE range END c0 FROM range(2100000)";
    assertThatThrownBy(() -> count(execution.query(new Query(sql, ONE_LONG))))
        .hasMessage("[LIMIT_EXCEEDED] row 2000000");
  }

  @Test
  void anErrorInASortKeyIsReported() {
    Query query = new Query("SELECT range c0 FROM range(3) ORDER BY 7 // range", ONE_LONG);
    assertThatThrownBy(() -> drain(query)).hasMessageStartingWith("[DIVIDE_BY_ZERO]");
  }

  @Test
  void aFullDiskIsNamedAsTheCause() {
    SQLException full =
        new SQLException("IO Error: Could not write file \"/data/x\": No space left on device");
    assertThat(DuckDbErrors.translate(full)).hasMessageStartingWith("[DISK_FULL]");
  }

  @Test
  void anUnreadableFileIsNamed() throws IOException {
    Path file = folder.resolve("a[1]*.parquet");
    Query read = new Query("SELECT * FROM read_parquet(" + FileSql.path(file) + ")", ONE_LONG);
    execution.willRead(List.of(file));
    assertThatThrownBy(() -> drain(read))
        .hasMessageContainingAll("FAILED_READ_FILE.FILE_NOT_EXIST", file.toString());
    execution.execute("COPY (FROM range(100)) TO " + ExecutorSql.string(file.toString()));
    assertThat(drain(read)).hasSize(100);
    byte[] bytes = Files.readAllBytes(file);
    Arrays.fill(bytes, 4, 40, (byte) -1);
    for (byte[] damaged : List.of(bytes, "not a Parquet file".getBytes(StandardCharsets.UTF_8))) {
      Files.delete(file);
      Files.write(file, damaged);
      assertThatThrownBy(() -> drain(read))
          .hasMessageContainingAll("FAILED_READ_FILE.NO_HINT", file.toString());
    }
  }

  @Test
  void aTemporaryTableLargerThanMemorySpillsAndEndsWithItsExecution() throws IOException {
    Query table =
        execution.materialize(
            new Query("SELECT (hash(range) >> 1)::BIGINT c0 FROM range(10000000)", ONE_LONG));
    try (Stream<Path> spilled = Files.list(folder.resolve("spill"))) {
      assertThat(spilled).isNotEmpty();
    }
    assertThat(execution.fetchLong("SELECT count(*) FROM (" + table.sql() + ")"))
        .isEqualTo(10_000_000);
    execution.close();
    assertThat(execution.fetchLong("SELECT count(*) FROM duckdb_tables()")).isZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT max(hash(range) % 7) c0 FROM range(1000000000000000)",
        "SELECT range c0 FROM range(1000000000000000)",
        "SELECT range c0 FROM range(1000000000000000) WHERE range < 1500000 OR hash(range) = 1"
      })
  void cancelStopsAnEndlessQueryAndNoOther(String sql) {
    CompletableFuture.delayedExecutor(400, TimeUnit.MILLISECONDS).execute(cancellation::cancel);
    assertThatThrownBy(() -> count(execution.query(new Query(sql, ONE_LONG))))
        .hasMessageStartingWith("[QUERY_CANCELED]");
    try (Execution other = executor.begin(ZoneOffset.UTC, new Cancellation())) {
      assertThat(other.fetchLong("SELECT 7")).isEqualTo(7);
    }
  }

  private static long count(Rows rows) {
    long count = 0;
    while (rows.next() != null) {
      count++;
    }
    return count;
  }

  private List<List<Object>> drain(Query query) {
    List<List<Object>> all = new ArrayList<>();
    try (Rows rows = execution.query(query)) {
      for (List<Object> row = rows.next(); row != null; row = rows.next()) {
        all.add(row);
      }
    }
    return all;
  }
}
