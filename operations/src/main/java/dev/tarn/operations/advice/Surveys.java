package dev.tarn.operations.advice;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.Metastore;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.catalogs.Entries;
import dev.tarn.operations.context.Lakehouse;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.maintenance.Contexts;
import dev.tarn.operations.maintenance.Failures;
import dev.tarn.operations.maintenance.PredictiveSetting;
import dev.tarn.operations.maintenance.Scopes;
import dev.tarn.operations.maintenance.Usage;
import dev.tarn.policies.maintenance.FileHealth;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Keeps each table's recommendations and file sizes up to date, external tables' too. */
public final class Surveys {
  /** How hard to look. */
  public enum Effort {
    /** If anything has changed, and without a replay of the workload. */
    QUICK,
    /** The same, but large tables less often, and with a replay now and then. */
    BACKGROUND,
    /** Whatever has changed, and with a replay. */
    THOROUGH
  }

  private static final Duration LONGEST_UNSEEN = Duration.ofDays(1);
  private static final Duration PAUSE_PER_FILE = Duration.ofMillis(10);

  private Surveys() {}

  /** Gives whether it had to look. A table that cannot be read has nothing to recommend. */
  public static boolean refresh(
      Contexts contexts, Lakehouse lakehouse, Entry table, Effort effort) {
    Survey last = Survey.of(lakehouse.metastore(), table.id()).orElse(null);
    String inputs = inputs(lakehouse, table);
    Instant now = lakehouse.clock().instant();
    if (last != null && !isDue(lakehouse, table, last, inputs, effort)) {
      return false;
    }
    Survey survey;
    try (OperationContext context = contexts.asServer()) {
      try {
        survey =
            new Advisor(context, Scopes.open(context, table, Privilege.SELECT))
                .survey(inputs, effort);
      } catch (RuntimeException e) {
        context.cancellation().check();
        Failures.log("Looking for recommendations for the table " + table.id(), e);
        survey = new Survey(-1, inputs, now, FileHealth.of(LongStream.empty(), 0), List.of(), true);
      }
    }
    save(lakehouse, table.id(), survey, last);
    return true;
  }

  private static boolean isDue(
      Lakehouse lakehouse, Entry table, Survey last, String inputs, Effort effort) {
    Instant now = lakehouse.clock().instant();
    if (effort == Effort.THOROUGH || !now.isBefore(last.at().plus(LONGEST_UNSEEN))) {
      return true;
    }
    if (effort == Effort.BACKGROUND) {
      if (now.isBefore(last.at().plus(PAUSE_PER_FILE.multipliedBy(last.health().files())))) {
        return false;
      }
      if (!last.replayed()) {
        return true;
      }
    }
    return !last.inputs().equals(inputs)
        || (last.version() >= 0 && Scopes.hasChangedSince(lakehouse, table, last.version()));
  }

  private static String inputs(Lakehouse lakehouse, Entry table) {
    Metastore store = lakehouse.metastore();
    String inputs =
        String.join(
            "\n",
            Entries.nameOf(store, table).toString(),
            Scopes.isManaged(table) ? PredictiveSetting.of(store, table).text() : "",
            Usage.stamp(lakehouse, table.id()),
            ManualOptimize.stamp(store, table));
    return UUID.nameUUIDFromBytes(inputs.getBytes(StandardCharsets.UTF_8)).toString();
  }

  private static void save(Lakehouse lakehouse, UUID table, Survey survey, @Nullable Survey last) {
    lakehouse
        .metastore()
        .transact(
            store -> {
              if (store.get(table).isPresent()) {
                Survey.KIND.put(store, table, Survey.KEY, survey);
                if (survey.version() >= 0
                    && (last == null || !last.health().equals(survey.health()))) {
                  HealthHistory.SAMPLES.append(
                      lakehouse,
                      table,
                      new HealthHistory.Sample(survey.version(), survey.health()));
                }
              }
              return survey;
            });
  }
}
