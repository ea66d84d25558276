package dev.tarn.operations.records;

import dev.tarn.model.metastore.JournalRecord;
import dev.tarn.operations.context.Lakehouse;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One kind of journal record, whose values are a Java record, stored as an {@link AttachmentKind}'s
 * are. Unless told otherwise, the newest 100,000 are kept.
 */
public final class JournalKind<T> {
  /** Later than any record. */
  public static final Instant END_OF_TIME = Instant.ofEpochMilli(Long.MAX_VALUE);

  private static final int KEPT_BY_DEFAULT = 100_000;
  private static final int APPENDS_BETWEEN_TRIMS = 1_000;

  private final StoredRecord<T> format;
  private final int kept;
  private final @Nullable Duration keptFor;
  private final AtomicLong appends = new AtomicLong();

  public JournalKind(String name, int version, Class<T> type) {
    this(new StoredRecord<>(name, version, type), KEPT_BY_DEFAULT, null);
  }

  private JournalKind(StoredRecord<T> format, int kept, @Nullable Duration keptFor) {
    this.format = format;
    this.kept = kept;
    this.keptFor = keptFor;
  }

  /** Keeps this many of the newest records of all subjects together, and up to 1,000 more. */
  public JournalKind<T> keeping(int records) {
    return new JournalKind<>(format, records, keptFor);
  }

  /** Lets records go once they are this old. */
  public JournalKind<T> keepingFor(Duration age) {
    return new JournalKind<>(format, kept, age);
  }

  /** Durably, at the present time. */
  public void append(Lakehouse lakehouse, UUID subject, T value) {
    append(lakehouse, List.of(new Journaled<>(subject, lakehouse.clock().instant(), value)));
  }

  /** Durably, in one write. Inside a metastore's transaction, that is part of it. */
  public void append(Lakehouse lakehouse, List<Journaled<T>> values) {
    lakehouse.journal().append(values.stream().map(this::write).toList());
    trimNowAndThen(lakehouse);
  }

  /** Off the caller's path, at the present time. Readers see it at once. */
  public void appendLater(Lakehouse lakehouse, UUID subject, T value) {
    appendLater(lakehouse, new Journaled<>(subject, lakehouse.clock().instant(), value));
  }

  public void appendLater(Lakehouse lakehouse, Journaled<T> value) {
    lakehouse.journal().appendLater(write(value));
    trimNowAndThen(lakehouse);
  }

  /** A subject's records from a time on, oldest first; with no subject, every subject's. */
  public List<Journaled<T>> since(Lakehouse lakehouse, @Nullable UUID subject, Instant from) {
    List<Journaled<T>> values = new ArrayList<>();
    scan(lakehouse, subject, from, END_OF_TIME, values::add);
    return values;
  }

  /** Visits the records from a time and before another, oldest first, without holding them all. */
  public void scan(
      Lakehouse lakehouse,
      @Nullable UUID subject,
      Instant from,
      Instant until,
      Consumer<Journaled<T>> visitor) {
    lakehouse
        .journal()
        .scan(format.kind(), subject, from, until, record -> visitor.accept(read(record)));
  }

  /** Visits every record, oldest first. */
  public void scan(Lakehouse lakehouse, Consumer<Journaled<T>> visitor) {
    scan(lakehouse, null, Instant.EPOCH, END_OF_TIME, visitor);
  }

  /** A subject's newest records, newest first; with no subject, every subject's. */
  public List<Journaled<T>> newest(Lakehouse lakehouse, @Nullable UUID subject, int limit) {
    return lakehouse.journal().newest(format.kind(), subject, limit).stream()
        .map(this::read)
        .toList();
  }

  public void forget(Lakehouse lakehouse, UUID subject) {
    lakehouse.journal().forget(format.kind(), subject);
  }

  private void trimNowAndThen(Lakehouse lakehouse) {
    if (appends.getAndIncrement() % APPENDS_BETWEEN_TRIMS == 0) {
      Instant before = keptFor == null ? Instant.EPOCH : lakehouse.clock().instant().minus(keptFor);
      try {
        lakehouse.journal().trim(format.kind(), before, kept);
      } catch (RuntimeException e) {
        // What was recorded has happened, and must not look as if it had failed.
        System.getLogger(JournalKind.class.getName())
            .log(System.Logger.Level.WARNING, "Could not trim the journal of " + format.kind(), e);
      }
    }
  }

  private JournalRecord write(Journaled<T> value) {
    return new JournalRecord(
        format.kind(), value.subject(), value.at(), format.write(value.value()).toString());
  }

  private Journaled<T> read(JournalRecord record) {
    return new Journaled<>(record.subject(), record.at(), format.read(record.json()));
  }
}
