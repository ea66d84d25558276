package dev.tarn.sql.load;

import static dev.tarn.sql.load.Reading.csv;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CsvValuesTest {
  /** One column of values between bars, in a file with the given delimiter. */
  private static Reading column(String delimiter, String values) {
    return csv(
        Stream.of(("v|" + values).split("\\|"))
            .map(value -> "k" + delimiter + '"' + value + "\"\n")
            .collect(Collectors.joining()));
  }

  private static String values(Reading reading) {
    return reading.lines().stream()
        .map(line -> line.replaceFirst("^k string, v |^k\\|", ""))
        .collect(Collectors.joining("|"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " # ",
      textBlock =
          """
          , # 1|-2|+3|−4 # bigint|1|-2|3|-4
          , # 9223372036854775807 # bigint|9223372036854775807
          , # 9223372036854775808|1 # decimal(38,0)|9223372036854775808|1
          , # 007|12 # string|007|12
          , # +4917612345678 # string|+4917612345678
          , # 1.5|01.5 # string|1.5|01.5
          , # 1.234|1e2|.5|NaN|-inf # double|1.234|100.0|0.5|NaN|-Infinity
          , # 1,234.5|7 # double|1234.5|7.0
          , # 1,234,567|7 # bigint|1234567|7
          ; # 1,5|-2 # double|1.5|-2.0
          ; # 1.234,5|1 234,5 # double|1234.5|1234.5
          ; # 1.5|1.234 # double|1.5|1.234
          , # 0x10|1_000 # string|0x10|1_000
          , # 1.2.3|10.0.0.1 # string|1.2.3|10.0.0.1
          , # true|FALSE # boolean|true|false
          , # 2024-01-31 # date|2024-01-31
          , # 01/02/2024|31/01/2024 # date|2024-02-01|2024-01-31
          , # 1/2/2024|1/31/2024 # date|2024-01-02|2024-01-31
          , # 01.02.2024 # date|2024-02-01
          , # 2024/02/01 # date|2024-02-01
          , # 1 Feb 2024|3 may 2024 # date|2024-02-01|2024-05-03
          , # February 1, 2024 # date|2024-02-01
          , # 2024-01-31 09:00:00.000042|2024-01-31T00:00Z # timestamp|2024-01-31T00:00:00.000042Z|2024-01-31T00:00:00Z
          , # 1/31/2024 9:00 PM|2/1/2024 # timestamp|2024-01-31T12:00:00Z|2024-01-31T15:00:00Z
          , # epoch|infinity # string|epoch|infinity
          """)
  void infersTheType(String delimiter, String values, String expected) {
    assertThat(values(column(delimiter, values))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " # ",
      quoteCharacter = '~',
      textBlock =
          """
          , # 01/02/2024 # dateFormat # d/M/yyyy # date|2024-02-01
          , # 01/02/2024 # dateFormat # M/d/yyyy # date|2024-01-02
          , # 31/01/24 # dateFormat # d/M/yy # date|2024-01-31
          , # 1,234 # decimalSeparator # . # bigint|1234
          , # 1,234 # decimalSeparator # , # double|1.234
          ; # 1.234 # decimalSeparator # , # bigint|1234
          , # 1,5 # decimalSeparator # , # double|1.5
          , # $1,200.50|(3.5)|4-|6 # schemaHints # v DOUBLE # double|1200.5|-3.5|-4.0|6.0
          , # 1|2|3|n/a # schemaHints # v STRING # string|1|2|3|n/a
          """)
  void asksForAnOptionAndObeysIt(
      String delimiter, String values, String option, String setting, String expected) {
    Reading reading = column(delimiter, values);
    reading.fails("column `v`", option + " => '" + setting + "'");
    assertThat(values(reading.with(option, setting))).isEqualTo(expected);
  }

  @Test
  void spreadsheetDayNumbersNeedAnOption() {
    Reading reading = csv("Flight Date,n\n32881,32881\n");
    reading.fails("dateFormat => 'excel'");
    reading.with("dateFormat", "excel").gives("Flight Date date, n bigint", "1990-01-08|32881");
  }

  @Test
  void theLastRowCountsAsMuchAsTheFirst() {
    assertThat(values(column(",", "1|".repeat(3000) + "007")))
        .startsWith("string|1|")
        .endsWith("007");
    assertThat(values(column(",", "1|".repeat(3000) + "1.5"))).startsWith("double|1.0|");
    assertThat(values(column(",", "01/02/2024|".repeat(300) + "01/13/2024")))
        .startsWith("date|2024-01-02|");
    column(",", "2024-01-31|".repeat(300) + "2024-02-30").fails("line 302", "'2024-02-30'");
    column(",", "31/01/2024|".repeat(300) + "01/31/2024").fails("line 302", "'01/31/2024'");
    assertThat(values(column(",", "1|".repeat(250) + "x|".repeat(250) + "y"))).startsWith("string");
  }

  @Test
  void declaredTypesTakeNoValueThatWouldChange() {
    assertThat(values(column(",", "007|12.0|1E+02").with("schemaHints", "v INT")))
        .isEqualTo("int|7|12|100");
    assertThat(
            values(column(";", "12345678901234567890,12").with("schemaHints", "v DECIMAL(22,2)")))
        .isEqualTo("decimal(22,2)|12345678901234567890.12");
    column(",", "1|128").with("schemaHints", "v TINYINT").fails("line 3", "not a valid tinyint");
    column(",", "1e40").with("schemaHints", "v FLOAT").fails("line 2", "not a valid float");
    column(",", "0x10").with("schemaHints", "v INT").fails("line 2");
    column(",", "2024-01-31T00:00Z").with("schemaHints", "v TIMESTAMP_NTZ").fails("line 2");
    column(",", "1").with("schemaHints", "v ARRAY<INT>").fails("cannot hold");
  }

  @Test
  void followsPatternsAndNullValues() {
    assertThat(
            values(
                column(",", "20240131")
                    .with("dateFormat", "yyyyMMdd")
                    .with("schemaHints", "v DATE")))
        .isEqualTo("date|2024-01-31");
    assertThat(
            values(
                column(",", "31.01.2024T10:00+01:00|31.01.2024T10:00:01.5+00:00")
                    .with("timestampFormat", "dd.MM.yyyy'T'HH:mm[:ss.SSS]XXX")))
        .isEqualTo("timestamp|2024-01-31T09:00:00Z|2024-01-31T10:00:01.500Z");
    assertThat(values(column(",", "1|NA").with("nullValue", "NA"))).isEqualTo("bigint|1|null");
    assertThat(values(column(",", "1").with("inferSchema", "false"))).isEqualTo("string|1");
    column(",", "1").with("dateFormat", "yyyy-QQ").fails("'QQ', which is not supported");
  }
}
