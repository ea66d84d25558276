package dev.tarn.sql.maintenance;

import dev.tarn.operations.catalogs.IfExists;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.executor.Rows;
import dev.tarn.operations.jobs.Jobs;
import dev.tarn.operations.maintenance.Columns;
import dev.tarn.operations.maintenance.PredictiveSetting;
import dev.tarn.operations.maintenance.QuietWindows;
import dev.tarn.operations.maintenance.Reports;
import dev.tarn.operations.maintenance.RunPredictiveOptimization;
import dev.tarn.operations.maintenance.ScopedNames;
import dev.tarn.policies.maintenance.QuietHours;
import dev.tarn.sql.definition.Clauses;
import dev.tarn.sql.definition.Commands;
import dev.tarn.sql.engine.Listing;
import dev.tarn.sql.engine.SessionContexts;
import dev.tarn.sql.engine.Statement;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.sql.parser.Tokens;
import dev.tarn.sql.session.Settings;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The statements of predictive optimization, maintenance jobs and quiet windows. */
public final class MaintenanceStatements {
  private MaintenanceStatements() {}

  /** Reads a statement, or gives null if it is not one of this package's. */
  public static @Nullable Statement parse(Tokens tokens) {
    if (tokens.accept("RUN")) {
      return tokens.at("MAINTENANCE") ? JobStatements.run(tokens) : pass(tokens);
    }
    if (tokens.accept("CREATE")) {
      boolean replace = tokens.accept("OR", "REPLACE");
      if (tokens.accept("MAINTENANCE", "JOB")) {
        return JobStatements.create(tokens, Clauses.whenTaken(tokens, replace));
      }
      return tokens.accept("QUIET", "WINDOW")
          ? createWindow(tokens, Clauses.whenTaken(tokens, replace))
          : null;
    }
    if (tokens.accept("DROP", "MAINTENANCE", "JOB")) {
      return drop(tokens, Jobs.NAMES);
    }
    if (tokens.accept("DROP", "QUIET", "WINDOW")) {
      return drop(tokens, QuietWindows.NAMES);
    }
    if (tokens.accept("SHOW", "MAINTENANCE", "JOBS")) {
      return listing(
          Reports.JOB,
          context ->
              Jobs.NAMES.visible(context).stream()
                  .map(job -> Reports.PlannedJob.of(context, job))
                  .toList());
    }
    if (tokens.accept("SHOW", "QUIET", "WINDOWS")) {
      return listing(Reports.QUIET_WINDOW, QuietWindows.NAMES::visible);
    }
    if (tokens.accept("ALTER", "MAINTENANCE", "JOB")) {
      return JobStatements.alter(tokens);
    }
    return tokens.accept("ALTER") && ScopeName.isNext(tokens) ? setting(tokens) : null;
  }

  private static @Nullable Statement setting(Tokens tokens) {
    ScopeName scope = ScopeName.read(tokens);
    for (PredictiveSetting.Mode mode : PredictiveSetting.Mode.values()) {
      if (tokens.accept(mode.name())) {
        tokens.expect("PREDICTIVE", "OPTIMIZATION");
        return Commands.of(
            context -> PredictiveSetting.set(context.operation(), scope.resolve(context), mode));
      }
    }
    return null;
  }

  private static Statement pass(Tokens tokens) {
    tokens.expect("PREDICTIVE", "OPTIMIZATION");
    ScopeName scope = tokens.accept("FOR") ? ScopeName.read(tokens) : ScopeName.METASTORE;
    boolean dryRun = tokens.accept("DRY", "RUN");
    return new Reporting<>(
        Reports.PASS,
        dryRun,
        context ->
            RunPredictiveOptimization.run(
                context.operation(),
                SessionContexts.within(context.operation()),
                scope.resolve(context),
                dryRun));
  }

  private static Statement createWindow(Tokens tokens, IfExists ifExists) {
    String name = tokens.name();
    ScopeName scope = tokens.accept("ON") ? ScopeName.read(tokens) : ScopeName.METASTORE;
    tokens.expect("FROM");
    String from = tokens.string();
    tokens.expect("TO");
    String to = tokens.string();
    List<String> days = tokens.accept("DAYS") ? tokens.enclosedList(tokens::name) : List.of();
    Function<StatementContext, ZoneId> zone = zone(tokens);
    return Commands.of(
        context ->
            QuietWindows.NAMES.create(
                context.operation(),
                new ScopedNames.Named<>(
                    name,
                    scope.resolve(context),
                    QuietHours.parse(from, to, days, zone.apply(context))),
                ifExists));
  }

  /** The zone that AT TIME ZONE names, or else the session's. */
  static Function<StatementContext, ZoneId> zone(Tokens tokens) {
    if (!tokens.accept("AT", "TIME", "ZONE")) {
      return context -> context.session().zone();
    }
    ZoneId zone = Settings.zone(tokens.string());
    return context -> zone;
  }

  private static Statement drop(Tokens tokens, ScopedNames<?> names) {
    boolean ifExists = tokens.accept("IF", "EXISTS");
    String name = tokens.name();
    return Commands.of(context -> names.drop(context.operation(), name, ifExists));
  }

  private static <T> Listing listing(
      Columns<T> columns, Function<OperationContext, List<T>> items) {
    return context -> Rows.of(columns.type(), columns.rows(items.apply(context.operation())));
  }
}
