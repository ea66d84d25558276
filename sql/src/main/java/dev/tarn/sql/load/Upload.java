package dev.tarn.sql.load;

import dev.tarn.model.errors.TarnException;
import dev.tarn.model.metastore.Namespace;
import dev.tarn.model.names.Names;
import dev.tarn.model.names.ObjectName;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.catalogs.Entries;
import dev.tarn.operations.catalogs.IfExists;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.executor.Cancellation;
import dev.tarn.operations.executor.Query;
import dev.tarn.operations.executor.Rows;
import dev.tarn.operations.load.ReadOptions;
import dev.tarn.operations.load.SourceFile;
import dev.tarn.operations.tables.CreateTable;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.operations.tables.TableLookup;
import dev.tarn.operations.tables.TableSpec;
import dev.tarn.operations.tables.TableTarget;
import dev.tarn.operations.write.LoadRows;
import dev.tarn.operations.write.LoadRows.Loaded;
import dev.tarn.operations.write.RowWriter;
import dev.tarn.sql.change.TableInput;
import dev.tarn.sql.engine.Inspection;
import dev.tarn.sql.engine.Result;
import dev.tarn.sql.engine.Session;
import dev.tarn.sql.engine.Statement;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.sql.parser.Tokens;
import dev.tarn.sql.parser.TypeParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Loads files that a client has sent into a table, which is created if it does not exist. */
public final class Upload {
  public record Outcome(String table, boolean created, int files, long rows, long version) {}

  /** The first rows of the files, as a load into the table would read them. */
  public record Preview(
      boolean tableExists, StructType columns, List<List<@Nullable Object>> rows) {}

  private static final int PREVIEW_ROWS = 50;

  private final List<String> table;
  private final List<SourceFile> files;
  private final ReadOptions options;

  /**
   * @param table a name as in SQL
   * @param options those of {@code read_files}
   */
  public Upload(String table, List<SourceFile> files, List<Map.Entry<String, String>> options) {
    Tokens tokens = new Tokens(table);
    this.table = tokens.dottedName();
    tokens.expectEnd();
    this.files = files;
    this.options = ReadOptions.of(options, TypeParser::parseColumns);
  }

  /** Runs as a statement of the session, and so shows in the query history. */
  public Outcome run(Session session, Cancellation cancellation) {
    AtomicReference<Outcome> outcome = new AtomicReference<>();
    Statement statement =
        context -> {
          try {
            outcome.set(load(context));
            return Result.done();
          } catch (TarnException e) {
            throw withClientNames(e);
          }
        };
    session
        .execute("-- Upload into " + Names.quote(table) + ": " + files, statement, cancellation)
        .close();
    return Objects.requireNonNull(outcome.get());
  }

  /** Stores nothing, and needs the privileges that the load would. */
  public Preview preview(Session session, Cancellation cancellation) {
    try {
      return Inspection.run(session, cancellation, this::firstRows);
    } catch (TarnException e) {
      throw withClientNames(e);
    }
  }

  private Preview firstRows(StatementContext context) {
    OperationContext operation = context.operation();
    ObjectName name = context.objectName(table);
    boolean exists = Access.find(operation, Privilege.MODIFY, Namespace.RELATION, name).isPresent();
    ReadOptions typed = options;
    if (exists) {
      typed =
          options.into(
              TableLookup.byName(operation, name, Privilege.MODIFY).table().latest().schema());
    } else {
      Access.onObject(operation, Privilege.CREATE, name);
    }
    Query query = ReadFiles.query(context, files, typed);
    List<List<@Nullable Object>> first = new ArrayList<>();
    try (Rows rows = operation.execution().query(query)) {
      for (var row = rows.next(); row != null && first.size() < PREVIEW_ROWS; row = rows.next()) {
        first.add(row);
      }
    }
    return new Preview(exists, query.columns(), first);
  }

  private Outcome load(StatementContext context) {
    OperationContext operation = context.operation();
    ObjectName name = context.objectName(table);
    AtomicLong rows = new AtomicLong();
    Supplier<TableSpec> newTable =
        () -> {
          Query query = ReadFiles.query(context, files, options);
          return TableSpec.forRows(query.columns())
              .withContent(
                  (transaction, description) -> {
                    RowWriter.Written written = new RowWriter(operation, transaction).append(query);
                    rows.set(written.rows());
                    return written.describe(description);
                  });
        };
    if (Entries.find(operation.lakehouse().metastore(), Namespace.RELATION, name).isEmpty()
        && CreateTable.run(operation, TableTarget.managed(name), IfExists.SKIP, newTable)
            .isPresent()) {
      return new Outcome(name.toString(), true, files.size(), rows.get(), 0);
    }
    TableHandle existing = TableLookup.byName(operation, name, Privilege.MODIFY);
    Loaded loaded =
        new LoadRows(operation, existing, files, LoadRows.Repeats.UNTRACKED)
            .run(
                (transaction, due) -> {
                  ReadOptions typed = options.into(transaction.metadata().schema());
                  return new TableInput(context, existing, transaction, options.mergesSchema())
                      .byName(ReadFiles.query(context, due, typed));
                });
    return new Outcome(name.toString(), false, files.size(), loaded.rows(), loaded.version());
  }

  /** The executor knows a file only by its temporary path. */
  private TarnException withClientNames(TarnException failure) {
    String message = failure.detail();
    for (SourceFile file : files) {
      message = message.replace(file.path().toString(), file.label());
    }
    return message.equals(failure.detail()) ? failure : failure.errorClass().with(message, failure);
  }
}
