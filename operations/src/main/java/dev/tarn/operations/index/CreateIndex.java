package dev.tarn.operations.index;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.errors.TarnException;
import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.names.Names;
import dev.tarn.model.types.DataType;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.tables.ColumnRules;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.storage.files.DurableFiles;
import dev.tarn.storage.index.FilterFile;
import dev.tarn.storage.index.TableIndex;
import dev.tarn.storage.index.ValueFamily;
import dev.tarn.storage.schema.TableMetadata;
import dev.tarn.storage.table.CommitDescription;
import dev.tarn.storage.table.Pin;
import dev.tarn.storage.table.Snapshot;
import dev.tarn.storage.table.Transaction;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Defines an index, and builds its filters. */
public final class CreateIndex {
  private static final int MAX_NAME_LENGTH = 255;

  private CreateIndex() {}

  /**
   * @param ifNotExists whether to accept an index of this name, and mend its filters
   */
  public static void run(
      OperationContext context,
      TableHandle table,
      String name,
      List<String> column,
      boolean ifNotExists) {
    table.require(context, Privilege.MANAGE);
    if (name.length() > MAX_NAME_LENGTH) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with(
          "An index's name may have %d characters, not %d."
              .formatted(MAX_NAME_LENGTH, name.length()));
    }
    try (Pin pin = table.table().pinLatest()) {
      Snapshot start = pin.snapshot();
      start.protocol().requireWritable();
      // Filters first, so that a build that fails or is cancelled defines nothing.
      define(table, start.metadata(), name, column, ifNotExists)
          .ifPresent(index -> fill(context, start, index));
    }
    table
        .table()
        .alter(
            transaction ->
                define(table, transaction.metadata(), name, column, ifNotExists)
                    .map(index -> commit(context, transaction, index)));
    // Others may have added files meanwhile.
    try (Pin pin = table.table().pinLatest()) {
      TableIndex.all(pin.snapshot().metadata()).stream()
          .filter(index -> index.name().equalsIgnoreCase(name))
          .forEach(index -> fill(context, pin.snapshot(), index));
    }
  }

  /** The new index; empty if the table has it and may. */
  private static Optional<TableIndex> define(
      TableHandle table,
      TableMetadata metadata,
      String name,
      List<String> asked,
      boolean ifNotExists) {
    ColumnPath column = ColumnRules.resolve(metadata, asked);
    if (TableIndex.declared(metadata).containsKey(name)) {
      if (ifNotExists) {
        return Optional.empty();
      }
      throw IndexError.INDEX_ALREADY_EXISTS.with(
          "%s already has an index %s. To build its missing filters, add IF NOT EXISTS."
              .formatted(table.displayName(), Names.quote(name)));
    }
    for (TableIndex other : TableIndex.all(metadata)) {
      if (other.column().equals(column)) {
        throw IndexError.INDEX_ALREADY_EXISTS.with(
            "The column %s already has the index %s.".formatted(column, Names.quote(other.name())));
      }
    }
    return Optional.of(
        TableIndex.of(metadata, name, column).orElseThrow(() -> unsupported(metadata, column)));
  }

  private static TarnException unsupported(TableMetadata metadata, ColumnPath column) {
    DataType type = Objects.requireNonNull(metadata.fieldsByPath().get(column)).type();
    return IndexError.UNSUPPORTED_INDEX_COLUMN.with(
        ValueFamily.of(type).isPresent()
            ? "%s is a partition column, by which files are skipped without an index."
                .formatted(column)
            : "%s is of type %s. Only a column or struct field with single values can be indexed."
                .formatted(column, type));
  }

  private static Snapshot commit(
      OperationContext context, Transaction transaction, TableIndex index) {
    String column = index.column().toString();
    transaction.updateMetadata(
        transaction.metadata().withProperty(TableIndex.PREFIX + index.name(), column));
    return transaction.commit(
        CommitDescription.of("CREATE INDEX", context.user())
            .withParameter("name", index.name())
            .withParameter("column", column));
  }

  private static void fill(OperationContext context, Snapshot snapshot, TableIndex index) {
    try {
      IndexUpkeep.fill(context, snapshot, index, FilterFile::isSound);
    } catch (IOException e) {
      throw DurableFiles.failure("store an index in", snapshot.location(), e);
    }
  }
}
