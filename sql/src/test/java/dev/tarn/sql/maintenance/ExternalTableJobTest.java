package dev.tarn.sql.maintenance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.operations.maintenance.MaintenanceKinds;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExternalTableJobTest extends MaintenanceFixture {
  @Test
  void onlyAJobMaintainsAnExternalTableAndItsProtocolStays(@TempDir Path folder) {
    sql.run(
        "CREATE EXTERNAL LOCATION outside URL '" + folder.toUri() + "'",
        "CREATE TABLE t (n INT) LOCATION '" + folder.resolve("t") + "'");
    insertEach("t", 6);
    Object features = sql.value("SELECT tableFeatures FROM (DESCRIBE DETAIL t)");
    round(AMPLE, MaintenanceKinds.ALL);
    assertThat(
            sql.table("RUN PREDICTIVE OPTIMIZATION FOR TABLE t")
                .lines(List.of("decision", "reason_code")))
        .containsOnly("SKIP|EXTERNAL_TABLE");
    assertThat(storage("recommendations", "recommendation_type", ""))
        .containsExactly("SMALL_FILES");
    assertThatThrownBy(() -> sql.run("ALTER TABLE t ENABLE PREDICTIVE OPTIMIZATION"))
        .hasMessageContaining("REQUIRES_MANAGED_TABLE");

    sql.run(
        "CREATE MAINTENANCE JOB outside ON TABLE t OPTIMIZE CLUSTER BY (n) VACUUM",
        "RUN MAINTENANCE JOB outside");
    assertThat(files("t")).isEqualTo(1);
    assertThat(sql.value("SELECT tableFeatures FROM (DESCRIBE DETAIL t)")).isEqualTo(features);
    assertThat(sql.lines("SELECT sum(n) FROM t")).containsExactly("15");
  }
}
