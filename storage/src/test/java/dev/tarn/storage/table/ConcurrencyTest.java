package dev.tarn.storage.table;

import static dev.tarn.storage.errors.ConflictError.DELTA_CONCURRENT_APPEND;
import static dev.tarn.storage.errors.ConflictError.DELTA_CONCURRENT_DELETE_DELETE;
import static dev.tarn.storage.errors.ConflictError.DELTA_CONCURRENT_DELETE_READ;
import static dev.tarn.storage.errors.ConflictError.DELTA_CONCURRENT_TRANSACTION;
import static dev.tarn.storage.errors.ConflictError.DELTA_METADATA_CHANGED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.model.predicates.Predicate;
import dev.tarn.model.predicates.Term;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.storage.actions.Action;
import dev.tarn.storage.actions.DataFile;
import dev.tarn.storage.features.Protocol;
import dev.tarn.storage.schema.TableProperties;
import dev.tarn.storage.statistics.StoredStatistics;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ConcurrencyTest extends TableTestBase {
  /** Commits a transaction that began before another process's did. */
  private Snapshot overtaken(Consumer<Transaction> loser, Consumer<Transaction> winner) {
    try (Transaction transaction = table.begin(table.latest())) {
      loser.accept(transaction);
      commit(inAnotherProcess(), winner);
      return transaction.commit(WRITE);
    }
  }

  private Consumer<Transaction> appending(long from, long to) {
    return transaction -> transaction.add(List.of(file(from, to)));
  }

  private static Consumer<Transaction> setting(String key, String value) {
    return transaction ->
        transaction.updateMetadata(transaction.metadata().withProperty(key, value));
  }

  @Test
  void deletionsOfDifferentRowsInOneFileMerge() {
    create();
    append(0, 4);
    Snapshot after = overtaken(t -> delete(t, 1), t -> delete(t, 3));
    assertThat(ids(after)).containsExactly(0L, 2L, 4L);
    assertThat(ids(inAnotherProcess().latest())).containsExactly(0L, 2L, 4L);
  }

  @Test
  void deletionsThatTogetherCoverAFileRemoveIt() {
    create();
    append(0, 1);
    assertThat(overtaken(t -> delete(t, 0), t -> delete(t, 1)).files()).isEmpty();
  }

  @Test
  void deletionsOfTheSameRowConflict() {
    create();
    append(0, 4);
    assertFails(
        DELTA_CONCURRENT_DELETE_DELETE, "", () -> overtaken(t -> delete(t, 1), t -> delete(t, 1)));
  }

  @Test
  void theFirstDeletionVectorBringsPropertyAndFeatureAndFailsNobody() {
    Snapshot created = create();
    append(0, 4);
    assertThat(created.protocol()).isEqualTo(Protocol.BASE);

    overtaken(appending(5, 5).andThen(setting("team", "red")), t -> delete(t, 2));

    assertThat(table.log().readCommit(2))
        .hasAtLeastOneElementOfType(Action.SetProtocol.class)
        .hasAtLeastOneElementOfType(Action.SetMetadata.class);
    Snapshot after = inAnotherProcess().latest();
    assertThat(after.protocol().readerFeatures()).containsExactly("deletionVectors");
    assertThat(after.properties())
        .isEqualTo(Map.of("team", "red", TableProperties.DELETION_VECTORS, "true"));
    assertThat(ids(after)).containsExactly(0L, 1L, 3L, 4L, 5L);
  }

  @Test
  void turningDeletionVectorsOffStopsAWriterOfThem() {
    create();
    append(0, 4);
    assertFails(
        DELTA_METADATA_CHANGED,
        "enableDeletionVectors",
        () -> overtaken(t -> delete(t, 1), setting(TableProperties.DELETION_VECTORS, "false")));
  }

  @Test
  void aBlindAppendConflictsOnlyUnderSerializable() {
    create();
    append(0, 4);
    assertThat(ids(overtaken(t -> delete(t, 1), appending(1, 1)))).contains(1L);

    alter(metadata -> metadata.withProperty(TableProperties.ISOLATION_LEVEL, "Serializable"));
    assertFails(DELTA_CONCURRENT_APPEND, "", () -> overtaken(t -> delete(t, 2), appending(2, 2)));
  }

  @Test
  void aBlindAppendConflictsWithANewConstraint() {
    create();
    assertFails(
        DELTA_CONCURRENT_APPEND,
        "",
        () ->
            overtaken(
                setting("delta.constraints.positive", "id > 0")
                    .andThen(t -> t.read(Predicate.TRUE)),
                appending(-1, -1)));
  }

  @Test
  void aReadersAppendConflictsOnlyWhereThePredicateMayMatch() {
    create();
    Consumer<Transaction> upsertSeven = appending(7, 7).andThen(t -> t.read(idIs(7)));
    assertThat(ids(overtaken(appending(8, 8).andThen(t -> t.read(idIs(8))), upsertSeven)))
        .containsExactly(7L, 8L);
    assertFails(DELTA_CONCURRENT_APPEND, "Version 3", () -> overtaken(upsertSeven, upsertSeven));
  }

  @Test
  void aReadConflictsWithADeletionEvenAfterItsRowsHaveMoved() {
    create();
    DataFile original = append(0, 4);
    try (Transaction merge = table.begin(table.latest())) {
      merge.read(idIs(2));
      commit(table, t -> t.rearrange(List.of(original), List.of(file(0, 4))));
      commit(table, t -> delete(t, 2));
      assertFails(DELTA_CONCURRENT_DELETE_READ, "Version 3", () -> merge.commit(WRITE));
    }
  }

  @Test
  void rowsThatComeBackCountAsAppended() {
    create();
    DataFile whole = append(0, 4);
    commit(table, t -> delete(t, 2));
    Consumer<Transaction> restore =
        t -> {
          t.remove(t.snapshot().files());
          t.addExisting(List.of(whole));
        };
    assertFails(DELTA_CONCURRENT_APPEND, "", () -> overtaken(t -> delete(t, 2), restore));
  }

  @Test
  void compactionConflictsWithADeletionAndItsOutputIsDiscarded() {
    create();
    DataFile original = append(0, 4);
    DataFile compacted = file(0, 4);
    assertFails(
        DELTA_CONCURRENT_DELETE_DELETE,
        "",
        () ->
            overtaken(t -> t.rearrange(List.of(original), List.of(compacted)), t -> delete(t, 2)));
    assertThat(table.location().resolve(compacted.key())).doesNotExist();
    assertThat(ids(table.latest())).containsExactly(0L, 1L, 3L, 4L);
  }

  @Test
  void aWriterOvertakenByCompactionRunsAgainAndKeepsFilesThatItReuses() {
    create();
    DataFile original = append(0, 4);
    DataFile updated = file(20, 20);
    Snapshot planned = table.latest();
    commit(inAnotherProcess(), t -> t.rearrange(List.of(original), List.of(file(0, 4))));

    Snapshot after =
        table.write(
            planned,
            transaction -> {
              delete(transaction, 2);
              transaction.add(List.of(updated));
              return transaction.commit(WRITE);
            });

    assertThat(ids(after)).containsExactly(0L, 1L, 3L, 4L, 20L);
  }

  @Test
  void aSchemaChangeFailsAWriterButAnUnrelatedPropertyDoesNot() {
    create();
    assertThat(ids(overtaken(appending(1, 1), setting("team", "red")))).containsExactly(1L);
    StructType wider = StructType.of(SCHEMA.field(0), new Field("note", Primitive.STRING));
    assertFails(
        DELTA_METADATA_CHANGED,
        "schema",
        () -> overtaken(appending(2, 2), t -> t.updateMetadata(t.metadata().withSchema(wider))));
  }

  @Test
  void anAppendOutlivesTheEndOfPartitioning() {
    create();
    StructType wider = StructType.of(SCHEMA.field(0), new Field("day", Primitive.INT));
    alter(metadata -> metadata.withSchema(wider).withPartitionColumns(List.of("day")));
    Path written = table.location().resolve(file(1, 1).key());
    DataFile file =
        DataFile.written(table.location(), written, Map.of("day", "3"), StoredStatistics.NONE);
    Snapshot after =
        overtaken(
            t -> t.add(List.of(file)),
            t -> t.updateMetadata(t.metadata().withPartitionColumns(List.of())));
    assertThat(after.files()).containsExactly(file.withoutPartitionValues());
  }

  @Test
  void identityValuesConflictOnlyWithThoseWhoCouldTurnThemBack() {
    create();
    append(0, 4);
    assertThat(ids(overtaken(t -> delete(t, 1), numberingUpTo(5)))).hasSize(4);
    assertFails(
        DELTA_CONCURRENT_TRANSACTION,
        "identity",
        () -> overtaken(numberingUpTo(6), numberingUpTo(6)));
    assertFails(
        DELTA_CONCURRENT_TRANSACTION,
        "identity",
        () -> overtaken(setting("team", "red"), numberingUpTo(7)));
  }

  @Test
  void newKeysFailNoInsertThatNumbersItsRows() {
    create();
    Snapshot after =
        overtaken(appending(0, 4).andThen(numberingUpTo(4)), t -> t.clusterBy(List.of(ID)));
    assertThat(after.clusteringKeys()).containsExactly(ID);
    assertThat(ids(after)).hasSize(5);
    assertFails(
        DELTA_METADATA_CHANGED,
        "the clustering keys",
        () -> overtaken(setting("team", "red"), t -> t.clusterBy(List.of())));
  }

  private static Consumer<Transaction> numberingUpTo(long mark) {
    Field id = SCHEMA.field(0).withMetadata("delta.identity.highWaterMark", mark);
    return t -> t.updateMetadata(t.metadata().withSchema(StructType.of(id)));
  }

  @Test
  void oneApplicationOrDomainHasOneWriterAtATime() {
    create();
    Consumer<Transaction> batch = t -> t.setAppVersion("loader", 1);
    assertFails(DELTA_CONCURRENT_TRANSACTION, "loader", () -> overtaken(batch, batch));
    assertFails(
        DELTA_CONCURRENT_TRANSACTION,
        "notes",
        () -> overtaken(t -> t.setDomain("notes", "1"), t -> t.setDomain("notes", "2")));
  }

  @Test
  void writersCompactionAndAnOutsideAppenderNeverFailEachOther() throws Exception {
    create();
    append(0, 29);
    DeltaTable outside = inAnotherProcess();
    List<Callable<Object>> work = new ArrayList<>();
    for (long id = 0; id < 24; id++) {
      long row = id;
      work.add(() -> table.write(table.latest(), t -> deleteAndCommit(t, row)));
      work.add(() -> commit(row % 2 == 0 ? table : outside, appending(100 + row, 100 + row)));
      if (id % 6 == 0) {
        work.add(() -> table.write(table.latest(), this::compactLowIds));
      }
    }
    ExecutorService threads = Executors.newFixedThreadPool(8);
    for (Future<Object> done : threads.invokeAll(work)) {
      done.get();
    }
    threads.shutdown();

    assertThat(ids(inAnotherProcess().latest()))
        .isEqualTo(
            LongStream.concat(LongStream.range(24, 30), LongStream.range(100, 124))
                .boxed()
                .toList());
  }

  private static Snapshot deleteAndCommit(Transaction transaction, long id) {
    delete(transaction, id);
    return transaction.commit(WRITE);
  }

  private Snapshot compactLowIds(Transaction transaction) {
    Snapshot seen = transaction.snapshot();
    transaction.rearrange(
        seen.files(new Predicate.Compare(Term.of(ID), Predicate.Comparison.LESS, 100L)),
        ids(seen).stream().filter(id -> id < 100).map(id -> file(id, id)).toList());
    return transaction.commit(WRITE);
  }
}
