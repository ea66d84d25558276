package dev.tarn.operations.write;

import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.executor.Query;
import dev.tarn.operations.load.SourceFile;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.storage.table.CommitDescription;
import dev.tarn.storage.table.Snapshot;
import dev.tarn.storage.table.Transaction;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Appends the rows of files in one commit, which can also record the files as loaded. */
public final class LoadRows {
  /** Each loaded file is a Delta application id, which checkpoints keep and writers conflict on. */
  private static final String LOADED_FILE = "tarn.copyInto.v1:";

  /** What becomes of a file that an earlier load has recorded. */
  public enum Repeats {
    SKIP,
    LOAD_AGAIN,
    /** For uploads, whose paths mean nothing afterwards. */
    UNTRACKED
  }

  public record Loaded(long rows, long version) {}

  /** Plans some files' rows as {@link RowWriter#append} takes them, once for each attempt. */
  @FunctionalInterface
  public interface Reader {
    Query plan(Transaction transaction, List<SourceFile> files);
  }

  private final OperationContext context;
  private final TableHandle table;
  private final List<SourceFile> files;
  private final Repeats repeats;

  public LoadRows(
      OperationContext context, TableHandle table, List<SourceFile> files, Repeats repeats) {
    this.context = context;
    this.table = table;
    this.files = files;
    this.repeats = repeats;
  }

  public Loaded run(Reader reader) {
    return TableWrite.run(
        context,
        table,
        transaction -> {
          List<SourceFile> due = due(transaction.snapshot());
          long version = transaction.snapshot().version();
          if (due.isEmpty()) {
            return new Loaded(0, version);
          }
          RowWriter.Written written =
              new RowWriter(context, transaction).append(reader.plan(transaction, due));
          CommitDescription description = TableWrite.describeWrite(context, transaction, "Append");
          if (repeats != Repeats.UNTRACKED) {
            due.forEach(file -> transaction.setAppVersion(appId(file), version));
            description =
                CommitDescription.of("COPY INTO", context.user())
                    .withMetric("numSourceFiles", due.size())
                    .withMetric("numSkippedFiles", files.size() - due.size());
          }
          context.cancellation().check();
          return transaction.isEmpty()
              ? new Loaded(0, version)
              : new Loaded(
                  written.rows(), transaction.commit(written.describe(description)).version());
        });
  }

  /** Does all that {@link #run} does but commit, and gives the rows that it would have added. */
  public Optional<Query> validate(Reader reader) {
    return TableWrite.run(
        context,
        table,
        transaction -> {
          List<SourceFile> due = due(transaction.snapshot());
          if (due.isEmpty()) {
            return Optional.empty();
          }
          Query rows = reader.plan(transaction, due);
          new RowWriter(context, transaction).append(rows);
          return Optional.of(rows);
        });
  }

  private List<SourceFile> due(Snapshot snapshot) {
    if (repeats == Repeats.UNTRACKED) {
      return files;
    }
    Set<Path> seen = new HashSet<>();
    return files.stream()
        // A file without bytes may be about to get them, so it is left for a later load.
        .filter(file -> file.size() > 0 && seen.add(file.path()))
        .filter(file -> repeats != Repeats.SKIP || snapshot.appVersion(appId(file)).isEmpty())
        .toList();
  }

  private static String appId(SourceFile file) {
    return LOADED_FILE + file.path().toUri();
  }
}
