package dev.tarn.storage.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.model.errors.TarnException;
import dev.tarn.model.types.ArrayType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.storage.actions.DataFile;
import dev.tarn.storage.errors.StorageError;
import dev.tarn.storage.features.Protocol;
import dev.tarn.storage.schema.ColumnMapping;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProtocolTest extends TableTestBase {
  @Test
  void anUnknownReaderFeatureIsRefusedByName() throws IOException {
    create();
    outsideCommit(
        "{'protocol':{'minReaderVersion':3,'minWriterVersion':7,'readerFeatures':['catalogManaged'],'writerFeatures':['catalogManaged']}}");
    assertFails(StorageError.DELTA_UNSUPPORTED_FEATURES_FOR_READ, "catalogManaged", table::latest);
  }

  @Test
  void anUnknownWriterFeatureAllowsReadsOnlyEvenIfItComesMidway() throws IOException {
    create();
    append(1, 1);
    try (Transaction early = table.begin(table.latest())) {
      outsideCommit(
          "{'protocol':{'minReaderVersion':1,'minWriterVersion':7,'writerFeatures':['rowTracking']}}");
      assertFails(
          StorageError.DELTA_UNSUPPORTED_FEATURES_FOR_WRITE,
          "rowTracking",
          () -> early.commit(WRITE));
    }
    assertThat(ids(table.latest())).containsExactly(1L);
    assertFails(
        StorageError.DELTA_UNSUPPORTED_FEATURES_FOR_WRITE, "rowTracking", () -> append(2, 2));
    assertFails(
        StorageError.DELTA_UNSUPPORTED_FEATURES_FOR_WRITE, "rowTracking", table::checkpoint);
  }

  @Test
  void ordinaryWritesLeaveAnOldProtocolAlone() throws IOException {
    create();
    outsideCommit("{'protocol':{'minReaderVersion':1,'minWriterVersion':1}}");
    DataFile file = append(1, 2);
    commit(table, t -> t.remove(List.of(file)));
    Snapshot after = alter(metadata -> metadata.withProperty("team", "red"));
    assertThat(after.protocol()).isEqualTo(new Protocol(1, 1, Set.of(), Set.of()));
    assertThat(after.allowsDeletionVectors(false)).isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "delta.constraints.c, id > 0, 1, 3, ''",
    "delta.enableChangeDataFeed, true, 1, 4, ''",
    "delta.columnMapping.mode, name, 2, 5, ''",
    "delta.enableInCommitTimestamps, true, 1, 7, ''",
    "delta.feature.clustering, supported, 1, 7, ''",
    "delta.enableDeletionVectors, false, 1, 2, ''",
    "delta.enableDeletionVectors, true, 3, 7, deletionVectors",
    "delta.enableTypeWidening, true, 3, 7, typeWidening",
    "delta.checkpointPolicy, v2, 3, 7, v2Checkpoint",
    "delta.minReaderVersion, 3, 3, 7, ''"
  })
  void aPropertyRaisesTheProtocolOnlyAsFarAsItMust(
      String key, String value, int reader, int writer, String readerFeature) {
    Snapshot created = create(key, value);
    assertThat(created.protocol().minReaderVersion()).isEqualTo(reader);
    assertThat(created.protocol().minWriterVersion()).isEqualTo(writer);
    assertThat(String.join(",", created.protocol().readerFeatures())).isEqualTo(readerFeature);
    assertThat(created.properties())
        .doesNotContainKeys("delta.feature.clustering", "delta.minReaderVersion");
  }

  @Test
  void featuresImpliedByVersionNumbersSurviveTheMoveToNames() {
    create(ColumnMapping.MODE, "name");
    Protocol clustered = commit(table, t -> t.clusterBy(List.of(ID))).protocol();
    assertThat(clustered.minReaderVersion()).isEqualTo(2);
    assertThat(clustered.writerFeatures())
        .contains("columnMapping", "changeDataFeed", "clustering", "domainMetadata");
    Field local = new Field("at", new ArrayType(Primitive.TIMESTAMP_NTZ));
    Snapshot after = alter(m -> m.withSchema(StructType.of(m.schema().field(0), local)));
    assertThat(after.protocol().readerFeatures()).containsExactly("columnMapping", "timestampNtz");
  }

  @ParameterizedTest
  @CsvSource({
    "delta.enableRowTracking, true, rowTracking",
    "delta.feature.variantType, supported, variantType",
    "delta.appendOnly, maybe, true or false",
    "delta.logRetentionDuration, 1 month, interval 7 days",
    "delta.checkpointInterval, 0, from 1",
    "delta.minWriterVersion, 8, from 1 to 7",
    "delta.columnMapping.mode, position, 'none, name or id'"
  })
  void aBadPropertyIsRefusedAndNothingIsWritten(String key, String value, String reason) {
    assertThatThrownBy(() -> create(key, value))
        .isInstanceOf(TarnException.class)
        .hasMessageContaining(reason);
    assertThat(table.location()).doesNotExist();
  }
}
