package dev.tarn.policies.lifecycle;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Primitive;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/** A column that rows are aged by. Its values are judged in UTC, whatever zone anyone is in. */
public record TimeColumn(ColumnPath path, DataType type) {
  public boolean holdsTimes() {
    return type.isDatetime();
  }

  /** Values below this one lie wholly before the cut-off. So a date must have ended. */
  public Object bound(Instant cutoff) {
    LocalDateTime time = LocalDateTime.ofInstant(cutoff, ZoneOffset.UTC);
    if (type == Primitive.DATE) {
      return time.toLocalDate();
    }
    return type == Primitive.TIMESTAMP_NTZ ? time : cutoff;
  }

  /** The instant at which a value of a time column begins. */
  public static Instant instantOf(Object value) {
    if (value instanceof LocalDate date) {
      return date.atStartOfDay().toInstant(ZoneOffset.UTC);
    }
    return value instanceof LocalDateTime time ? time.toInstant(ZoneOffset.UTC) : (Instant) value;
  }
}
