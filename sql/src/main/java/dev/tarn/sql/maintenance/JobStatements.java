package dev.tarn.sql.maintenance;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.operations.catalogs.IfExists;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.history.Vacuum;
import dev.tarn.operations.jobs.JobTasks;
import dev.tarn.operations.jobs.Jobs;
import dev.tarn.operations.jobs.Schedule;
import dev.tarn.operations.maintenance.Reports;
import dev.tarn.sql.definition.Commands;
import dev.tarn.sql.engine.SessionContexts;
import dev.tarn.sql.engine.Statement;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.sql.history.HistoryStatements;
import dev.tarn.sql.parser.Tokens;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Function;

/** Reads the statements about one maintenance job. */
final class JobStatements {
  private static final List<ChronoUnit> UNITS =
      List.of(
          ChronoUnit.SECONDS,
          ChronoUnit.MINUTES,
          ChronoUnit.HOURS,
          ChronoUnit.DAYS,
          ChronoUnit.WEEKS);

  private JobStatements() {}

  static Statement create(Tokens tokens, IfExists ifExists) {
    String name = tokens.name();
    tokens.expect("ON");
    ScopeName scope = ScopeName.read(tokens);
    Function<StatementContext, Schedule> schedule =
        tokens.accept("SCHEDULE") ? schedule(tokens) : null;
    JobTasks.Optimize optimize = tokens.accept("OPTIMIZE") ? optimize(tokens) : null;
    boolean vacuums = tokens.accept("VACUUM");
    if (optimize == null && !vacuums) {
      throw tokens.expected("OPTIMIZE or VACUUM");
    }
    Duration retention =
        vacuums && tokens.accept("RETAIN") ? HistoryStatements.hours(tokens) : null;
    return Commands.of(
        context -> {
          OperationContext operation = context.operation();
          JobTasks.Vacuuming vacuum =
              vacuums
                  ? new JobTasks.Vacuuming(retention, operation.isEnabled(Vacuum.GUARD, true))
                  : null;
          Jobs.Spec spec =
              new Jobs.Spec(
                  name,
                  scope.resolve(context),
                  new JobTasks(optimize, vacuum),
                  schedule == null ? null : schedule.apply(context));
          Jobs.create(operation, spec, ifExists);
        });
  }

  private static Function<StatementContext, Schedule> schedule(Tokens tokens) {
    if (tokens.accept("CRON")) {
      String expression = tokens.string();
      return MaintenanceStatements.zone(tokens).andThen(zone -> Schedule.cron(expression, zone));
    }
    if (!tokens.accept("EVERY")) {
      throw tokens.expected("CRON or EVERY");
    }
    long count = tokens.integer();
    for (ChronoUnit unit : UNITS) {
      if (tokens.acceptAny(unit.name(), unit.name().substring(0, unit.name().length() - 1))) {
        return context -> Schedule.every(count, unit);
      }
    }
    throw tokens.expected("SECONDS, MINUTES, HOURS, DAYS or WEEKS");
  }

  private static JobTasks.Optimize optimize(Tokens tokens) {
    boolean full = tokens.accept("FULL");
    if (!tokens.accept("CLUSTER", "BY")) {
      return new JobTasks.Optimize(full, List.of(), false);
    }
    return tokens.accept("PRIMARY", "KEY")
        ? new JobTasks.Optimize(full, List.of(), true)
        : new JobTasks.Optimize(
            full, tokens.enclosedList(() -> new ColumnPath(tokens.dottedName())), false);
  }

  static Statement alter(Tokens tokens) {
    String name = tokens.name();
    boolean pause = tokens.at("PAUSE");
    if (!tokens.acceptAny("PAUSE", "RESUME")) {
      throw tokens.expected("PAUSE or RESUME");
    }
    return Commands.of(context -> Jobs.setPaused(context.operation(), name, pause));
  }

  static Statement run(Tokens tokens) {
    tokens.expect("MAINTENANCE", "JOB");
    String name = tokens.name();
    return new Reporting<>(
        Reports.JOB_STEP,
        false,
        context ->
            Jobs.runNow(context.operation(), SessionContexts.within(context.operation()), name));
  }
}
