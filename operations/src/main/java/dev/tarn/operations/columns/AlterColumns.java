package dev.tarn.operations.columns;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.names.Names;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.executor.ExecutorSql;
import dev.tarn.operations.guards.Guards;
import dev.tarn.operations.tables.AlterTable;
import dev.tarn.operations.tables.ColumnKeys;
import dev.tarn.operations.tables.DefinitionRules;
import dev.tarn.operations.tables.KeyRules;
import dev.tarn.operations.tables.StoredExpressions;
import dev.tarn.operations.tables.TableError;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.operations.write.ColumnSupply;
import dev.tarn.storage.schema.TableMetadata;
import dev.tarn.storage.table.Transaction;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Changes the comment, place, nullability, default or type of columns, in one commit. */
public final class AlterColumns {
  /** A change, and the column or field that it is for. */
  public record Step(List<String> name, ColumnChange change) {}

  private final OperationContext context;
  private final TableHandle table;
  private final Transaction transaction;

  private AlterColumns(OperationContext context, TableHandle table, Transaction transaction) {
    this.context = context;
    this.table = table;
    this.transaction = transaction;
  }

  public static void run(OperationContext context, TableHandle table, List<Step> steps) {
    if (steps.stream()
        .anyMatch(
            step ->
                step.change().equals(new ColumnChange.Nullability(false))
                    || step.change() instanceof ColumnChange.SyncIdentity)) {
      table.require(context, Privilege.SELECT);
    }
    AlterTable.amend(
        context,
        table,
        "CHANGE COLUMN",
        Map.of(
            "columns",
            steps.stream().map(step -> new ColumnPath(step.name()).toString()).distinct().toList()),
        transaction -> {
          AlterColumns alter = new AlterColumns(context, table, transaction);
          TableMetadata metadata = transaction.metadata();
          for (Step step : steps) {
            metadata = metadata.withSchema(alter.apply(metadata, step.name(), step.change()));
          }
          transaction.updateMetadata(
              DefinitionRules.forNewColumns(table, transaction.snapshot(), metadata));
        });
  }

  private StructType apply(TableMetadata metadata, List<String> name, ColumnChange change) {
    StructType schema = metadata.schema();
    Field field = FieldEditor.get(schema, name);
    if (change instanceof ColumnChange.Comment comment) {
      return FieldEditor.change(
          schema, name, old -> old.withMetadata(Field.COMMENT, comment.text()));
    }
    if (change instanceof ColumnChange.Move move) {
      return FieldEditor.changeSiblings(
          schema,
          name,
          siblings -> {
            siblings.remove(field);
            move.placement().insert(siblings, field);
          });
    }
    if (change instanceof ColumnChange.Nullability wanted) {
      checkNullability(metadata, name, wanted.nullable());
      return FieldEditor.change(schema, name, old -> old.withNullable(wanted.nullable()));
    }
    if (change instanceof ColumnChange.SyncIdentity) {
      // The next row's value would tell of the furthest stored one.
      Guards.requireLiftable(context, table, "SYNC IDENTITY");
      return FieldEditor.change(schema, name, old -> IdentitySync.apply(context, transaction, old));
    }
    if (change instanceof ColumnChange.Default fallback) {
      return FieldEditor.change(schema, name, old -> withDefault(old, name, fallback.text()));
    }
    if (!field.type().equals(((ColumnChange.Type) change).type())) {
      Dependents.requireUnused(context, metadata, name);
      Dependents.requireNotIn(Dependents.keys(table, metadata, name), name);
    }
    return TypeWidening.apply(metadata, name, (ColumnChange.Type) change);
  }

  private Field withDefault(Field column, List<String> name, @Nullable String text) {
    if (text != null && (name.size() > 1 || ColumnSupply.isComputed(column))) {
      throw TableError.INVALID_DEFAULT_VALUE.with(
          "%s is a struct's field, or is generated, so it cannot have a default."
              .formatted(Names.quote(name)));
    }
    Field changed = column.withMetadata(ColumnKeys.DEFAULT, text);
    StoredExpressions.checkDefault(context, changed);
    return changed;
  }

  private void checkNullability(TableMetadata metadata, List<String> name, boolean nullable) {
    if (nullable) {
      Dependents.requireNotIn(
          KeyRules.primary(Dependents.keys(table, metadata, name)).stream().toList(), name);
      return;
    }
    // By position in the stored schema, which is what a scan gives.
    DataType type = transaction.snapshot().schema();
    String value = null;
    for (String part : name) {
      if (!(type instanceof StructType struct)) {
        throw TableError.DELTA_NESTED_NOT_NULL_CONSTRAINT.with(
            "%s lies in an array or map, so it cannot be NOT NULL.".formatted(Names.quote(name)));
      }
      int position = struct.indexOf(part);
      value =
          value == null ? ExecutorSql.column(position) : value + "." + ExecutorSql.field(position);
      type = struct.field(position).type();
    }
    Guards.requireLiftable(context, table, "SET NOT NULL");
    long nulls = AlterTable.countViolations(context, transaction, value + " IS NOT NULL");
    if (nulls > 0) {
      throw TableError.DELTA_NEW_NOT_NULL_VIOLATION.with(
          "%s is NULL in %d rows of %s.".formatted(Names.quote(name), nulls, table.displayName()));
    }
  }
}
