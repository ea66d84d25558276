package dev.tarn.cli;

import java.io.PrintStream;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.UUID;

/** One scouting query on a tracking table, in arrival order and then clustered. */
final class Demo {
  static final String TABLE = "main.tarn_demo.tracking";

  /** 22 players' positions in the matches of 120 days, as they arrive. */
  private static final String GENERATE =
      """
      CREATE TABLE main.tarn_demo.tracking TBLPROPERTIES ('delta.targetFileSize' = '$TARGET') AS
      WITH matches AS (
        SELECT CAST(d.id * 8 + s.id AS INT) AS match_id,
               date_add(DATE '2026-01-01', CAST(d.id AS INT)) AS match_date,
               (d.id + s.id) % 5 AS league,
               (d.id * 7 + s.id * 2) % 20 AS home,
               (d.id * 7 + s.id * 2 + 1 + 2 * (d.id % 9)) % 20 AS away
        FROM range(120) d CROSS JOIN range(8) s
        WHERE s.id < CASE d.id % 7 WHEN 2 THEN 8 WHEN 3 THEN 5 WHEN 5 THEN 2 WHEN 6 THEN 2 ELSE 1 END),
      readings AS (
        SELECT match_id, match_date, league, f.id AS frame, p.id AS seat,
               league * 20 + CASE WHEN p.id < 11 THEN home ELSE away END AS club,
               (match_id * $FRAMES + f.id) * 22 + p.id AS serial
        FROM matches CROSS JOIN range($FRAMES) f CROSS JOIN range(22) p)
      SELECT match_date, match_id,
             concat('league-', CAST(league AS STRING)) AS competition,
             concat('team-', lpad(CAST(club AS STRING), 3, '0')) AS team,
             concat('player-', lpad(CAST((club * 11 + seat % 11) * 397 % 1100 AS STRING), 4, '0')) AS player,
             CAST(frame * 5400000 div $FRAMES AS INT) AS clock_ms,
             round(105 * rand(), 1) AS x,
             round(68 * rand(), 1) AS y,
             round(10.5 * pow(rand(), 3), 2) AS speed,
             CASE WHEN rand() < 0.9 THEN round(rand(), 3) END AS threat
      FROM readings
      ORDER BY serial""";

  private static final String SCOUT =
      """
      SELECT match_date, count(*) AS sprints
      FROM main.tarn_demo.tracking
      WHERE player = 'player-0417' AND match_date >= DATE '2026-02-01'
        AND clock_ms >= 4050000 AND speed > 7
      GROUP BY match_date ORDER BY match_date""";

  private static final List<String> CLUSTER =
      List.of(
          "ALTER TABLE " + TABLE + " CLUSTER BY (match_date, player, clock_ms)",
          "OPTIMIZE " + TABLE);

  /** Keeps the table at a few dozen files, whatever its size. */
  private static final long FILE_BYTES_PER_FRAME = 2560;

  /** The first runs in a new server mostly load its code. */
  private static final int WARM_UP_RUNS = 3;

  /** A query's answer, and what the server's history says that it took. */
  private record Run(
      List<String> rows, long filesRead, long filesSkipped, long bytes, long millis) {}

  private final Connection connection;
  private final PrintStream out;

  Demo(Connection connection, PrintStream out) {
    this.connection = connection;
    this.out = out;
  }

  /** Runs with this many readings for each player and match. */
  void run(int frames) throws SQLException {
    out.println("\n1. Generating " + TABLE + ": football players' positions, in arrival order.");
    execute("CREATE SCHEMA IF NOT EXISTS main.tarn_demo");
    execute("DROP TABLE IF EXISTS " + TABLE);
    execute(
        GENERATE
            .replace("$FRAMES", Integer.toString(frames))
            .replace("$TARGET", Long.toString(frames * FILE_BYTES_PER_FRAME)));
    long rows = Long.parseLong(rows("SELECT count(*) FROM " + TABLE).get(0));
    out.printf(Locale.ROOT, "   %,d rows%n", rows);

    out.println("\n2. A scout asks: how often does one player sprint late in a match?\n");
    out.println(SCOUT.indent(3));
    Run before = scout();
    before.rows().forEach(row -> out.println("   " + row));

    out.println("\n3. Clustering the table, and asking again.\n");
    for (String sql : CLUSTER) {
      out.println("   " + sql);
      execute(sql);
    }
    Run after = scout();
    if (!after.rows().equals(before.rows())) {
      throw new CommandFailure(
          "The answer changed to " + after.rows() + ". This is a bug in Tarn.");
    }

    out.println("\nThe answer is the same. What it took, from system.query.history:\n");
    out.printf("   %-18s %12s %10s %9s%n", "", "files read", "MB read", "time");
    print("before clustering", before);
    print("after clustering", after);
  }

  private void print(String label, Run run) {
    String files = run.filesRead() + " of " + (run.filesRead() + run.filesSkipped());
    out.printf(
        Locale.ROOT,
        "   %-18s %12s %10.1f %6d ms%n",
        label,
        files,
        run.bytes() / 1e6,
        run.millis());
  }

  private Run scout() throws SQLException {
    for (int i = 0; i < WARM_UP_RUNS; i++) {
      rows(SCOUT);
    }
    // The comment tells this run from all others in the history.
    String sql = "/* " + UUID.randomUUID() + " */ " + SCOUT;
    List<String> rows = rows(sql);
    try (PreparedStatement history =
        connection.prepareStatement(
            "SELECT read_files, pruned_files, read_bytes, total_duration_ms"
                + " FROM system.query.history WHERE statement_text = ?")) {
      history.setString(1, sql);
      try (ResultSet run = history.executeQuery()) {
        if (!run.next()) {
          throw new CommandFailure("The query is missing from system.query.history.");
        }
        return new Run(rows, run.getLong(1), run.getLong(2), run.getLong(3), run.getLong(4));
      }
    }
  }

  private void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.executeUpdate(sql);
    }
  }

  private List<String> rows(String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      List<String> rows = new ArrayList<>();
      while (result.next()) {
        StringJoiner row = new StringJoiner("  ");
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          row.add(result.getString(column));
        }
        rows.add(row.toString());
      }
      return rows;
    }
  }
}
