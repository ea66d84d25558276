package dev.tarn.operations.keys;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.layout.OptimizeTable;
import dev.tarn.operations.layout.RewriteReport;
import dev.tarn.operations.layout.TableLayout;
import dev.tarn.operations.tables.TableHandle;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * OPTIMIZE EXTENDED: picks keys from the past day's queries and clusters by them, or only
 * recommends.
 */
public final class OptimizeExtended {
  private static final Duration WINDOW = Duration.ofDays(1);

  private OptimizeExtended() {}

  /**
   * @param keys the table's keys afterwards
   * @param best the layout that the queries call for
   */
  public record Report(
      RewriteReport rewrite,
      List<ColumnPath> keys,
      KeyAdvice advice,
      KeyAdvice.Option best,
      String reason) {}

  public static Report run(OperationContext context, TableHandle table) {
    table.require(context, Privilege.MODIFY);
    RecommendKeys.requireReader(context, table);
    TableStudy study = new TableStudy(context, table, WINDOW);
    KeyAdvice advice = RecommendKeys.remembering(study);
    KeyAdvice.Option best = advice.better().orElse(advice.current());
    String reason =
        best.current() ? KeySelection.noBetterKeys(advice) : KeySelection.comparison(advice, best);
    if (advice.queries() == 0) {
      reason = "No query of the past day filtered the table.";
    }
    if (!AutoClustering.isOn(context.lakehouse(), table)) {
      Instant now = context.lakehouse().clock().instant();
      int files = study.files().size();
      return new Report(
          new RewriteReport(List.of(), List.of(), 0, files, files, now, now),
          TableLayout.keys(study.snapshot()),
          advice,
          best,
          reason + " The table is not CLUSTER BY AUTO, so nothing was changed.");
    }
    if (!best.current()) {
      KeyChange.make(study, best);
    }
    List<ColumnPath> keys = TableLayout.keys(table.table().latest());
    return new Report(
        OptimizeTable.run(
            context, table, new OptimizeTable.Request(!keys.isEmpty(), null, List.of())),
        keys,
        advice,
        best,
        reason);
  }
}
