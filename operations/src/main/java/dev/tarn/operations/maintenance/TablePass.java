package dev.tarn.operations.maintenance;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.names.ObjectName;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.catalogs.Entries;
import dev.tarn.operations.context.Lakehouse;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.executor.Cancellation;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.policies.maintenance.Admission;
import dev.tarn.policies.maintenance.Amounts;
import dev.tarn.policies.maintenance.BackOff;
import dev.tarn.policies.maintenance.Decision;
import dev.tarn.policies.maintenance.Estimate;
import dev.tarn.policies.maintenance.Evaluation;
import dev.tarn.policies.maintenance.OperationType;
import dev.tarn.policies.maintenance.Verdict;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Evaluates and maintains one table. Unless it is a dry run, the caller holds the table's turn. */
final class TablePass {
  /**
   * What all the tables of a pass share.
   *
   * @param requestedBy null in the background
   */
  record Setup(
      Lakehouse lakehouse,
      Contexts contexts,
      Cancellation cancellation,
      List<Maintenance> kinds,
      Occasion occasion,
      @Nullable String requestedBy) {}

  /** Says why work that is worth doing must wait, if it must. */
  interface Gate {
    Gate OPEN = (wanted, last) -> Optional.empty();

    Optional<Evaluation> obstacle(Evaluation wanted, @Nullable Decision last);
  }

  private final Setup setup;
  private final Entry table;
  private final ObjectName name;
  private final PredictiveSetting setting;
  private final Ledger ledger;

  TablePass(Setup setup, Entry table) {
    this.setup = setup;
    this.table = table;
    name = Entries.nameOf(setup.lakehouse().metastore(), table);
    setting = PredictiveSetting.of(setup.lakehouse().metastore(), table);
    ledger = new Ledger(setup.lakehouse(), table.id());
  }

  Ledger ledger() {
    return ledger;
  }

  /** The types that some kind has, in the order in which they run. */
  List<OperationType> types() {
    return setup.kinds().stream().map(Maintenance::type).distinct().sorted().toList();
  }

  /** Those of the type's kinds that are asked about this table. */
  List<Maintenance> kinds(OperationType type) {
    return setup.kinds().stream()
        .filter(kind -> kind.type() == type && (kind.hasDeadlines() || optOut().isEmpty()))
        .toList();
  }

  /** A hash of all that a decision depends on, but for the table's log and the time. */
  String inputs(OperationType type) {
    StringJoiner inputs = new StringJoiner("\n").add(optOut().map(Evaluation::reason).orElse(""));
    for (Maintenance kind : kinds(type)) {
      inputs.add(kind.inputs(setup.lakehouse(), table));
      inputs.add(Usage.stamp(setup.lakehouse(), table.id()));
    }
    return UUID.nameUUIDFromBytes(inputs.toString().getBytes(StandardCharsets.UTF_8)).toString();
  }

  /**
   * Decides on one type, and remembers the decision. Empty if the type does not concern the table.
   *
   * @param act whether to do work that is worth doing. If not, its decision is not remembered.
   */
  Optional<Decision> decide(OperationType type, Gate gate, boolean act) {
    KindState.Seen seen = new KindState.Seen(-1, "", now());
    Decision decision;
    try (OperationContext context = setup.contexts().asServer()) {
      String inputs = inputs(type);
      TableHandle handle =
          kinds(type).isEmpty() ? null : Scopes.open(context, table, Privilege.MODIFY);
      seen =
          new KindState.Seen(
              handle == null ? -1 : handle.table().latest().version(), inputs, now());
      Optional<Proposal> proposal =
          handle == null ? Optional.empty() : propose(context, handle, type);
      decision =
          proposal.isPresent() ? judge(type, proposal.get().evaluation(), gate) : unasked(type);
      if (decision != null && decision.verdict() == Verdict.RUN) {
        if (!act) {
          return Optional.of(decision);
        }
        decision = carryOut(decision, proposal.orElseThrow(), Objects.requireNonNull(handle));
      }
    } catch (RuntimeException e) {
      setup.cancellation().check();
      decision = failed(type, Failures.log("Evaluating " + type + " for " + name, e), null);
    }
    remember(type, decision, seen);
    return Optional.ofNullable(decision);
  }

  private void remember(OperationType type, @Nullable Decision decision, KindState.Seen seen) {
    ledger.update(type, state -> state.decided(decision, seen));
  }

  private Optional<Proposal> propose(
      OperationContext context, TableHandle handle, OperationType type) {
    for (Maintenance kind : kinds(type)) {
      Optional<Proposal> proposal = kind.evaluate(context, handle, setup.occasion());
      if (proposal.isPresent()) {
        return proposal;
      }
    }
    return Optional.empty();
  }

  private @Nullable Decision unasked(OperationType type) {
    boolean spared =
        setup.kinds().stream().anyMatch(kind -> kind.type() == type && !kind.hasDeadlines());
    return optOut()
        .filter(why -> spared)
        .map(why -> Decision.of(type, Verdict.SKIP, why, now()))
        .orElse(null);
  }

  private Optional<Evaluation> optOut() {
    if (!Scopes.isManaged(table)) {
      return Optional.of(
          Evaluation.skip(
              "EXTERNAL_TABLE",
              "Predictive optimization is for managed tables. A maintenance job can look after this one."));
    }
    return setting.enabled()
        ? Optional.empty()
        : Optional.of(
            Evaluation.skip(
                "OPTIMIZATION_DISABLED",
                "Predictive optimization is set to " + setting.text() + "."));
  }

  private Decision judge(OperationType type, Evaluation raw, Gate gate) {
    KindState state = ledger.state(type);
    Evaluation evaluation = Admission.corrected(raw, state.correction(), now());
    if (!evaluation.worthRunning()) {
      return Decision.of(type, Verdict.SKIP, evaluation, now());
    }
    Optional<Evaluation> optOut = optOut().filter(why -> evaluation.deadline() == null);
    if (optOut.isPresent()) {
      Evaluation why = optOut.get();
      return Decision.of(type, Verdict.SKIP, evaluation.overruled(why.code(), why.reason()), now());
    }
    return gate.obstacle(evaluation, state.decision())
        .map(obstacle -> Decision.of(type, Verdict.DEFER, obstacle, now()))
        .orElseGet(() -> Decision.of(type, Verdict.RUN, evaluation, now()));
  }

  private Decision carryOut(Decision decision, Proposal proposal, TableHandle handle) {
    OperationType type = decision.type();
    Estimate uncorrected = proposal.evaluation().estimate();
    MaintenanceAction.Forecast forecast =
        new MaintenanceAction.Forecast(
            decision.evaluation(),
            uncorrected,
            ledger.state(type).correction().timeShare(uncorrected, now()),
            ledger.baseline());
    MaintenanceAction action =
        new MaintenanceAction(
            UUID.randomUUID(), name, type, setup.requestedBy(), now(), forecast, null);
    ledger.begin(action);
    Outcome outcome;
    try {
      outcome = proposal.work().run();
    } catch (RuntimeException e) {
      ledger.end(action.ended(now(), -1, Failures.classOf(e), Outcome.of(0)));
      setup.cancellation().check();
      return failed(type, Failures.log(type + " of " + name, e), decision.evaluation());
    }
    ledger.end(action.ended(now(), handle.table().latest().version(), null, outcome));
    return decision.withMetrics(outcome.metrics());
  }

  private Decision failed(OperationType type, String error, @Nullable Evaluation attempted) {
    BackOff backOff = ledger.state(type).backOff().failed(now());
    ledger.update(type, state -> state.withBackOff(backOff));
    String reason =
        "%s in a row; the server's log has the error's text. The background loop backs off until %s."
            .formatted(Amounts.count(backOff.failures(), "failure"), backOff.retryAt());
    Evaluation evaluation =
        attempted == null ? Evaluation.skip(error, reason) : attempted.overruled(error, reason);
    return Decision.of(
        type,
        Verdict.FAILED,
        evaluation.withFigure("failures", backOff.failures()).withRecheckAt(backOff.retryAt()),
        now());
  }

  private Instant now() {
    return setup.lakehouse().clock().instant().truncatedTo(ChronoUnit.MILLIS);
  }
}
