package dev.tarn.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TelemetryIT {
  @Test
  void scansAndCountsOutliveTheServer() throws Exception {
    try (TarnServer server = TarnServer.start(TarnServer.newFolder(), Map.of())) {
      try (Connection sql = server.connect()) {
        Jdbc.run(sql, "CREATE TABLE t AS SELECT id FROM range(5)", "SELECT * FROM t WHERE id > 3");
        // Reading the scans waits until they are written.
        assertThat(Jdbc.rows(sql, "SELECT ranges FROM system.storage.table_scans"))
            .containsExactly("id > 3");
        Jdbc.run(sql, "ANALYZE TABLE t COMPUTE STATISTICS");
      }
      server.restart();
      try (Connection sql = server.connect()) {
        assertThat(Jdbc.rows(sql, "SELECT ranges FROM system.storage.table_scans"))
            .containsExactly("id > 3");
        assertThat(
                Jdbc.row(
                    sql,
                    "SELECT replayed_queries FROM (SHOW CLUSTERING RECOMMENDATIONS FOR t) WHERE is_current"))
            .isEqualTo("1");
        assertThat(Jdbc.rows(sql, "DESCRIBE EXTENDED t id")).contains("distinct_count|5");
        assertThat(Jdbc.row(sql, "SELECT clusterByAuto FROM (DESCRIBE DETAIL t)"))
            .isEqualTo("true");
      }
    }
  }
}
