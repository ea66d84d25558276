package dev.tarn.storage.statistics;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.model.names.ColumnPath;
import dev.tarn.storage.json.LogJson;
import dev.tarn.storage.schema.TableMetadata;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes a file's statistics as the log's JSON. */
final class StatisticsWriter {
  /**
   * Marks statistics as ours: timestamps and decimals are whole, and a floating maximum is left out
   * if there is a NaN. It lies inside the statistics, so an engine that redoes them drops it.
   */
  static final String MARK = "tarn";

  static final int VERSION = 1;

  private static final DateTimeFormatter TIMESTAMP =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSS");

  private StatisticsWriter() {}

  static String write(TableMetadata metadata, long rows, Map<ColumnPath, ColumnSummary> columns) {
    ObjectNode json = LogJson.object().put("numRecords", rows);
    ObjectNode mins = json.putObject("minValues");
    ObjectNode maxes = json.putObject("maxValues");
    ObjectNode nulls = json.putObject("nullCount");
    columns.forEach(
        (column, summary) -> {
          List<String> path = metadata.physicalPath(column);
          Object min = summary.min();
          Object max = summary.max();
          put(mins, path, min instanceof String text ? StringBounds.cutMinimum(text) : plain(min));
          put(maxes, path, max instanceof String text ? StringBounds.cutMaximum(text) : plain(max));
          put(nulls, path, summary.nullCount() < 0 ? null : summary.nullCount());
        });
    return LogJson.write(json.put("tightBounds", true).put(MARK, VERSION));
  }

  /** Null for what the format has no bounds for, and for what not every reader can parse. */
  private static @Nullable Object plain(@Nullable Object value) {
    if (value instanceof Double || value instanceof Float) {
      return Double.isFinite(((Number) value).doubleValue()) ? value : null;
    }
    if (value instanceof Instant instant) {
      Object local = plain(LocalDateTime.ofInstant(instant, ZoneOffset.UTC));
      return local == null ? null : local + "Z";
    }
    if (value instanceof LocalDateTime local) {
      return hasFourDigits(local.getYear()) ? TIMESTAMP.format(local) : null;
    }
    if (value instanceof LocalDate date) {
      return hasFourDigits(date.getYear()) ? date.toString() : null;
    }
    return value instanceof Number || value instanceof Boolean ? value : null;
  }

  private static boolean hasFourDigits(int year) {
    return year >= 1 && year <= 9999;
  }

  private static void put(ObjectNode root, List<String> path, @Nullable Object value) {
    if (value != null) {
      ObjectNode parent = root;
      for (String name : path.subList(0, path.size() - 1)) {
        parent = parent.withObjectProperty(name);
      }
      parent.putPOJO(path.get(path.size() - 1), value);
    }
  }

  /**
   * Sets {@code tightBounds} to false by editing the text, so that every number keeps its digits.
   */
  static String notTight(String json) {
    try (JsonParser parser = LogJson.stream(json)) {
      parser.nextToken();
      while (parser.nextToken() == JsonToken.FIELD_NAME) {
        parser.nextToken();
        if (parser.currentName().equals("tightBounds")) {
          int start = (int) parser.currentTokenLocation().getCharOffset();
          return json.substring(0, start) + false + json.substring(start + parser.getTextLength());
        }
        parser.skipChildren();
      }
      return json.substring(0, json.lastIndexOf('}')) + ",\"tightBounds\":false}";
    } catch (IOException unreadable) {
      return "{\"numRecords\":" + StatisticsReader.rows(json) + ",\"tightBounds\":false}";
    }
  }
}
