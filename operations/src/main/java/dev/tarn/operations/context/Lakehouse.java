package dev.tarn.operations.context;

import dev.tarn.model.metastore.Metastore;
import dev.tarn.operations.executor.Cancellation;
import dev.tarn.operations.executor.DuckDbExecutor;
import dev.tarn.operations.executor.Executor;
import dev.tarn.operations.executor.ExecutorSettings;
import dev.tarn.storage.files.TableFolder;
import dev.tarn.storage.table.DeltaTables;
import java.nio.file.Path;
import java.time.Clock;

/** What all statements of one server share. */
public final class Lakehouse implements AutoCloseable {
  private final Metastore metastore;
  private final DeltaTables tables;
  private final Executor executor;
  private final Clock clock;
  private final Path dataDirectory;
  private final ExecutorSettings settings;

  private Lakehouse(
      Path dataDirectory, Metastore metastore, Clock clock, ExecutorSettings settings) {
    this.dataDirectory = dataDirectory;
    this.metastore = metastore;
    this.clock = clock;
    this.settings = settings;
    executor = DuckDbExecutor.open(dataDirectory.resolve("spill"), settings);
    tables = new DeltaTables(clock);
  }

  /**
   * Starts the executor, which spills under the data directory. The metastore stays the caller's.
   */
  public static Lakehouse open(
      Path dataDirectory, Metastore metastore, Clock clock, ExecutorSettings settings) {
    return new Lakehouse(TableFolder.at(dataDirectory).root(), metastore, clock, settings);
  }

  public Metastore metastore() {
    return metastore;
  }

  public DeltaTables tables() {
    return tables;
  }

  public Executor executor() {
    return executor;
  }

  public Clock clock() {
    return clock;
  }

  /** Absolute, with links resolved. */
  public Path dataDirectory() {
    return dataDirectory;
  }

  public ExecutorSettings settings() {
    return settings;
  }

  /**
   * Starts a request from outside SQL: in UTC, with no settings, and unable to compile SQL text.
   */
  public OperationContext begin(String user) {
    return begin(Caller.of(user), new Cancellation(), ExpressionCompiler.NONE);
  }

  public OperationContext begin(
      Caller caller, Cancellation cancellation, ExpressionCompiler compiler) {
    return new OperationContext(this, caller, cancellation, compiler);
  }

  @Override
  public void close() {
    try (executor) {
      tables.close();
    }
  }
}
