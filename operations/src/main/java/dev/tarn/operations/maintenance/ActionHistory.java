package dev.tarn.operations.maintenance;

import dev.tarn.operations.context.Lakehouse;
import dev.tarn.operations.records.AttachmentKind;
import dev.tarn.operations.records.JournalKind;
import dev.tarn.operations.records.Journaled;
import dev.tarn.operations.workload.TableScan;
import dev.tarn.operations.workload.Workloads;
import dev.tarn.policies.maintenance.Effect;
import dev.tarn.policies.maintenance.Estimate;
import dev.tarn.policies.maintenance.QueryCost;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The actions of predictive optimization, with the effect that each had on later queries. */
public final class ActionHistory {
  /** An action that has ended, beside what queries have shown of it so far. */
  public record Row(
      UUID tableId, MaintenanceAction action, MaintenanceAction.Ending ending, Effect effect) {
    /** The predicted benefit, scaled by how much of the predicted saving the queries have seen. */
    public @Nullable Long measuredBenefitBytes() {
      Estimate predicted = action.forecast().uncorrected();
      return effect.isMeasured() && predicted.queryShare() < 1
          ? Long.valueOf(
              Math.round(
                  predicted.benefitBytes() * effect.workSaved() / (1 - predicted.queryShare())))
          : ending.outcome().benefitBytes();
    }
  }

  record Measured(UUID action, Effect effect) {}

  static final JournalKind<MaintenanceAction> ENDED =
      new JournalKind<>("maintenance_action", 1, MaintenanceAction.class);
  static final JournalKind<Measured> MEASURED =
      new JournalKind<>("maintenance_effect", 1, Measured.class);

  /** Actions that are running or being measured, by id. */
  static final AttachmentKind<MaintenanceAction> OPEN =
      new AttachmentKind<>("open_maintenance_action", 1, MaintenanceAction.class).unaudited();

  /** So many scans on each side of an action measure it. */
  static final int SCANS_COMPARED = 30;

  private ActionHistory() {}

  /**
   * The newest actions that the caller may see, newest first.
   *
   * @param table null for every table
   */
  public static List<Row> newest(
      FigureAccess access, Lakehouse lakehouse, @Nullable UUID table, int limit) {
    List<Journaled<MaintenanceAction>> actions =
        ENDED.newest(lakehouse, table, table != null ? limit : Integer.MAX_VALUE).stream()
            .filter(ended -> access.allows(ended.subject()))
            .limit(limit)
            .toList();
    Instant oldest =
        actions.isEmpty() ? lakehouse.clock().instant() : actions.get(actions.size() - 1).at();
    Map<UUID, Effect> effects = new HashMap<>();
    for (Journaled<Measured> measured : MEASURED.since(lakehouse, table, oldest)) {
      effects.put(measured.value().action(), measured.value().effect());
    }
    List<Row> rows = new ArrayList<>();
    for (Journaled<MaintenanceAction> ended : actions) {
      MaintenanceAction action = ended.value();
      boolean open =
          OPEN.get(lakehouse.metastore(), ended.subject(), action.id().toString()).isPresent();
      Effect effect =
          open
              ? effectSoFar(lakehouse, ended.subject(), action)
              : effects.getOrDefault(action.id(), Effect.of(action.forecast().before(), Map.of()));
      rows.add(new Row(ended.subject(), action, Objects.requireNonNull(action.ending()), effect));
    }
    return rows;
  }

  /** The cost of the background's work since a time. */
  static long spentSince(Lakehouse lakehouse, Instant from) {
    return ENDED.since(lakehouse, null, from).stream()
        .map(Journaled::value)
        .filter(action -> action.requestedBy() == null)
        .mapToLong(MaintenanceAction::spentBytes)
        .sum();
  }

  static Effect effectSoFar(Lakehouse lakehouse, UUID table, MaintenanceAction action) {
    MaintenanceAction.Ending ending = Objects.requireNonNull(action.ending());
    Map<String, QueryCost> before = action.forecast().before();
    List<TableScan> after =
        Workloads.since(lakehouse, table, ending.at()).stream()
            .filter(scan -> scan.version() >= ending.version())
            .filter(scan -> before.containsKey(Usage.filterOf(scan)))
            .limit(SCANS_COMPARED)
            .toList();
    return Effect.of(before, Usage.byFilter(after));
  }
}
