package dev.tarn.storage.statistics;

import static dev.tarn.model.types.Primitive.DOUBLE;
import static dev.tarn.model.types.Primitive.INT;
import static dev.tarn.model.types.Primitive.STRING;
import static dev.tarn.model.types.Primitive.TIMESTAMP;
import static dev.tarn.model.types.Primitive.TIMESTAMP_NTZ;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.predicates.ColumnRange;
import dev.tarn.model.predicates.Predicate;
import dev.tarn.model.predicates.Term;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.DecimalType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.storage.schema.PartitionValues;
import dev.tarn.storage.schema.TableMetadata;
import dev.tarn.storage.schema.TableProperties;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StatisticsTest {
  private static final ColumnPath C = ColumnPath.of("c");

  private static TableMetadata table(DataType type) {
    return TableMetadata.of(StructType.of(new Field("c", type)));
  }

  private static FileStatistics ours(DataType type, Object min, Object max) {
    StoredStatistics stored =
        StoredStatistics.of(table(type), 2, Map.of(C, new ColumnSummary(min, max, 0)));
    return new StatisticsSchema(table(type))
        .of(StoredStatistics.pack(List.of(stored)).get(0), Map.of(), 0);
  }

  /** Single quotes stand for double ones. */
  private static FileStatistics theirs(TableMetadata table, String json, long deleted) {
    return new StatisticsSchema(table)
        .of(StoredStatistics.parse(json.replace('\'', '"')), Map.of(), deleted);
  }

  private static FileStatistics theirs(DataType type, String bound) {
    return theirs(table(type), bounds(bound), 0);
  }

  private static String bounds(String bound) {
    return "{'numRecords':2,'minValues':{'c':%s},'maxValues':{'c':%s},'nullCount':{'c':0}}"
        .formatted(bound, bound);
  }

  private static boolean mayHold(FileStatistics statistics, Object value) {
    return new Predicate.Compare(Term.of(C), Predicate.Comparison.EQUAL, value)
        .mayMatch(statistics);
  }

  @Test
  void ourOwnBoundsComeBackExactly() {
    Map<DataType, Object> values = new HashMap<>();
    values.put(Primitive.BOOLEAN, true);
    values.put(Primitive.BYTE, (byte) -128);
    values.put(Primitive.SHORT, (short) 300);
    values.put(INT, Integer.MIN_VALUE);
    values.put(Primitive.LONG, Long.MAX_VALUE);
    values.put(Primitive.FLOAT, 1.1f);
    values.put(DOUBLE, Double.MIN_VALUE);
    values.put(STRING, "\"😀\n");
    values.put(Primitive.DATE, LocalDate.of(1, 1, 1));
    values.put(TIMESTAMP, Instant.parse("1969-12-31T23:59:59.250700Z"));
    values.put(TIMESTAMP_NTZ, LocalDateTime.parse("2031-05-05T09:00:00.000001"));
    values.put(new DecimalType(38, 2), new BigDecimal("123456789012345678901234567890.01"));
    values.put(new DecimalType(38, 30), new BigDecimal("1E-30"));
    values.forEach(
        (type, value) -> {
          FileStatistics statistics = ours(type, value, value);
          assertThat(statistics.range(C)).isEqualTo(ColumnRange.only(value));
          assertThat(statistics.exactMin(C)).contains(value);
          assertThat(statistics.exactMax(C)).contains(value);
        });
  }

  @Test
  void everyWritersCutStringsStillEncloseTheValue() {
    Random random = new Random(1);
    String[] pieces = {
      "k", "?", "\u007f", "\ud7ff", "\ufffd", "\uffff", "😀", Character.toString(0x10FFFF)
    };
    for (int round = 0; round < 2000; round++) {
      StringBuilder text = new StringBuilder("k".repeat(random.nextInt(34)));
      random.ints(random.nextInt(8), 0, pieces.length).forEach(i -> text.append(pieces[i]));
      String value = text.toString();
      FileStatistics written = ours(STRING, value, value);
      assertThat(mayHold(written, value)).as(value).isTrue();
      assertThat(written.exactMin(C).orElse(value)).isEqualTo(value);
      assertThat(written.exactMax(C).orElse(value)).isEqualTo(value);

      // Through UTF-8, a cut surrogate pair becomes a question mark.
      String cut = value.substring(0, Math.min(32, value.length()));
      cut = new String(cut.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8);
      for (String tail : value.length() > 32 ? List.of("", "\ufffd", "\u007f") : List.of("")) {
        String json = "{'minValues':{'c':'%s'},'maxValues':{'c':'%s'}}".formatted(cut, cut + tail);
        assertThat(mayHold(theirs(table(STRING), json, 0), value)).as(value).isTrue();
      }
    }
    assertThat(mayHold(theirs(STRING, "'abc'"), "abd")).isFalse();
    assertThat(mayHold(theirs(STRING, "'" + "k".repeat(40) + "'"), "l")).isFalse();
  }

  @Test
  void othersTimestampsAreCutToMilliseconds() {
    FileStatistics late = theirs(TIMESTAMP, "'2031-05-05T01:00:00.250-08:00'");
    assertThat(mayHold(late, Instant.parse("2031-05-05T09:00:00.250999Z"))).isTrue();
    assertThat(mayHold(late, Instant.parse("2031-05-05T09:00:00.251Z"))).isFalse();
    assertThat(late.exactMax(C)).isEmpty();
    assertThat(
            mayHold(
                theirs(TIMESTAMP, "'1960-01-01T00:00:00.001Z'"),
                Instant.parse("1960-01-01T00:00:00.000300Z")))
        .isTrue();
    assertThat(
            mayHold(
                theirs(TIMESTAMP_NTZ, "'2031-05-05T09:00:00'"),
                LocalDateTime.parse("2031-05-05T09:00:00.0007")))
        .isTrue();
  }

  @Test
  void nanIsNeverRuledOutUnlessWeSawNone() {
    assertThat(mayHold(ours(DOUBLE, 4.0, Double.NaN), Double.NaN)).isTrue();
    assertThat(mayHold(ours(DOUBLE, 4.0, 6.0), Double.NaN)).isFalse();
    assertThat(mayHold(theirs(DOUBLE, "6.0"), Double.NaN)).isTrue();
    assertThat(mayHold(theirs(DOUBLE, "6.0"), 5.0)).isFalse();
    assertThat(mayHold(theirs(DOUBLE, "'NaN'"), 5.0)).isTrue();
  }

  @Test
  void aDecimalThatPassedThroughADoubleIsStillEnclosed() {
    DataType type = new DecimalType(38, 2);
    assertThat(
            mayHold(
                theirs(type, "1.2345678901234567e19"), new BigDecimal("12345678901234567890.01")))
        .isTrue();
    assertThat(mayHold(theirs(type, "1e19"), new BigDecimal("9999999999999999999.99"))).isTrue();
    assertThat(mayHold(theirs(type, "7.25"), new BigDecimal("7.26"))).isFalse();
  }

  @Test
  void boundsWrittenBeforeATypeWasWidenedStillHold() {
    Field wasFloat =
        new Field("c", DOUBLE)
            .withMetadata(
                "delta.typeChanges", List.of(Map.of("fromType", "float", "toType", "double")));
    for (float value : new float[] {1.1f, 0.7f, Float.MAX_VALUE}) {
      String json =
          StoredStatistics.of(
                  table(Primitive.FLOAT), 1, Map.of(C, new ColumnSummary(value, value, 0)))
              .json();
      assertThat(
              mayHold(theirs(TableMetadata.of(StructType.of(wasFloat)), json, 0), (double) value))
          .isTrue();
    }
    assertThat(theirs(TIMESTAMP_NTZ, "'2020-02-03'").range(C).min())
        .isEqualTo(LocalDateTime.parse("2020-02-03T00:00"));
    assertThat(theirs(new DecimalType(12, 2), "5").range(C))
        .isEqualTo(ColumnRange.only(new BigDecimal("5.00")));
  }

  @Test
  void deletedRowsLeaveBoundsButNothingExact() {
    StoredStatistics stored =
        StoredStatistics.of(table(INT), 4, Map.of(C, new ColumnSummary(10, 30, 1)));
    assertThat(stored.widened(4).json()).isEqualTo(stored.json().replace("true", "false"));
    FileStatistics statistics = new StatisticsSchema(table(INT)).of(stored.widened(4), Map.of(), 3);
    assertThat(statistics.range(C)).isEqualTo(new ColumnRange(10, 30, true, true));
    assertThat(statistics.exactRows()).hasValue(1);
    assertThat(statistics.exactMin(C)).isEmpty();
    assertThat(statistics.exactNullCount(C)).isEmpty();
    String widened = StoredStatistics.parse(bounds("5").replace('\'', '"')).widened(2).json();
    assertThat(theirs(table(INT), widened, 0).exactMax(C)).isEmpty();
    assertThat(theirs(table(INT), widened, 0).range(C)).isEqualTo(ColumnRange.only(5));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "{",
        "[]",
        "{'numRecords':3}",
        "{'minValues':{'c':'x'},'nullCount':{'c':{'d':0}}}"
      })
  void whatIsMissingOrUnreadableIsUnknown(String json) {
    assertThat(theirs(table(INT), json, 0).range(C)).isEqualTo(ColumnRange.UNKNOWN);
  }

  @Test
  void aColumnOfNullsHasNoValues() {
    FileStatistics statistics = theirs(table(INT), "{'numRecords':3,'nullCount':{'c':3}}", 1);
    assertThat(statistics.range(C)).isEqualTo(ColumnRange.ALL_NULL);
    assertThat(statistics.exactNullCount(C)).hasValue(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2024-01-02 03:04:00",
        "2024-01-02 03:04:00.000000",
        "2024-01-02T03:04:00.000000Z",
        "2024-01-02T03:04Z",
        "2024-01-02T08:34:00+05:30",
        "2024-01-01 19:04:00-0800"
      })
  void aTimestampPartitionValueIsReadInEverySpelling(String text) {
    TableMetadata partitioned = table(TIMESTAMP).withPartitionColumns(List.of("c"));
    assertThat(
            new StatisticsSchema(partitioned)
                .of(StoredStatistics.NONE, Map.of("C", text), 0)
                .range(C))
        .isEqualTo(ColumnRange.only(Instant.parse("2024-01-02T03:04:00Z")));
  }

  @Test
  void aPartitionValueIsNullIfEmptyAndAnErrorIfMistyped() {
    assertThat(PartitionValues.parse("", STRING)).isNull();
    assertThat(PartitionValues.parse("-inf", DOUBLE)).isEqualTo(Double.NEGATIVE_INFINITY);
    assertThatThrownBy(() -> PartitionValues.parse("x", INT)).hasMessageContaining("'x' is no int");
  }

  @Test
  void propertiesAndKeysChooseTheColumnsWithStatistics() {
    StructType nested = StructType.of(new Field("x", INT), new Field("y z", INT));
    TableMetadata table =
        TableMetadata.of(
                StructType.of(new Field("p", INT), new Field("s", nested), new Field("c", INT)))
            .withPartitionColumns(List.of("p"));
    assertThat(
            StatisticsColumns.of(
                table.withProperty(TableProperties.INDEXED_COLUMNS, "1"), List.of(C)))
        .containsExactly(ColumnPath.of("s", "x"), C);
    assertThat(
            StatisticsColumns.of(
                table.withProperty(TableProperties.STATISTICS_COLUMNS, "C, s.`y z`"), List.of()))
        .containsExactly(ColumnPath.of("s", "y z"), C);
  }
}
