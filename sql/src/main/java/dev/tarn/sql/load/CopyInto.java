package dev.tarn.sql.load;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.names.Names;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.executor.Query;
import dev.tarn.operations.executor.Rows;
import dev.tarn.operations.load.FileListing;
import dev.tarn.operations.load.LoadError;
import dev.tarn.operations.load.ReadOptions;
import dev.tarn.operations.load.SourceFile;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.operations.tables.TableLookup;
import dev.tarn.operations.write.LoadRows;
import dev.tarn.operations.write.LoadRows.Repeats;
import dev.tarn.sql.change.TableInput;
import dev.tarn.sql.engine.Result;
import dev.tarn.sql.engine.Statement;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.sql.syntax.Expression;
import dev.tarn.sql.syntax.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** COPY INTO: loads the files that it has not loaded into this table before. */
record CopyInto(CopyInto.Target target, CopyInto.Source source, ReadOptions options, Manner manner)
    implements Statement {
  private static final StructType COUNTS =
      StructType.of(
          new Field("num_affected_rows", Primitive.LONG),
          new Field("num_inserted_rows", Primitive.LONG),
          new Field("num_skipped_corrupt_files", Primitive.LONG));

  /** If it goes by position and lists no columns, they are all that the table does not compute. */
  record Target(List<String> name, boolean byPosition, List<String> columns) {}

  /** {@code items} is the SELECT list, or empty. */
  record Source(
      String path,
      @Nullable List<String> files,
      @Nullable String pattern,
      List<Expression> items) {}

  /** With {@code previewRows}, the statement only validates. */
  record Manner(boolean force, boolean mergeSchema, OptionalInt previewRows) {}

  @Override
  public Optional<StructType> columns(StatementContext context) {
    return manner.previewRows.isPresent() ? Optional.empty() : Optional.of(COUNTS);
  }

  @Override
  public Result execute(StatementContext context) {
    OperationContext operation = context.operation();
    TableHandle table =
        TableLookup.pathIn(target.name)
            .map(path -> TableLookup.byPath(operation, path, Privilege.MODIFY))
            .orElseGet(
                () ->
                    TableLookup.byName(
                        operation, context.objectName(target.name), Privilege.MODIFY));
    LoadRows load =
        new LoadRows(
            operation, table, files(operation), manner.force ? Repeats.LOAD_AGAIN : Repeats.SKIP);
    LoadRows.Reader reader =
        (transaction, files) ->
            new TableInput(context, table, transaction, manner.mergeSchema)
                .byName(rows(context, transaction.metadata().schema(), files));
    if (manner.previewRows.isEmpty()) {
      long rows = load.run(reader).rows();
      return Result.changed(rows, Rows.of(COUNTS, List.of(List.of(rows, rows, 0L))));
    }
    return Result.of(
        load.validate(reader)
            .map(
                rows ->
                    new Query(
                        rows.sql() + " LIMIT " + manner.previewRows.getAsInt(), rows.columns()))
            .map(operation.execution()::query)
            .orElseGet(() -> Rows.of(table.table().latest().schema(), List.of())));
  }

  private List<SourceFile> files(OperationContext operation) {
    if (source.files != null) {
      return FileListing.named(operation, source.path, source.files, options);
    }
    return source.pattern == null
        ? FileListing.list(operation, source.path, options)
        : FileListing.matching(operation, source.path, source.pattern, options);
  }

  private Query rows(StatementContext context, StructType table, List<SourceFile> files) {
    if (source.items.isEmpty()) {
      ReadOptions typed =
          target.byPosition ? options.byPosition(listed(table)) : options.into(table);
      return ReadFiles.query(context, files, typed);
    }
    Query selected =
        context
            .planner()
            .plan(
                Relation.Select.of(
                    source.items, ReadFiles.rows(context, files, options.asText()), null));
    if (!target.byPosition) {
      return selected;
    }
    StructType columns = listed(table);
    if (columns.size() != selected.columns().size()) {
      throw LoadError.COPY_INTO_SCHEMA_MISMATCH_WITH_TARGET_TABLE.with(
          "The SELECT gives %d columns for these %d: %s."
              .formatted(selected.columns().size(), columns.size(), columns.names()));
    }
    List<Field> renamed =
        IntStream.range(0, columns.size())
            .mapToObj(i -> selected.columns().field(i).withName(columns.field(i).name()))
            .toList();
    return new Query(selected.sql(), new StructType(renamed));
  }

  private StructType listed(StructType table) {
    if (target.columns.isEmpty()) {
      return ReadOptions.supplied(table);
    }
    List<Field> fields = new ArrayList<>();
    for (String name : target.columns) {
      if (table.indexOf(name) < 0) {
        throw GeneralError.UNRESOLVED_COLUMN.with(
            "The table has no column %s.%s"
                .formatted(Names.quote(name), Names.suggestion(name, table.names())));
      }
      fields.add(table.field(table.indexOf(name)));
    }
    return new StructType(fields);
  }
}
