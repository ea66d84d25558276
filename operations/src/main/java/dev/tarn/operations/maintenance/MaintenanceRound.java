package dev.tarn.operations.maintenance;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.Metastore;
import dev.tarn.operations.access.Securable;
import dev.tarn.operations.advice.Surveys;
import dev.tarn.operations.context.Lakehouse;
import dev.tarn.operations.executor.Cancellation;
import dev.tarn.policies.maintenance.Admission;
import dev.tarn.policies.maintenance.Decision;
import dev.tarn.policies.maintenance.Evaluation;
import dev.tarn.policies.maintenance.OperationType;
import dev.tarn.policies.maintenance.Verdict;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One round of the background loop: it evaluates the tables for which something has changed, and
 * then maintains them, the most valuable first.
 */
final class MaintenanceRound {
  private static final Duration BUDGET_PERIOD = Duration.ofHours(1);
  private static final Duration LONGEST_UNSEEN = Duration.ofDays(1);

  private static final Duration LONGEST_YIELD = Duration.ofMillis(50);

  private record Wanted(UUID table, Evaluation best) {}

  private final TablePass.Setup setup;
  private final Lakehouse lakehouse;
  private final LoopSettings settings;

  /** Null until it is needed, and again after each action. */
  private @Nullable Long spentBytes;

  MaintenanceRound(
      Lakehouse lakehouse,
      Contexts contexts,
      Cancellation cancellation,
      LoopSettings settings,
      List<Maintenance> kinds) {
    this.setup =
        new TablePass.Setup(lakehouse, contexts, cancellation, kinds, Occasion.BACKGROUND, null);
    this.lakehouse = lakehouse;
    this.settings = settings;
  }

  void run() {
    Metastore store = lakehouse.metastore();
    List<Wanted> wanted = new ArrayList<>();
    for (Entry table : Scopes.tables(store, Securable.metastore(store.id()))) {
      inTurn(
          table.id(),
          each -> evaluate(each).ifPresent(best -> wanted.add(new Wanted(each.id(), best))));
    }
    wanted.sort(Comparator.comparing(Wanted::best, Admission.MOST_VALUABLE_FIRST));
    wanted.forEach(each -> inTurn(each.table(), this::maintain));
  }

  /** Neither one table's trouble nor a long job on it may keep the others waiting. */
  private void inTurn(UUID id, Consumer<Entry> work) {
    setup.cancellation().check();
    try {
      Turns.takeIfFree(
          lakehouse,
          id,
          () -> lakehouse.metastore().get(id).filter(table -> !table.isDropped()).ifPresent(work));
    } catch (RuntimeException e) {
      setup.cancellation().check();
      Failures.log("Maintenance of the table " + id, e);
    }
  }

  /** The most valuable of the actions that may run now. */
  private Optional<Evaluation> evaluate(Entry table) {
    TablePass pass = new TablePass(setup, table);
    pass.ledger().recover();
    List<OperationType> due = due(pass, table);
    if (!due.isEmpty()) {
      lakehouse.foreground().awaitLull(LONGEST_YIELD, setup.cancellation());
      pass.ledger().measure(ActionHistory.SCANS_COMPARED);
    }
    List<Evaluation> wanted = new ArrayList<>();
    for (OperationType type : due) {
      pass.decide(type, gate(table, false), false)
          .filter(decision -> decision.verdict() == Verdict.RUN)
          .ifPresent(decision -> wanted.add(decision.evaluation()));
    }
    pass.ledger().save();
    Surveys.refresh(setup.contexts(), setup.lakehouse(), table, Surveys.Effort.BACKGROUND);
    return wanted.stream().min(Admission.MOST_VALUABLE_FIRST);
  }

  private void maintain(Entry table) {
    TablePass pass = new TablePass(setup, table);
    List<OperationType> due = due(pass, table);
    boolean acted = false;
    for (OperationType type : pass.types()) {
      if (due.contains(type) || (acted && !pass.ledger().state(type).backOff().holdsAt(now()))) {
        Verdict verdict =
            pass.decide(type, gate(table, acted), true).map(Decision::verdict).orElse(Verdict.SKIP);
        if (verdict == Verdict.RUN || verdict == Verdict.FAILED) {
          spentBytes = null;
        }
        acted |= verdict == Verdict.RUN;
      }
    }
    pass.ledger().save();
    Surveys.refresh(setup.contexts(), setup.lakehouse(), table, Surveys.Effort.QUICK);
  }

  private List<OperationType> due(TablePass pass, Entry table) {
    Map<Long, Boolean> changed = new HashMap<>();
    List<OperationType> due = new ArrayList<>();
    for (OperationType type : pass.types()) {
      KindState state = pass.ledger().state(type);
      KindState.Seen seen = state.seen();
      boolean stale =
          !seen.inputs().equals(pass.inputs(type))
              || (seen.version() >= 0
                  && changed.computeIfAbsent(
                      seen.version(),
                      version -> Scopes.hasChangedSince(lakehouse, table, version)));
      Duration spacing =
          pass.kinds(type).stream()
              .map(Maintenance::spacing)
              .min(Comparator.naturalOrder())
              .orElse(Duration.ZERO);
      if (isDue(table, state, stale && !now().isBefore(seen.at().plus(spacing)))) {
        due.add(type);
      }
    }
    return due;
  }

  private boolean isDue(Entry table, KindState state, boolean stale) {
    if (state.backOff().holdsAt(now())) {
      return false;
    }
    Decision last = state.decision();
    if (stale || !now().isBefore(state.seen().at().plus(LONGEST_UNSEEN))) {
      return true;
    }
    if (last == null) {
      return false;
    }
    Instant recheckAt = last.evaluation().recheckAt();
    return switch (last.verdict()) {
      case FAILED, RUN -> true;
      case DEFER ->
          gate(table, false)
              .obstacle(last.evaluation(), last)
              .filter(obstacle -> obstacle.code().equals(last.code()))
              .isEmpty();
      case SKIP -> recheckAt != null && !now().isBefore(recheckAt);
    };
  }

  private TablePass.Gate gate(Entry table, boolean justMaintained) {
    return (wanted, last) -> {
      if (spentBytes == null) {
        spentBytes = ActionHistory.spentSince(lakehouse, now().minus(BUDGET_PERIOD));
      }

      return new Admission(
              QuietWindows.openFor(lakehouse, table).orElse(null),
              spentBytes,
              settings.budgetBytes(),
              justMaintained ? null : Scopes.delta(lakehouse, table).latest().timestamp(),
              settings.interval())
          .obstacle(wanted, last, now());
    };
  }

  private Instant now() {
    return lakehouse.clock().instant();
  }
}
