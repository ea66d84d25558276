package dev.tarn.operations.jobs;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.names.Names;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** When a job runs: by a cron expression in a time zone, or else at a fixed period. */
public record Schedule(@Nullable String cron, ZoneId zone, Duration period) {
  private static final int UNIX_FIELDS = 5;
  private static final int LONGEST_CRON = 200;
  private static final Duration LONGEST_PERIOD = Duration.ofDays(366);

  /** Five fields as in Unix, or six or seven, starting with seconds, as in Quartz. */
  public static Schedule cron(String expression, ZoneId zone) {
    times(expression.strip());
    return new Schedule(expression.strip(), zone, Duration.ZERO);
  }

  public static Schedule every(long count, ChronoUnit unit) {
    if (count < 1 || count > LONGEST_PERIOD.dividedBy(unit.getDuration())) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with(
          "A job's period must be from a second to %d days, not %d %s."
              .formatted(LONGEST_PERIOD.toDays(), count, Names.fold(unit.name())));
    }
    return new Schedule(null, ZoneOffset.UTC, unit.getDuration().multipliedBy(count));
  }

  /** Empty if no run is left. */
  public Optional<Instant> nextAfter(Instant time) {
    return cron == null
        ? Optional.of(time.plus(period))
        : times(cron).nextExecution(time.atZone(zone)).map(ZonedDateTime::toInstant);
  }

  /** As a statement spells it. */
  public String text() {
    if (cron != null) {
      return "CRON '%s' AT TIME ZONE '%s'".formatted(cron, zone);
    }
    ChronoUnit unit =
        Stream.of(ChronoUnit.DAYS, ChronoUnit.HOURS, ChronoUnit.MINUTES)
            .filter(each -> period.toSeconds() % each.getDuration().toSeconds() == 0)
            .findFirst()
            .orElse(ChronoUnit.SECONDS);
    return "EVERY %d %s".formatted(period.dividedBy(unit.getDuration()), unit.name());
  }

  private static ExecutionTime times(String expression) {
    if (expression.length() > LONGEST_CRON) {
      throw GeneralError.LIMIT_EXCEEDED.with(
          "A cron expression has at most %d characters.".formatted(LONGEST_CRON));
    }
    CronType type =
        expression.split("\\s+", -1).length > UNIX_FIELDS ? CronType.QUARTZ : CronType.UNIX;
    try {
      return ExecutionTime.forCron(
          new CronParser(CronDefinitionBuilder.instanceDefinitionFor(type)).parse(expression));
    } catch (IllegalArgumentException e) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with(
          "'%s' is not a cron expression, such as '0 3 * * *': %s"
              .formatted(expression, e.getMessage()),
          e);
    }
  }
}
