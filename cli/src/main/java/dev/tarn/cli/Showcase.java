package dev.tarn.cli;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** Tables beside the demo's, so that each page of the console has something to show. */
final class Showcase {
  private static final String SCHEMA = "main.tarn_demo";
  private static final List<String> TABLES =
      List.of("match_events", "ticket_scans", "fans", "sprints", "shots", "past_seasons");

  private final Connection connection;

  Showcase(Connection connection) {
    this.connection = connection;
  }

  void create() throws SQLException {
    run("USE " + SCHEMA);
    // Policies that are left from an earlier run would act on the new tables too early.
    for (String policy : values("SHOW POLICIES ON SCHEMA " + SCHEMA)) {
      if (policy.startsWith("demo_")) {
        run("DROP POLICY `" + policy.replace("`", "``") + "` ON SCHEMA " + SCHEMA);
      }
    }
    for (String table : TABLES) {
      run("DROP TABLE IF EXISTS " + table);
    }
    useTracking();
    leaveSmallFiles();
    maintain();
    govern();
  }

  /** Gives the tracking table filters to rank keys by, and a table downstream. */
  private void useTracking() throws SQLException {
    for (int i = 0; i < 6; i++) {
      run(
          "SELECT avg(speed) FROM tracking WHERE player = 'player-0%d17' AND match_date >= DATE '2026-0%d-01'"
              .formatted(i + 1, i % 3 + 2));
    }
    run(
        "COMMENT ON TABLE tracking IS 'Where each player was, many times a match'",
        "SELECT max(threat) FROM tracking WHERE match_date = DATE '2026-02-14'",
        "SELECT max(threat) FROM tracking WHERE team = 'team-042'",
        "CREATE TABLE sprints COMMENT 'Sprints of each player in each match' AS"
            + " SELECT match_date, team, player, count(*) AS sprints, max(speed) AS top_speed"
            + " FROM tracking WHERE speed > 7 GROUP BY ALL");
  }

  private void leaveSmallFiles() throws SQLException {
    run(
        "CREATE TABLE match_events (match_date DATE, minute INT, team STRING, kind STRING, x DOUBLE)"
            + " COMMENT 'Loaded after each round, and never compacted'"
            + " TBLPROPERTIES ('delta.targetFileSize' = '1mb')",
        "ALTER TABLE match_events DISABLE PREDICTIVE OPTIMIZATION");
    for (int round = 0; round < 16; round++) {
      run(
          """
      INSERT INTO match_events
      SELECT date_add(DATE '2026-01-01', %1$d * 7 + CAST(id %% 7 AS INT)), CAST(id %% 90 AS INT),
             concat('team-', lpad(CAST(id * 13 %% 100 AS STRING), 3, '0')),
             element_at(array('pass', 'shot', 'tackle', 'foul'), CAST(id %% 4 + 1 AS INT)), round(105 * rand(), 1)
      FROM range(500 + %1$d * 677 %% 2500)"""
              .formatted(round));
    }
    run("SELECT kind, count(*) FROM match_events WHERE team = 'team-042' GROUP BY kind");
  }

  /** Has tables maintained between queries, so that the actions have a measured benefit. */
  private void maintain() throws SQLException {
    run(
        "CREATE TABLE ticket_scans (scanned_at TIMESTAMP, gate STRING, fan_id INT) COMMENT 'Each entry through a turnstile'");
    for (int month = 0; month < 8; month++) {
      run(
          """
      INSERT INTO ticket_scans
      SELECT timestampadd(MINUTE, -CAST(%1$d * 43200 + id * 4 AS INT), current_timestamp()),
             concat('gate-', CAST(id %% 12 AS STRING)), CAST(rand() * 5000 AS INT)
      FROM range(10000)"""
              .formatted(month));
    }
    String visits = "SELECT gate, count(*) FROM ticket_scans WHERE fan_id = 417 GROUP BY gate";
    run(
        visits,
        "CREATE TABLE shots CLUSTER BY AUTO COMMENT 'Tarn chose its keys from the queries'"
            + " TBLPROPERTIES ('delta.targetFileSize' = '64kb') AS"
            + " SELECT id AS shot_id, CAST(rand() * 1100 AS INT) AS player_id, round(rand(), 3) AS expected_goals FROM range(150000)",
        "CREATE TABLE past_seasons COMMENT 'Rows move to the archive after two years' AS"
            + " SELECT date_sub(current_date(), CAST(id div 200 AS INT)) AS match_date, round(rand(), 3) AS possession, id AS spell_id FROM range(400000)",
        "ALTER TABLE past_seasons ARCHIVE ROWS 2 YEARS AFTER match_date");
    askAboutShots(12);
    run("RUN PREDICTIVE OPTIMIZATION FOR SCHEMA " + SCHEMA, visits, visits);
    askAboutShots(6);
  }

  private void askAboutShots(int players) throws SQLException {
    for (int player = 0; player < players; player++) {
      run("SELECT sum(expected_goals) FROM shots WHERE player_id = " + player * 89);
    }
  }

  /** One table waits out its grace period, and one lacks the column that the policy needs. */
  private void govern() throws SQLException {
    governedTag(
        "demo_retention", "DESCRIPTION 'How long the demo keeps rows' VALUES ('short', 'long')");
    governedTag("demo_event_time", "DESCRIPTION 'The column that gives the age of a row'");
    run(
        "CREATE TABLE fans COMMENT 'Holders of season tickets' AS"
            + " SELECT CAST(id AS INT) AS fan_id, concat('fan', CAST(id AS STRING), '@example.com') AS email FROM range(5000)",
        "ALTER TABLE fans SET TAGS ('demo_retention' = 'short', 'domain' = 'ticketing')",
        "ALTER TABLE ticket_scans SET TAGS ('demo_retention' = 'short', 'domain' = 'ticketing')",
        "ALTER TABLE ticket_scans ALTER COLUMN scanned_at SET TAGS ('demo_event_time')",
        "ALTER TABLE tracking SET TAGS ('demo_retention' = 'long', 'domain' = 'scouting')",
        "CREATE GROUP IF NOT EXISTS demo_scouts",
        "GRANT USE SCHEMA ON SCHEMA " + SCHEMA + " TO demo_scouts",
        "GRANT SELECT ON TABLE tracking TO demo_scouts",
        "CREATE POLICY demo_short_retention ON SCHEMA "
            + SCHEMA
            + " COMMENT 'Personal data goes after half a year' DELETE ROWS 180 DAYS AFTER happened"
            + " FOR TABLES WHEN has_tag_value('demo_retention', 'short')"
            + " MATCH COLUMNS has_tag('demo_event_time') AS happened");
  }

  private void governedTag(String key, String definition) throws SQLException {
    if (!values("SHOW GOVERNED TAGS").contains(key)) {
      run("CREATE GOVERNED TAG " + key + " " + definition);
    }
  }

  private void run(String... statements) throws SQLException {
    for (String sql : statements) {
      values(sql);
    }
  }

  /** Runs a statement to its end, and gives the first column of its result. */
  private List<String> values(String sql) throws SQLException {
    List<String> values = new ArrayList<>();
    try (Statement statement = connection.createStatement()) {
      if (statement.execute(sql)) {
        ResultSet result = statement.getResultSet();
        while (result.next()) {
          values.add(result.getString(1));
        }
      }
    }
    return values;
  }
}
