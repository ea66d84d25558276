package dev.tarn.storage.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.storage.actions.DataFile;
import dev.tarn.storage.errors.HoldError;
import dev.tarn.storage.log.CommitStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.Lock;
import org.junit.jupiter.api.Test;

/** Holds, and the end of history, as storage sees them. */
class HoldGateTest extends TableTestBase {
  private volatile boolean held;

  private DeltaTables guarded(CommitStore store) {
    DeltaTables tables = new DeltaTables(clock, store);
    tables.holds().consult(location -> held ? Optional.of("It is held.") : Optional.empty());
    table = tables.open(table.location());
    return tables;
  }

  @Test
  void aHoldThatArrivesBeforeTheCommitStopsItButNoAppend() {
    try (DeltaTables tables = guarded(CommitStore.LOCAL)) {
      create();
      DataFile first = append(1, 3);
      assertFails(
          HoldError.LEGAL_HOLD,
          "It is held.",
          () ->
              commit(
                  table,
                  transaction -> {
                    delete(transaction, 2);
                    held = true;
                  }));
      append(4, 4);
      commit(table, transaction -> transaction.rearrange(List.of(first), List.of(file(1, 3))));
      assertThat(ids(table.latest())).containsExactly(1L, 2L, 3L, 4L);

      now = now.plus(Duration.ofDays(100));
      table.checkpoint();
      assertFails(HoldError.LEGAL_HOLD, "old log", () -> table.forgetBefore(3));
      assertThat(tables.purge(table.location())).isFalse();
      assertThat(ids(table.atVersion(1))).containsExactly(1L, 2L, 3L);
    }
  }

  @Test
  void noHoldCanBePlacedWhileALosingCommitIsWritten() {
    AtomicReference<Lock> placing = new AtomicReference<>();
    List<Boolean> couldPlace = new ArrayList<>();
    CommitStore probing =
        (log, version, actions, time) -> {
          boolean free = placing.get().tryLock();
          if (free) {
            placing.get().unlock();
          }
          couldPlace.add(free);
          return CommitStore.LOCAL.putIfAbsent(log, version, actions, time);
        };
    try (DeltaTables tables = guarded(probing)) {
      placing.set(tables.holds().exclusive());
      create();
      append(1, 3);
      commit(table, transaction -> delete(transaction, 2));
    }
    assertThat(couldPlace).containsExactly(true, true, false);
  }

  @Test
  void forgettingKeepsLaterVersionsAndWaitsForReaders() {
    create();
    DataFile old = append(1, 3);
    long clean;
    try (Pin reader = table.pinLatest()) {
      commit(table, transaction -> transaction.remove(List.of(old)));
      clean = commit(table, transaction -> {}).version();
      append(7, 7);
      append(8, 8);
      assertThat(table.forgetBefore(clean)).isFalse();
      assertThat(ids(reader.snapshot())).hasSize(3);
    }
    assertThat(table.forgetBefore(clean)).isTrue();
    assertThat(table.forgetBefore(clean - 1)).isTrue();

    DeltaTable reopened = inAnotherProcess();
    assertThat(reopened.log().commits()).containsExactly(clean, clean + 1, clean + 2);
    assertThat(ids(reopened.atVersion(clean + 1))).containsExactly(7L);
    assertThat(ids(reopened.latest())).containsExactly(7L, 8L);
  }
}
