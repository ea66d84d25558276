package dev.tarn.sql.change;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.model.types.ArrayType;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.MapType;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.sql.testing.TestEngine;
import dev.tarn.sql.testing.TestSession;
import dev.tarn.storage.features.Protocol;
import dev.tarn.storage.schema.TableMetadata;
import dev.tarn.storage.table.CommitDescription;
import dev.tarn.storage.table.DeltaTable;
import dev.tarn.storage.table.Transaction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Changes to tables that lie outside the data directory, or have rules that only others create. */
class ForeignTableChangesTest {
  @TempDir static Path folder;
  private static TestEngine engine;
  private static TestSession sql;

  @BeforeAll
  static void start() throws IOException {
    engine = new TestEngine(folder.resolve("data"));
    sql = engine.session();
    sql.run(
        "CREATE EXTERNAL LOCATION outside URL '%s'"
            .formatted(Files.createDirectory(folder.resolve("outside")).toUri()));
  }

  @AfterAll
  static void stop() {
    engine.close();
  }

  @Test
  void noChangeRaisesTheProtocol() {
    DeltaTable table = create("plain", new Field("id", Primitive.INT));
    Protocol before = table.latest().protocol();
    String name = "delta.`" + table.location() + "`";
    sql.run(
        "INSERT INTO " + name + " VALUES (1), (2), (3)",
        "DELETE FROM " + name + " WHERE id = 2",
        "UPDATE " + name + " SET id = 4 WHERE id = 3");
    assertThatThrownBy(
            () ->
                sql.run(
                    "INSERT WITH SCHEMA EVOLUTION INTO "
                        + name
                        + " SELECT 5, TIMESTAMP_NTZ '2031-01-01' AS at"))
        .hasMessageStartingWith("[DELTA_FEATURES_REQUIRE_MANUAL_ENABLEMENT]");
    assertThat(sql.lines("SELECT * FROM " + name + " ORDER BY id")).containsExactly("1", "4");
    assertThat(table.latest().protocol()).isEqualTo(before);
  }

  @Test
  void invariantsAndElementsThatCannotBeNullAreEnforced() {
    DataType element = StructType.of(new Field("a", new ArrayType(Primitive.INT, false)));
    DeltaTable table =
        create(
            "strict",
            new Field("id", Primitive.INT)
                .withMetadata("delta.invariants", "{\"expression\":{\"expression\":\"id > 0\"}}"),
            new Field("m", new MapType(Primitive.STRING, element, false)));
    String insert = "INSERT INTO delta.`" + table.location() + "` VALUES ";
    assertThatThrownBy(() -> sql.run(insert + "(0, NULL)"))
        .hasMessageContainingAll("DELTA_VIOLATE_CONSTRAINT_WITH_VALUES", "id > 0");
    for (String value : List.of("NULL", "struct(array(1, NULL))")) {
      assertThatThrownBy(() -> sql.run(insert + "(1, map('k', " + value + "))"))
          .hasMessageStartingWith("[DELTA_NOT_NULL_CONSTRAINT_VIOLATED]");
    }
    assertThat(sql.value(insert + "(1, NULL), (2, map('k', struct(array(1)), 'l', struct(NULL)))"))
        .isEqualTo(2L);
  }

  private static DeltaTable create(String name, Field... columns) {
    DeltaTable table = engine.lakehouse().tables().open(folder.resolve("outside").resolve(name));
    try (Transaction transaction = table.create(TableMetadata.of(StructType.of(columns)))) {
      transaction.commit(CommitDescription.of("CREATE TABLE", "someone"));
    }
    return table;
  }
}
