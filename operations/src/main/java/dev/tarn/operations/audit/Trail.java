package dev.tarn.operations.audit;

import dev.tarn.model.metastore.Change;
import dev.tarn.model.metastore.ChangeTracker;
import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.ViewDefinition;
import dev.tarn.model.names.ObjectName;
import dev.tarn.operations.catalogs.Entries;
import dev.tarn.operations.context.Lakehouse;
import dev.tarn.operations.tables.TableHandle;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What one statement reads and writes, which becomes its audit events and its lineage. */
public final class Trail {
  /** Commits are made far from any context, but on the thread of their statement. */
  private static final ThreadLocal<Trail> RUNNING = new ThreadLocal<>();

  private static final Pattern WRITES_ROWS =
      Pattern.compile("WRITE|UPDATE|DELETE|MERGE|COPY INTO|CLONE|.* AS SELECT");

  private final Actor actor;

  /** Each source, with the view or function through which it was reached, or with no text. */
  private final Map<Dataset, String> sources = new LinkedHashMap<>();

  private final Set<Path> writtenFolders = new LinkedHashSet<>();
  private final Set<Dataset> definedViews = new LinkedHashSet<>();
  private boolean changedDefinitions;

  public Trail(Actor actor) {
    this.actor = actor;
  }

  public Actor actor() {
    return actor;
  }

  /**
   * @param through the view or function that names the table; null if the statement does
   */
  public void read(TableHandle table, @Nullable String through) {
    Entry entry = table.entry();
    read(
        entry == null ? Dataset.of(table.location()) : Dataset.of(table.catalogName(), entry),
        through);
  }

  public void readView(ObjectName name, Entry view, @Nullable String through) {
    read(Dataset.of(name, view), through);
  }

  public void readFiles(Path path) {
    read(Dataset.of(path), null);
  }

  /** Runs a statement or request as far as its first rows, and records what it read and wrote. */
  public <T> T follow(Lakehouse lakehouse, Supplier<T> statement) {
    Trail outer = RUNNING.get();
    RUNNING.set(this);
    boolean succeeded = false;
    try {
      T result = statement.get();
      succeeded = true;
      return result;
    } finally {
      RUNNING.set(outer);
      record(lakehouse, succeeded);
    }
  }

  /** Records the reads alone, as of a statement that was only described. */
  public synchronized void recordReads(Lakehouse lakehouse, boolean succeeded) {
    sources.forEach((source, through) -> recordRead(lakehouse, source, through, succeeded));
  }

  static Optional<Trail> running() {
    return Optional.ofNullable(RUNNING.get());
  }

  synchronized void committed(Path folder, String operation) {
    if (WRITES_ROWS.matcher(operation).matches()) {
      writtenFolders.add(folder);
    }
  }

  synchronized void changed(ChangeTracker changes) {
    changedDefinitions = true;
    for (Change<Entry> change : changes.entryChanges()) {
      Entry entry = change.after();
      if (entry != null && !entry.isDropped() && entry.definition() instanceof ViewDefinition) {
        definedViews.add(Dataset.of(Entries.nameOf(changes, entry), entry));
      }
    }
  }

  private synchronized void read(Dataset source, @Nullable String through) {
    sources.merge(
        source,
        Objects.toString(through, ""),
        (first, second) -> second.isEmpty() ? second : first);
  }

  private synchronized void record(Lakehouse lakehouse, boolean succeeded) {
    // The query of a new view or function is only checked.
    boolean onlyDefined = succeeded && changedDefinitions && writtenFolders.isEmpty();
    if (!onlyDefined) {
      recordReads(lakehouse, succeeded);
    }
    if (succeeded && !onlyDefined) {
      List<Dataset> targets =
          writtenFolders.stream().map(folder -> Dataset.at(lakehouse, folder)).toList();
      Lineage.record(lakehouse, actor, sources, targets);
    } else if (succeeded && !definedViews.isEmpty() && !sources.isEmpty()) {
      Lineage.record(lakehouse, actor, sources, List.copyOf(definedViews));
    }
  }

  private void recordRead(Lakehouse lakehouse, Dataset source, String through, boolean succeeded) {
    AuditEvent event =
        AuditEvent.of(
            actor,
            source.type() == Dataset.Type.PATH ? "readFiles" : AuditEvent.READ_TABLE,
            source.shown(),
            through.isEmpty() ? Map.of() : Map.of(AuditEvent.THROUGH, through));
    AuditLog.EVENTS.appendLater(
        lakehouse,
        source.subject(lakehouse),
        succeeded ? event : event.withOutcome(AuditEvent.Outcome.FAILED));
  }
}
