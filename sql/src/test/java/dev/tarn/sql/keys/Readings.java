package dev.tarn.sql.keys;

import dev.tarn.sql.testing.TestSession;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** A table {@code t} of 48,000 rows in arrival order, some 40 target files, and queries on it. */
final class Readings {
  static final String TARGET = "TBLPROPERTIES ('delta.targetFileSize' = '16kb')";
  static final String ROWS =
      """
      SELECT date_add(DATE '2026-01-01', CAST(id DIV 400 AS INT)) AS day, CAST(pmod(hash(id, 1), 500) AS INT) AS player,
        concat('team-', CAST(pmod(hash(id, 2), 200) AS STRING)) AS team, xxhash64(id) AS reading
      FROM range(48000)""";

  private final TestSession session;
  private final Random random = new Random(7);

  Readings(TestSession session, String layout) {
    this.session = session;
    session.run("CREATE TABLE t %s %s AS %s".formatted(layout, TARGET, ROWS));
  }

  String byPlayer() {
    return "player = " + random.nextInt(500);
  }

  String byTeam() {
    return "team = 'team-" + random.nextInt(200) + "'";
  }

  String byWeek() {
    return "day BETWEEN DATE '2026-01-01' + %1$d AND DATE '2026-01-07' + %1$d"
        .formatted(random.nextInt(114));
  }

  /** Runs queries, and gives the share of the table's bytes that they read on average. */
  double ask(int count, Supplier<String> filter) {
    double read = 0;
    for (int i = 0; i < count; i++) {
      session.run("SELECT avg(reading) FROM t WHERE " + filter.get());
      read += (double) session.lastWork().readBytes();
    }
    return read / count / (Long) detail("sizeInBytes");
  }

  Object detail(String column) {
    return session.value("SELECT " + column + " FROM (DESCRIBE DETAIL t)");
  }

  String keys() {
    return (String) detail("array_join(array_sort(clusteringColumns), ',')");
  }

  /** One pass of predictive optimization: each operation's decision and reason. */
  Map<String, String> maintain() {
    return session.rows("RUN PREDICTIVE OPTIMIZATION FOR TABLE t").stream()
        .collect(
            Collectors.toMap(row -> (String) row.get(1), row -> row.get(2) + " " + row.get(3)));
  }

  List<String> checksum() {
    return session.lines(
        "SELECT count(*), sum(CAST(hash(day, player, team, reading) AS BIGINT)) FROM t");
  }
}
