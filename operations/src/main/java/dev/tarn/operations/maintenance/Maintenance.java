package dev.tarn.operations.maintenance;

import dev.tarn.model.metastore.Entry;
import dev.tarn.operations.context.Lakehouse;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.policies.maintenance.OperationType;
import java.time.Duration;
import java.util.Optional;

/**
 * One kind of maintenance, listed in {@link MaintenanceKinds}. Predictive optimization asks it
 * about managed tables, as the server's own user, and sees to order, budget, back-off and history.
 */
public interface Maintenance {
  OperationType type();

  /**
   * Judges a table as it is now, and changes nothing. It is asked again just before its work runs,
   * and after the kinds before it have run.
   *
   * @return empty if this kind does not concern the table, as expiry a table without a policy
   */
  Optional<Proposal> evaluate(OperationContext context, TableHandle table, Occasion occasion);

  /** Whether its work can have a deadline. If so, it is asked about opted-out tables too. */
  default boolean hasDeadlines() {
    return false;
  }

  /**
   * Text that changes whenever something outside the table's log may change the answer, such as the
   * policies that reach it. It is read for every table in every round, so it must come from memory.
   * The background loop evaluates a table only when this, its version or its number of scans has
   * changed, at {@link Evaluation#recheckAt}, and once a day.
   */
  default String inputs(Lakehouse lakehouse, Entry table) {
    return "";
  }

  /** The least time between two evaluations of one table in the background, if they are dear. */
  default Duration spacing() {
    return Duration.ZERO;
  }
}
