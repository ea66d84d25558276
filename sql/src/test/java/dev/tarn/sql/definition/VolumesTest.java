package dev.tarn.sql.definition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.model.names.SchemaName;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.tables.PurgeDropped;
import dev.tarn.sql.testing.TestEngine;
import dev.tarn.sql.testing.TestSession;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VolumesTest {
  private static final AtomicReference<Instant> NOW = new AtomicReference<>(Instant.now());
  @TempDir static Path root;
  private static TestEngine engine;
  private static Path outside;
  private final TestSession admin = engine.session();
  private final SchemaName schema = admin.session().schema();
  private final String volumes = "/Volumes/main/" + schema.schema();

  @BeforeAll
  static void start() throws IOException {
    InstantSource time = NOW::get;
    engine =
        new TestEngine(Files.createDirectory(root.resolve("data")), time.withZone(ZoneOffset.UTC));
    outside = Files.createDirectory(root.resolve("outside")).toRealPath();
    engine
        .session()
        .run(
            "CREATE EXTERNAL LOCATION outside URL '" + outside + "'",
            "CREATE USER ann",
            "GRANT USE CATALOG, USE SCHEMA ON CATALOG main TO ann");
  }

  @AfterAll
  static void stop() {
    engine.close();
  }

  @Test
  void isCreatedListedRenamedAndDropped() {
    admin.run(
        "CREATE VOLUME a COMMENT 'c'", "CREATE VOLUME IF NOT EXISTS a", "CREATE TABLE a (n INT)");
    admin.run("ALTER VOLUME a RENAME TO b", "DROP TABLE a");

    assertThat(admin.lines("SELECT volume_name FROM (SHOW VOLUMES)")).containsExactly("b");
    assertThat(admin.lines("SELECT volume_type, comment FROM (DESCRIBE VOLUME b)"))
        .containsExactly("MANAGED|c");
    assertThatThrownBy(() -> admin.run("DROP SCHEMA " + schema)).hasMessageContaining("NOT_EMPTY");
    admin.run("DROP VOLUME b", "DROP VOLUME IF EXISTS b");
    assertThatThrownBy(() -> admin.run("DROP VOLUME b"))
        .hasMessageContaining("VOLUME_DOES_NOT_EXIST");
  }

  @Test
  void readVolumeOpensItsFilesAndNoOthers() throws IOException {
    admin.run("CREATE VOLUME v", "CREATE VOLUME secret");
    Files.writeString(folder("v").resolve("a.csv"), "n\n1\n");
    Path hidden = Files.writeString(folder("secret").resolve("b.csv"), "n\n2\n");
    TestSession ann = engine.sessionAs("ann");
    String read = "SELECT n FROM read_files('%s', format => 'csv')";

    assertThatThrownBy(() -> ann.run(read.formatted(volumes + "/v")))
        .hasMessageContaining("READ VOLUME");
    admin.run("GRANT READ VOLUME ON VOLUME v TO ann");
    assertThat(ann.lines(read.formatted(volumes + "/v/*.csv"))).containsExactly("1");

    Files.createSymbolicLink(folder("v").resolve("link.csv"), hidden);
    String sibling = volumes + "/v/../" + folder("secret").getFileName();
    for (String path :
        List.of(volumes + "/v", volumes + "/v/link.csv", sibling, hidden.toString())) {
      assertThatThrownBy(() -> ann.run(read.formatted(path)))
          .as(path)
          .hasMessageContaining("INSUFFICIENT_PERMISSIONS");
    }
  }

  @Test
  void sharesNoFolderWithATableOrAnotherVolume() {
    admin.run(
        "CREATE TABLE t (n INT) LOCATION '%s/a/t'".formatted(outside),
        "CREATE EXTERNAL VOLUME v LOCATION '%s/b'".formatted(outside));

    for (String sql :
        List.of(
            "CREATE EXTERNAL VOLUME w LOCATION '%s/a'",
            "CREATE EXTERNAL VOLUME w LOCATION '%s/a/t/_delta_log'",
            "CREATE EXTERNAL VOLUME w LOCATION '%s/b/c'",
            "CREATE TABLE u (n INT) LOCATION '%s/b/u'")) {
      assertThatThrownBy(() -> admin.run(sql.formatted(outside)))
          .as(sql)
          .hasMessageContaining("LOCATION_OVERLAP");
    }
  }

  @Test
  void onlyAManagedVolumesFilesGoAWeekAfterItsDrop() throws IOException {
    admin.run("CREATE VOLUME m", "CREATE EXTERNAL VOLUME e LOCATION '%s/kept'".formatted(outside));
    Path managed = Files.writeString(folder("m").resolve("f"), "1");
    Path external = Files.writeString(folder("e").resolve("f"), "2");
    Files.createSymbolicLink(folder("m").resolve("link"), folder("e"));
    admin.run("DROP SCHEMA " + schema + " CASCADE");

    purgeAfter(Duration.ofDays(6));
    assertThat(managed).exists();
    purgeAfter(Duration.ofDays(2));
    assertThat(managed.getParent()).doesNotExist();
    assertThat(external).exists();
  }

  private static void purgeAfter(Duration time) {
    NOW.updateAndGet(now -> now.plus(time));
    try (OperationContext context = engine.lakehouse().begin(Access.ADMIN)) {
      PurgeDropped.run(context);
    }
  }

  private Path folder(String volume) {
    Object url = admin.value("SELECT storage_location FROM (DESCRIBE VOLUME " + volume + ")");
    return Path.of(URI.create((String) url));
  }
}
