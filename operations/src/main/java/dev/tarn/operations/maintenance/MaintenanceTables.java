package dev.tarn.operations.maintenance;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.Metastore;
import dev.tarn.model.names.ObjectName;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.Securable;
import dev.tarn.operations.advice.HealthHistory;
import dev.tarn.operations.advice.Recommendations;
import dev.tarn.operations.catalogs.Entries;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.jobs.JobStep;
import dev.tarn.operations.records.Journaled;
import dev.tarn.operations.system.SystemTable;
import dev.tarn.policies.maintenance.Decision;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The tables of {@code system.storage} that tell of maintenance. */
public final class MaintenanceTables {
  /** Something about a table that is still in the catalog. */
  private record About<T>(ObjectName name, UUID id, T value) {}

  private interface Source<T> {
    List<T> rows(OperationContext context, FigureAccess access);
  }

  private static final int ALL_ROWS = Integer.MAX_VALUE;

  public static final List<SystemTable> ALL =
      List.of(
          SystemTable.of(
              OperationsHistoryTable.NAME,
              OperationsHistoryTable.columns("").type(),
              context ->
                  Reports.actions(context.lakehouse())
                      .rows(
                          ActionHistory.newest(
                              FigureAccess.through(context, OperationsHistoryTable.NAME),
                              context.lakehouse(),
                              null,
                              ALL_ROWS))),
          table(
              "predictive_optimization_evaluations",
              about(Reports.DECISION),
              MaintenanceTables::decisions),
          table(
              "recommendations",
              Reports.RECOMMENDATION,
              (context, access) ->
                  Recommendations.in(context, Securable.metastore(context), access)),
          table("file_size_history", about(Reports.FILE_HEALTH), MaintenanceTables::fileSizes),
          table(
              "maintenance_job_runs",
              Reports.JOB_STEP,
              (context, access) -> JobStep.newest(access, context.lakehouse(), null, ALL_ROWS)));

  private MaintenanceTables() {}

  private static <T> SystemTable table(String table, Columns<T> columns, Source<T> source) {
    ObjectName name = ObjectName.of(Access.SYSTEM_CATALOG, "storage", table);
    return SystemTable.of(
        name,
        columns.type(),
        context -> columns.rows(source.rows(context, FigureAccess.through(context, name))));
  }

  private static <T> Columns<About<T>> about(Columns<T> columns) {
    return new Columns<About<T>>().table(About::name, About::id).including(columns, About::value);
  }

  private static List<About<Decision>> decisions(OperationContext context, FigureAccess access) {
    Metastore store = context.lakehouse().metastore();
    List<About<Decision>> rows = new ArrayList<>();
    for (Entry table : Scopes.tables(store, Securable.metastore(context))) {
      if (access.allows(table.id())) {
        ObjectName name = Entries.nameOf(store, table);
        Decisions.stored(store, table.id())
            .forEach(decision -> rows.add(new About<>(name, table.id(), decision)));
      }
    }
    return rows;
  }

  private static List<About<Journaled<HealthHistory.Sample>>> fileSizes(
      OperationContext context, FigureAccess access) {
    Metastore store = context.lakehouse().metastore();
    Map<UUID, ObjectName> names =
        Recommendations.refreshed(context, Securable.metastore(context), access).stream()
            .collect(Collectors.toMap(Entry::id, table -> Entries.nameOf(store, table)));
    return HealthHistory.newest(access, context.lakehouse(), null, ALL_ROWS).stream()
        .flatMap(
            sample ->
                Stream.ofNullable(names.get(sample.subject()))
                    .map(name -> new About<>(name, sample.subject(), sample)))
        .toList();
  }
}
