package dev.tarn.sql.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Random rows, zones, tags, policies and holds, against a model that knows nothing of files. */
class ExpiryPropertyTest extends LifecycleFixture {
  private static final List<String> ZONES =
      List.of("UTC", "Asia/Tokyo", "America/Denver", "Pacific/Kiritimati", "Asia/Kathmandu");
  private static final List<String> TYPES = List.of("TIMESTAMP", "TIMESTAMP_NTZ", "DATE");

  /** Each time is in UTC, and null for NULL. */
  private record Row(int id, List<LocalDateTime> times) {}

  private record Span(int amount, ChronoUnit unit) {
    LocalDateTime before(Instant time) {
      return LocalDateTime.ofInstant(time, ZoneOffset.UTC).minus(amount, unit);
    }

    @Override
    public String toString() {
      return amount + " " + unit.name();
    }
  }

  private record PolicyModel(boolean retains, Span span, String value) {}

  private static final class TableModel {
    final List<String> types = new ArrayList<>();
    final List<Row> rows = new ArrayList<>();
    final List<Integer> timeColumns = new ArrayList<>();
    String retention;
    Span own;
    int ownColumn;
    boolean held;
  }

  private final List<PolicyModel> policies = new ArrayList<>();
  private Random random;
  private int expired;
  private int spared;

  @Test
  void exactlyTheExpiredRowsGo() {
    for (int seed = 0; seed < Integer.getInteger("seeds", 3); seed++) {
      random = new Random(31L * seed + 7);
      now =
          Instant.parse("2040-01-28T00:00:00Z")
              .plus(Duration.ofDays(366L * seed))
              .plusSeconds(random.nextInt(5 * 86_400));
      newSchema();
      scenario(seed);
    }
    assertThat(expired).isGreaterThan(20);
    assertThat(spared).isGreaterThan(20);
  }

  private void scenario(int seed) {
    sql.run("SET TIME ZONE '" + pick(ZONES) + "'");
    policies.clear();
    for (int i = 0; i < 3; i++) {
      PolicyModel policy =
          new PolicyModel(
              i == 2 && random.nextBoolean(), span(), pick(List.of("short", "short", "long")));
      policies.add(policy);
      sql.run(
          "CREATE POLICY p%d ON SCHEMA %s %s ROWS %s AFTER happened %s"
              .formatted(
                  i,
                  schema(),
                  policy.retains() ? "RETAIN" : "DELETE",
                  policy.span(),
                  SHORT.replace("short", policy.value())));
    }
    String inherited = pick(Arrays.asList(null, "short", "long"));
    if (inherited != null) {
      sql.run("ALTER SCHEMA %s SET TAGS ('retention' = '%s')".formatted(schema(), inherited));
    }
    List<TableModel> tables =
        IntStream.range(0, 4).mapToObj(i -> table("t" + i, inherited)).toList();
    sql.run(
        "CREATE POLICY hold ON SCHEMA %s HOLD ROWS FOR TABLES WHEN has_tag('litigation')"
            .formatted(schema()));
    for (int round = 0; round < 2; round++) {
      run();
      for (int i = 0; i < tables.size(); i++) {
        TableModel table = tables.get(i);
        int before = table.rows.size();
        table.rows.removeIf(row -> isExpired(table, row));
        expired += before - table.rows.size();
        spared += table.rows.size();
        assertThat(ids("t" + i))
            .as("seed %d, round %d, table %d", seed, round, i)
            .isEqualTo(table.rows.stream().map(row -> Integer.toString(row.id())).toList());
      }
      pass(Duration.ofHours(random.nextInt(24 * 40)));
      if (round == 0 && random.nextBoolean()) {
        release();
        tables.forEach(table -> table.held = false);
      }
    }
  }

  private boolean isExpired(TableModel table, Row row) {
    boolean due = table.own != null && hasAge(table, row, table.ownColumn, table.own);
    for (PolicyModel policy : policies) {
      if (policy.value().equals(table.retention)) {
        boolean aged =
            table.timeColumns.size() == 1
                && hasAge(table, row, table.timeColumns.get(0), policy.span());
        if (policy.retains() && !aged) {
          return false;
        }
        due |= aged && !policy.retains();
      }
    }
    return due && !table.held;
  }

  private boolean hasAge(TableModel table, Row row, int column, Span span) {
    LocalDateTime time = row.times().get(column);
    return time != null
        && (table.types.get(column).equals("DATE")
            ? time.toLocalDate().isBefore(span.before(now).toLocalDate())
            : time.isBefore(span.before(now)));
  }

  private TableModel table(String name, String inherited) {
    TableModel table = new TableModel();
    table.types.addAll(List.of(pick(TYPES), pick(TYPES)));
    table.own = random.nextInt(3) == 0 ? span() : null;
    table.ownColumn = random.nextInt(2);
    sql.run(
        "CREATE TABLE %s (id INT, c0 %s, c1 %s) %s %s"
            .formatted(
                name,
                table.types.get(0),
                table.types.get(1),
                pick(
                    List.of(
                        "",
                        "CLUSTER BY (c0)",
                        "TBLPROPERTIES ('delta.enableDeletionVectors' = 'false')",
                        "TBLPROPERTIES ('delta.dataSkippingNumIndexedCols' = '1')",
                        "TBLPROPERTIES ('delta.enableChangeDataFeed' = 'true', 'delta.columnMapping.mode' = 'name')",
                        "PARTITIONED BY (c1)")),
                table.own == null
                    ? ""
                    : "DELETE ROWS %s AFTER c%d".formatted(table.own, table.ownColumn)));
    for (int file = 0; file < 3; file++) {
      StringJoiner values = new StringJoiner(", ");
      // Files of rows that lie close together can expire whole.
      Span shared = random.nextBoolean() ? near(table) : null;
      for (int rows = 1 + random.nextInt(6); rows > 0; rows--) {
        Row row =
            new Row(table.rows.size(), Arrays.asList(time(table, shared), time(table, shared)));
        table.rows.add(row);
        values.add(
            "(%d, %s, %s)".formatted(row.id(), literal(table, row, 0), literal(table, row, 1)));
      }
      sql.run("INSERT INTO " + name + " VALUES " + values);
    }
    if (random.nextBoolean()) {
      sql.run("DELETE FROM " + name + " WHERE id % 5 = 1");
      table.rows.removeIf(row -> row.id() % 5 == 1);
    }
    String own = pick(Arrays.asList(null, "short", "short", "long"));
    table.retention = own == null ? inherited : own;
    if (own != null) {
      sql.run("ALTER TABLE %s SET TAGS ('retention' = '%s')".formatted(name, own));
    }
    table.timeColumns.addAll(
        pick(List.of(List.of(0), List.of(0), List.of(1), List.of(1), List.of(), List.of(0, 1))));
    table.timeColumns.forEach(
        column ->
            sql.run(
                "ALTER TABLE %s ALTER COLUMN c%d SET TAGS ('event_time')".formatted(name, column)));
    table.held = random.nextInt(5) == 0;
    if (table.held) {
      sql.run("ALTER TABLE %s SET TAGS ('litigation')".formatted(name));
    }
    return table;
  }

  /** Mostly on or beside a cut-off, by as little as statistics cannot tell apart. */
  private LocalDateTime time(TableModel table, Span shared) {
    if (random.nextInt(10) == 0) {
      return null;
    }
    long micros = pick(List.of(0L, 1L, 999L, 3_600_000_000L, 50_000_000_000L, 3_000_000_000_000L));
    return (shared == null ? near(table) : shared)
        .before(now)
        .plus(random.nextBoolean() ? micros : -micros, ChronoUnit.MICROS);
  }

  private Span near(TableModel table) {
    return table.own != null && random.nextBoolean() ? table.own : pick(policies).span();
  }

  private static String literal(TableModel table, Row row, int column) {
    LocalDateTime time = row.times().get(column);
    String type = table.types.get(column);
    if (time == null) {
      return "NULL";
    }
    String text =
        time.format(
            type.equals("DATE")
                ? DateTimeFormatter.ISO_LOCAL_DATE
                : DateTimeFormatter.ISO_LOCAL_DATE_TIME);
    return type + " '" + text + (type.equals("TIMESTAMP") ? "Z'" : "'");
  }

  private Span span() {
    ChronoUnit unit =
        pick(List.of(ChronoUnit.DAYS, ChronoUnit.DAYS, ChronoUnit.MONTHS, ChronoUnit.YEARS));
    return new Span(random.nextInt(unit == ChronoUnit.DAYS ? 90 : 3), unit);
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
