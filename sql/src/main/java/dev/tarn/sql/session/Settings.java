package dev.tarn.sql.session;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.names.Names;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.executor.Rows;
import dev.tarn.sql.engine.Session;
import dev.tarn.sql.pruning.Optimization;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A session's settings. Unknown keys are kept and ignored, so that scripts for Spark run. */
public record Settings(Session session) {
  static final String TIME_ZONE = "spark.sql.session.timeZone";
  static final String DEFAULT_ZONE = "UTC";

  private static final StructType COLUMNS =
      StructType.of(new Field("key", Primitive.STRING), new Field("value", Primitive.STRING));

  /** Settings that would change what SQL means, each with the one value that Tarn follows. */
  private static final Map<String, String> FIXED =
      Map.of(
          "spark.sql.ansi.enabled", "true",
          "ansi_mode", "true",
          "spark.sql.casesensitive", "false",
          "spark.sql.storeassignmentpolicy", "ansi",
          "spark.sql.timestamptype", "timestamp_ltz",
          "spark.sql.ansi.doublequotedidentifiers", "false",
          "spark.sql.parser.escapedstringliterals", "false",
          "spark.sql.decimaloperations.allowprecisionloss", "true",
          "spark.sql.mapkeydeduppolicy", "exception");

  void set(String key, String value) {
    String fixed = FIXED.get(Names.fold(key));
    if (fixed != null && !fixed.equalsIgnoreCase(value)) {
      throw GeneralError.UNSUPPORTED_FEATURE.with(
          "The setting " + key + " is always " + fixed + " in Tarn.");
    }
    if (Names.fold(key).startsWith(Optimization.PREFIX)) {
      Optimization.check(key, value);
    }
    if (isZone(key)) {
      session.setZone(zone(value));
    } else {
      session.settings().put(key, value);
    }
  }

  /** Null resets all. */
  void reset(@Nullable String key) {
    if (key == null || isZone(key)) {
      session.setZone(zone(DEFAULT_ZONE));
    }
    session.settings().keySet().removeIf(set -> key == null || set.equalsIgnoreCase(key));
  }

  /** Null shows all. */
  Rows show(@Nullable String key) {
    Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    Arrays.stream(Optimization.values())
        .forEach(optimization -> values.put(optimization.setting(), "true"));
    values.putAll(session.settings());
    values.put(TIME_ZONE, session.zone().getId());
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (String shown : key == null ? values.keySet() : Set.of(key)) {
      rows.add(
          Arrays.asList(
              shown,
              values.getOrDefault(
                  isZone(shown) ? TIME_ZONE : shown,
                  FIXED.getOrDefault(Names.fold(shown), "<undefined>"))));
    }
    return Rows.of(COLUMNS, rows);
  }

  private static boolean isZone(String key) {
    return key.equalsIgnoreCase(TIME_ZONE) || key.equalsIgnoreCase("timezone");
  }

  public static ZoneId zone(String name) {
    try {
      return ZoneId.of(name, ZoneId.SHORT_IDS);
    } catch (DateTimeException e) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with(
          "There is no time zone '"
              + name
              + "'."
              + Names.suggestion(name, ZoneId.getAvailableZoneIds()),
          e);
    }
  }
}
