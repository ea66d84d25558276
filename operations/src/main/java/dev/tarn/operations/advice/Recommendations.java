package dev.tarn.operations.advice;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.Metastore;
import dev.tarn.model.names.ObjectName;
import dev.tarn.operations.access.Securable;
import dev.tarn.operations.catalogs.Entries;
import dev.tarn.operations.context.ExpressionCompiler;
import dev.tarn.operations.context.Lakehouse;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.maintenance.Contexts;
import dev.tarn.operations.maintenance.FigureAccess;
import dev.tarn.operations.maintenance.Scopes;
import dev.tarn.policies.maintenance.Recommendation;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;

/** Reads the recommendations. */
public final class Recommendations {
  /** One for a table, as of a time. */
  public record Row(ObjectName table, UUID tableId, Recommendation recommendation, Instant at) {}

  /** The background loop sees to the rest. */
  private static final int MOST_REFRESHED = 50;

  private Recommendations() {}

  /**
   * Those for the scope's tables that the caller may see. Tables that have changed are looked at
   * again first, so that a recommendation that has just been followed is gone.
   */
  public static List<Row> in(OperationContext context, Securable scope, FigureAccess access) {
    Lakehouse lakehouse = context.lakehouse();
    Metastore store = lakehouse.metastore();
    List<Entry> tables = refreshed(context, scope, access);
    List<Row> rows = new ArrayList<>();
    for (Entry table : tables) {
      for (Survey survey : Survey.of(store, table.id()).stream().toList()) {
        if (!survey.recommendations().isEmpty() && access.allows(table.id())) {
          ObjectName name = Entries.nameOf(store, table);
          survey
              .recommendations()
              .forEach(each -> rows.add(new Row(name, table.id(), each, survey.at())));
        }
      }
    }
    return rows;
  }

  /** The scope's tables, after a new look at some that have changed. */
  public static List<Entry> refreshed(
      OperationContext context, Securable scope, FigureAccess access) {
    Lakehouse lakehouse = context.lakehouse();
    Metastore store = lakehouse.metastore();
    List<Entry> tables = Scopes.tables(store, scope);
    List<Entry> advisedFirst = new ArrayList<>(tables);
    advisedFirst.sort(
        Comparator.comparing(
            table ->
                Survey.of(store, table.id())
                    .map(survey -> survey.recommendations().isEmpty())
                    .orElse(true)));
    Contexts contexts =
        caller -> lakehouse.begin(caller, context.cancellation(), ExpressionCompiler.NONE);
    int refreshed = 0;
    for (int i = 0; i < advisedFirst.size() && refreshed < MOST_REFRESHED; i++) {
      Entry table = advisedFirst.get(i);
      if (access.allows(table.id())
          && Surveys.refresh(contexts, lakehouse, table, Surveys.Effort.QUICK)) {
        refreshed++;
      }
    }
    return tables;
  }
}
