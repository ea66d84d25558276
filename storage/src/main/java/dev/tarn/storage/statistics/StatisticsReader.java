package dev.tarn.storage.statistics;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.tarn.model.predicates.ColumnRange;
import dev.tarn.storage.json.LogJson;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads one column from a file's statistics. What cannot be read is unknown, never an error. */
final class StatisticsReader {
  private long rows = -1;
  private long nullCount = -1;
  private boolean tight = true;
  private boolean ours;
  private @Nullable String min;
  private @Nullable String max;

  private StatisticsReader() {}

  /** The number of rows; negative if unknown. */
  static long rows(String json) {
    try (JsonParser parser = LogJson.stream(json)) {
      if (parser.nextToken() == JsonToken.START_OBJECT) {
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
          parser.nextToken();
          if (parser.currentName().equals("numRecords")) {
            return parser.getValueAsLong(-1);
          }
          parser.skipChildren();
        }
      }
      return -1;
    } catch (IOException unreadable) {
      return -1;
    }
  }

  static ColumnFacts read(String json, StoredColumn column) {
    StatisticsReader reader = new StatisticsReader();
    try (JsonParser parser = LogJson.stream(json)) {
      if (parser.nextToken() == JsonToken.START_OBJECT) {
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
          String name = parser.currentName();
          parser.nextToken();
          reader.readEntry(name, parser, column.physicalPath());
        }
      }
      return reader.facts(column);
    } catch (IOException | NumberFormatException unreadable) {
      return ColumnFacts.UNKNOWN;
    }
  }

  private void readEntry(String name, JsonParser parser, List<String> path) throws IOException {
    switch (name) {
      case "numRecords" -> rows = parser.getValueAsLong(-1);
      case "tightBounds" -> tight = parser.getValueAsBoolean(true);
      case StatisticsWriter.MARK -> ours = parser.getValueAsInt() == StatisticsWriter.VERSION;
      case "minValues" -> min = find(parser, path, 0);
      case "maxValues" -> max = find(parser, path, 0);
      case "nullCount" ->
          nullCount = Long.parseLong(Objects.requireNonNullElse(find(parser, path, 0), "-1"));
      default -> {}
    }
    parser.skipChildren();
  }

  /** Consumes the current value, and returns the text of the scalar at the path within it. */
  private static @Nullable String find(JsonParser parser, List<String> path, int depth)
      throws IOException {
    if (depth == path.size() || parser.currentToken() != JsonToken.START_OBJECT) {
      String text = depth == path.size() ? parser.getValueAsString() : null;
      parser.skipChildren();
      return text;
    }
    String found = null;
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      boolean wanted = parser.currentName().equals(path.get(depth));
      parser.nextToken();
      if (wanted) {
        found = find(parser, path, depth + 1);
      } else {
        parser.skipChildren();
      }
    }
    return found;
  }

  private ColumnFacts facts(StoredColumn column) {
    // Some writers count an array's null elements, or its empty values, as the array's nulls.
    long nulls = column.type().isNested() && !ours ? -1 : nullCount;
    if (nulls > 0 && nulls == rows) {
      return new ColumnFacts(ColumnRange.ALL_NULL, false, false, tight ? nulls : -1);
    }
    SafeBounds bounds = new SafeBounds(column, ours);
    SafeBounds.Bound lower = bounds.lower(min);
    SafeBounds.Bound upper = bounds.upper(max);
    return new ColumnFacts(
        new ColumnRange(lower.value(), upper.value(), nulls != 0, true),
        tight && lower.exact(),
        tight && upper.exact(),
        tight ? nulls : -1);
  }
}
