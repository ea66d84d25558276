package dev.tarn.storage.schema;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.errors.TarnException;
import dev.tarn.model.names.Names;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The table properties that the format gives a meaning, with their defaults. */
public final class TableProperties {
  public static final String APPEND_ONLY = "delta.appendOnly";
  public static final String CHANGE_DATA_FEED = "delta.enableChangeDataFeed";
  public static final String DELETION_VECTORS = "delta.enableDeletionVectors";
  public static final String TYPE_WIDENING = "delta.enableTypeWidening";
  public static final String IN_COMMIT_TIMESTAMPS = "delta.enableInCommitTimestamps";
  public static final String IN_COMMIT_SINCE_VERSION = "delta.inCommitTimestampEnablementVersion";
  public static final String IN_COMMIT_SINCE_TIME = "delta.inCommitTimestampEnablementTimestamp";
  public static final String EXPIRED_LOG_CLEANUP = "delta.enableExpiredLogCleanup";
  public static final String DELETED_FILE_RETENTION = "delta.deletedFileRetentionDuration";
  public static final String LOG_RETENTION = "delta.logRetentionDuration";
  public static final String CHECKPOINT_INTERVAL = "delta.checkpointInterval";
  public static final String CHECKPOINT_POLICY = "delta.checkpointPolicy";
  public static final String ISOLATION_LEVEL = "delta.isolationLevel";
  public static final String INDEXED_COLUMNS = "delta.dataSkippingNumIndexedCols";
  public static final String STATISTICS_COLUMNS = "delta.dataSkippingStatsColumns";
  public static final String CONSTRAINT_PREFIX = "delta.constraints.";

  private static final List<String> SWITCHES =
      List.of(
          APPEND_ONLY,
          CHANGE_DATA_FEED,
          DELETION_VECTORS,
          TYPE_WIDENING,
          IN_COMMIT_TIMESTAMPS,
          EXPIRED_LOG_CLEANUP);
  private static final Pattern INTERVAL_PART =
      Pattern.compile(
          "\\G\\s*(\\d{1,9})\\s+(week|day|hour|minute|second|millisecond|microsecond)s?\\s*");

  private TableProperties() {}

  public static Duration deletedFileRetention(TableMetadata metadata) {
    return duration(metadata, DELETED_FILE_RETENTION, Duration.ofDays(7));
  }

  public static Duration logRetention(TableMetadata metadata) {
    return duration(metadata, LOG_RETENTION, Duration.ofDays(30));
  }

  public static boolean cleansExpiredLog(TableMetadata metadata) {
    return !"false".equalsIgnoreCase(metadata.properties().get(EXPIRED_LOG_CLEANUP));
  }

  public static int checkpointInterval(TableMetadata metadata) {
    return integer(metadata, CHECKPOINT_INTERVAL, 10, 1);
  }

  /** How many leading columns get statistics; -1 for all. */
  public static int indexedColumns(TableMetadata metadata) {
    return integer(metadata, INDEXED_COLUMNS, 32, -1);
  }

  public static boolean isSerializable(TableMetadata metadata) {
    return "Serializable".equalsIgnoreCase(metadata.properties().get(ISOLATION_LEVEL));
  }

  /** Refuses a value that this or another engine could not read back. */
  public static void validate(TableMetadata metadata) {
    SWITCHES.forEach(key -> oneOf(metadata, key, "true", "false"));
    oneOf(metadata, ISOLATION_LEVEL, "Serializable", "WriteSerializable");
    oneOf(metadata, CHECKPOINT_POLICY, "classic", "v2");
    deletedFileRetention(metadata);
    logRetention(metadata);
    checkpointInterval(metadata);
    indexedColumns(metadata);
    integer(metadata, ColumnMapping.MAX_ID, 0, 0);
  }

  private static void oneOf(TableMetadata metadata, String key, String first, String second) {
    String value = metadata.properties().get(key);
    if (value != null && !value.equalsIgnoreCase(first) && !value.equalsIgnoreCase(second)) {
      throw invalid(key, value, first + " or " + second);
    }
  }

  private static int integer(TableMetadata metadata, String key, int fallback, int least) {
    String value = metadata.properties().get(key);
    if (value == null) {
      return fallback;
    }
    if (!value.matches("-?\\d{1,9}") || Integer.parseInt(value) < least) {
      throw invalid(key, value, "a whole number from " + least);
    }
    return Integer.parseInt(value);
  }

  private static Duration duration(TableMetadata metadata, String key, Duration fallback) {
    String value = metadata.properties().get(key);
    if (value == null) {
      return fallback;
    }
    String parts = Names.fold(value).strip().replaceFirst("^interval", "");
    Matcher part = INTERVAL_PART.matcher(parts);
    Duration total = Duration.ZERO;
    int end = -1;
    while (part.find()) {
      ChronoUnit unit =
          switch (part.group(2)) {
            case "millisecond" -> ChronoUnit.MILLIS;
            case "microsecond" -> ChronoUnit.MICROS;
            default -> ChronoUnit.valueOf(part.group(2).toUpperCase(Locale.ROOT) + "S");
          };
      total = total.plus(unit.getDuration().multipliedBy(Long.parseLong(part.group(1))));
      end = part.end();
    }
    if (end != parts.length()) {
      throw invalid(key, value, "an interval in weeks or smaller units, such as 'interval 7 days'");
    }
    return total;
  }

  private static TarnException invalid(String key, String value, String expected) {
    return GeneralError.INVALID_PARAMETER_VALUE.with(
        "%s must be %s, not '%s'.".formatted(key, expected, value));
  }
}
