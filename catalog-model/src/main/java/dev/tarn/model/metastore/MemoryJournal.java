package dev.tarn.model.metastore;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The journal of a metastore that stores none: it lasts as long as the process. */
final class MemoryJournal implements Journal {
  private final Map<String, List<JournalRecord>> kinds = new HashMap<>();

  @Override
  public void append(List<JournalRecord> records) {
    records.forEach(this::appendLater);
  }

  @Override
  public synchronized void appendLater(JournalRecord record) {
    all(record.kind()).add(record);
  }

  @Override
  public void scan(
      String kind,
      @Nullable UUID subject,
      Instant from,
      Instant until,
      Consumer<JournalRecord> visitor) {
    oldestFirst(kind, subject).stream()
        .filter(record -> !record.at().isBefore(from) && record.at().isBefore(until))
        .forEach(visitor);
  }

  @Override
  public List<JournalRecord> newest(String kind, @Nullable UUID subject, int limit) {
    List<JournalRecord> records = oldestFirst(kind, subject);
    Collections.reverse(records);
    return records.stream().limit(limit).toList();
  }

  @Override
  public synchronized void forget(String kind, UUID subject) {
    all(kind).removeIf(record -> record.subject().equals(subject));
  }

  @Override
  public synchronized void trim(String kind, Instant before, int kept) {
    List<JournalRecord> records = oldestFirst(kind, null);
    records.removeIf(record -> record.at().isBefore(before));
    records.subList(0, Math.max(0, records.size() - kept)).clear();
    kinds.put(kind, records);
  }

  private synchronized List<JournalRecord> oldestFirst(String kind, @Nullable UUID subject) {
    return all(kind).stream()
        .filter(record -> subject == null || record.subject().equals(subject))
        .sorted(Comparator.comparing(JournalRecord::at))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  private List<JournalRecord> all(String kind) {
    return kinds.computeIfAbsent(kind, unused -> new ArrayList<>());
  }
}
