package dev.tarn.server.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.operations.tables.TableSpec;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TableRequestTest {
  @Test
  void thePropertiesOfATableWithChosenKeysCanBeSentBack() {
    Map<String, String> properties =
        Map.of(
            "team", "red",
            "clusteringColumns", "[[\"a\"]]",
            "tarn.layout.chosenKeys", "a",
            "tarn.layout.cuts", "first");
    TableSpec spec =
        new TableRequest("t", "main", "default", null, null, null, null, null, properties).spec();
    assertThat(spec.properties()).isEqualTo(Map.of("team", "red"));
    assertThat(spec.clusteringKeys()).containsExactly(ColumnPath.of("a"));
  }
}
