package dev.tarn.storage.table;

import dev.tarn.model.errors.TarnException;
import dev.tarn.storage.errors.ConflictError;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs a piece of work again until its commit no longer conflicts. */
final class Attempts {
  /** From the third on, only writers outside this process can make an attempt fail. */
  private static final int MOST_ATTEMPTS = 10;

  private final DeltaTable table;
  private final Deque<Lock> held = new ArrayDeque<>();
  private final List<Transaction> begun = new ArrayList<>();

  Attempts(DeltaTable table) {
    this.table = table;
  }

  /**
   * @param planned the version that the work was planned for; null if it adapts to any
   */
  <T> T run(@Nullable Snapshot planned, Function<Transaction, T> work) {
    try {
      for (int attempt = 1; ; attempt++) {
        Transaction transaction = begin(planned, attempt);
        try {
          return work.apply(transaction);
        } catch (TarnException e) {
          if (!(e.errorClass() instanceof ConflictError conflict)
              || (planned != null && !conflict.concernsOnlyData())
              || transaction.mayHaveCommitted()
              || attempt == MOST_ATTEMPTS) {
            throw e;
          }
        }
        if (attempt <= 2) {
          Lock lock =
              attempt == 1 ? table.committer().turnToChange() : table.committer().turnToCommit();
          lock.lock();
          held.push(lock);
        }
      }
    } finally {
      held.forEach(Lock::unlock);
      // Only now, because an attempt may reuse the files of an earlier one.
      for (Transaction transaction : begun) {
        begun.stream()
            .filter(Transaction::mayHaveCommitted)
            .filter(other -> !other.equals(transaction))
            .forEach(transaction::disown);
        transaction.close();
      }
    }
  }

  private Transaction begin(@Nullable Snapshot planned, int attempt) {
    if (planned != null && attempt == 1) {
      return track(table.begin(planned));
    }
    try (Pin latest = table.pinLatest()) {
      if (planned != null) {
        DefinitionChange.requireHarmless(planned.metadata(), latest.snapshot().metadata());
      }
      return track(table.begin(latest.snapshot()));
    }
  }

  private Transaction track(Transaction transaction) {
    begun.add(transaction);
    return transaction;
  }
}
