package dev.tarn.operations.load;

import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Primitive;
import dev.tarn.operations.executor.ExecutorSql;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The ways in which people write dates and times. */
final class DateSpellings {
  private static final String ISO_DATE = "\\d{4}-\\d\\d?-\\d\\d?";
  private static final String ISO_TIME = "[T ]\\d\\d?:\\d\\d(:\\d\\d(\\.\\d{1,9})?)?";
  private static final String ISO_ZONE = "(Z| UTC|[-+]\\d\\d(:?\\d\\d)?)?";
  private static final String SPREADSHEET = "excel";
  private static final Pattern DATE_NAME = Pattern.compile("(?i)(^|[^a-z])date($|[^a-z])");

  private static final List<String> TIMES =
      List.of("", " H:mm", " H:mm:ss", " H:mm:ss.SSSSSS", " h:mm a", " h:mm:ss a");
  private static final List<String> PLAIN_DATES =
      List.of(
          "yyyy/M/d",
          "d.M.yyyy",
          "d MMM yyyy",
          "d-MMM-yyyy",
          "d MMMM yyyy",
          "MMM d, yyyy",
          "MMMM d, yyyy");
  private static final List<String> EITHER_ORDER =
      List.of("d/M/yyyy", "M/d/yyyy", "d-M-yyyy", "M-d-yyyy");
  private static final List<String> NO_CENTURY = List.of("d/M/yy", "M/d/yy", "d-MMM-yy");

  private final @Nullable String dateFormat;
  private final @Nullable String timestampFormat;
  private final Map<DataType, List<Spelling>> byType = new HashMap<>();

  DateSpellings(ReadOptions options) {
    dateFormat = options.text(ReadOption.DATE_FORMAT);
    timestampFormat = options.text(ReadOption.TIMESTAMP_FORMAT);
  }

  /** A spreadsheet's count of days, which only the column's name tells from any other number. */
  List<Spelling> serial(String column) {
    if (!DATE_NAME.matcher(column).find()) {
      return List.of();
    }
    Spelling serial = serial(Primitive.DATE, "[1-6]\\d{4}");
    if (dateFormat == null) {
      return List.of(serial.onlyIfPickedBy("dateFormat => '" + SPREADSHEET + "'"));
    }
    return dateFormat.equalsIgnoreCase(SPREADSHEET) ? List.of(serial) : List.of();
  }

  List<Spelling> of(DataType type) {
    return byType.computeIfAbsent(type, this::build);
  }

  private List<Spelling> build(DataType type) {
    List<Spelling> found = new ArrayList<>();
    if (timestampFormat != null && type != Primitive.DATE) {
      found.add(DatePattern.spelling(type, List.of(timestampFormat)));
    }
    if (SPREADSHEET.equalsIgnoreCase(dateFormat)) {
      // Days before March 1900 are left out: spreadsheets count a 29 February that never was.
      found.add(serial(type, "[1-9]\\d{2,5}" + (type == Primitive.DATE ? "" : "(\\.\\d+)?")));
    } else if (dateFormat != null) {
      found.add(pattern(type, dateFormat));
    }
    found.add(iso(type));
    if (dateFormat == null && (timestampFormat == null || type == Primitive.DATE)) {
      PLAIN_DATES.forEach(date -> found.add(pattern(type, date)));
      EITHER_ORDER.forEach(date -> found.add(pattern(type, date).pickedBy(option(date))));
      NO_CENTURY.forEach(date -> found.add(pattern(type, date).onlyIfPickedBy(option(date))));
    }
    return found;
  }

  static Spelling iso(DataType type) {
    String zone = type == Primitive.TIMESTAMP ? ISO_ZONE : "";
    return Spelling.cast(
        type, type == Primitive.DATE ? ISO_DATE : ISO_DATE + "(" + ISO_TIME + zone + ")?");
  }

  private static String option(String date) {
    return "dateFormat => '" + date + "'";
  }

  private static Spelling pattern(DataType type, String date) {
    List<String> times = type == Primitive.DATE ? List.of("") : TIMES;
    return DatePattern.spelling(type, times.stream().map(time -> date + time).toList());
  }

  private static Spelling serial(DataType type, String shape) {
    return Spelling.of(
        type,
        shape,
        text ->
            ExecutorSql.cast(
                "TIMESTAMP '1899-12-30' + to_seconds(round(CAST(%s AS DOUBLE) * 86400))"
                    .formatted(text),
                type));
  }
}
