package dev.tarn.operations.maintenance;

import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.history.Vacuum;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.policies.maintenance.Amounts;
import dev.tarn.policies.maintenance.Decision;
import dev.tarn.policies.maintenance.Estimate;
import dev.tarn.policies.maintenance.Evaluation;
import dev.tarn.policies.maintenance.OperationType;
import dev.tarn.policies.maintenance.Verdict;
import dev.tarn.storage.schema.TableProperties;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Deletes the files that are past the table's own retention. */
final class VacuumMaintenance implements Maintenance {
  private static final String LISTED_AT = "listed_at";

  /** Looking means listing the folder and reading the whole log. */
  private static final Duration BETWEEN_LISTINGS = Duration.ofHours(1);

  @Override
  public OperationType type() {
    return OperationType.VACUUM;
  }

  @Override
  public Optional<Proposal> evaluate(
      OperationContext context, TableHandle table, Occasion occasion) {
    if (table.table().isHeld()) {
      return Optional.of(
          Proposal.skip(Evaluation.skip("LEGAL_HOLD", "A legal hold keeps all of its files.")));
    }
    Instant now = context.lakehouse().clock().instant();
    Optional<Evaluation> recent =
        occasion == Occasion.BACKGROUND ? recentSkip(context, table, now) : Optional.empty();
    return Optional.of(
        recent
            .map(Proposal::skip)
            .orElseGet(() -> new Proposal(look(context, table, now), () -> run(context, table))));
  }

  private Optional<Evaluation> recentSkip(
      OperationContext context, TableHandle table, Instant now) {
    Decision last = KindState.of(context.lakehouse().metastore(), table.id(), type()).decision();
    if (last == null || last.verdict() != Verdict.SKIP) {
      return Optional.empty();
    }
    return Optional.ofNullable(last.evaluation().figures().get(LISTED_AT))
        .map(listed -> Instant.parse(listed).plus(BETWEEN_LISTINGS))
        .filter(now::isBefore)
        .map(last.evaluation()::withRecheckAt);
  }

  private static Evaluation look(OperationContext context, TableHandle table, Instant now) {
    long hours = TableProperties.deletedFileRetention(table.table().latest().metadata()).toHours();
    Vacuum.Report found = Vacuum.run(context, table, new Vacuum.Options(null, false, true));
    String files =
        "%s of %s in all %s been unused for longer than the retention of %s."
            .formatted(
                Amounts.count(found.files().size(), "file"),
                Amounts.bytes(found.bytes()),
                found.files().size() == 1 ? "has" : "have",
                Amounts.count(hours, "hour"));
    Evaluation evaluation =
        found.files().isEmpty()
            ? Evaluation.skip("NOTHING_TO_VACUUM", files)
            : Evaluation.run("EXPIRED_FILES", files, Estimate.of(0, found.bytes()));
    return evaluation
        .withFigure("files_to_delete", found.files().size())
        .withFigure("bytes_to_delete", found.bytes())
        .withFigure("retention_hours", hours)
        .withFigure(LISTED_AT, now);
  }

  private static Outcome run(OperationContext context, TableHandle table) {
    Vacuum.Report report = Vacuum.run(context, table, Vacuum.Options.DEFAULT);
    return Outcome.of(0)
        .withBenefit(report.bytes())
        .withMetric("number_of_deleted_files", report.files().size())
        .withMetric("amount_of_data_deleted_bytes", report.bytes());
  }
}
