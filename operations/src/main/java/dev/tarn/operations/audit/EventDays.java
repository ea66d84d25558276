package dev.tarn.operations.audit;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.predicates.ColumnRange;
import dev.tarn.model.predicates.Predicate;
import dev.tarn.operations.records.JournalKind;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The span of a journal that a filter on {@code event_time} and {@code event_date} can need. */
record EventDays(Instant from, Instant until) {
  static EventDays matching(Predicate filter, Clock clock) {
    Instant today = clock.instant().truncatedTo(ChronoUnit.DAYS);
    List<Instant> bounds = new ArrayList<>(List.of(Instant.EPOCH));
    LongStream.rangeClosed(-AuditLog.RETENTION.toDays(), 1)
        .mapToObj(days -> today.plus(Duration.ofDays(days)))
        .filter(Instant.EPOCH::isBefore)
        .forEach(bounds::add);
    bounds.add(JournalKind.END_OF_TIME);
    List<EventDays> wanted =
        IntStream.range(1, bounds.size())
            .mapToObj(i -> new EventDays(bounds.get(i - 1), bounds.get(i)))
            .filter(span -> filter.mayMatch(span::range))
            .toList();
    return wanted.isEmpty()
        ? new EventDays(today, today)
        : new EventDays(wanted.get(0).from, wanted.get(wanted.size() - 1).until);
  }

  private ColumnRange range(ColumnPath column) {
    Instant last = until.equals(JournalKind.END_OF_TIME) ? null : until.minusMillis(1);
    return switch (column.toString()) {
      case "event_time" -> new ColumnRange(from, last, false, true);
      case "event_date" -> new ColumnRange(day(from), last == null ? null : day(last), false, true);
      default -> ColumnRange.UNKNOWN;
    };
  }

  static LocalDate day(Instant time) {
    return LocalDate.ofInstant(time, ZoneOffset.UTC);
  }
}
