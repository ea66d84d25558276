package dev.tarn.sql.describe;

import dev.tarn.model.names.Names;
import dev.tarn.model.types.StructType;
import dev.tarn.model.types.ValueOrder;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.executor.Rows;
import dev.tarn.operations.guards.Guards;
import dev.tarn.operations.tables.TableError;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.sql.definition.RelationName;
import dev.tarn.sql.engine.Listing;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.sql.parser.ExpressionParser;
import dev.tarn.sql.parser.Tokens;
import dev.tarn.sql.syntax.Expression;
import dev.tarn.sql.syntax.Position;
import dev.tarn.sql.syntax.Relation;
import dev.tarn.storage.actions.DataFile;
import dev.tarn.storage.table.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * SHOW PARTITIONS: a row for each partition that has rows, found from the log alone unless the
 * caller is under a row filter or mask.
 *
 * @param wanted the values that the PARTITION clause asks for, by column
 */
record ShowPartitions(RelationName name, List<Map.Entry<String, Expression>> wanted)
    implements Listing {
  static ShowPartitions read(Tokens tokens) {
    RelationName name = RelationName.read(tokens);
    return new ShowPartitions(
        name, tokens.accept("PARTITION") ? tokens.enclosedList(() -> value(tokens)) : List.of());
  }

  private static Map.Entry<String, Expression> value(Tokens tokens) {
    String column = tokens.name();
    tokens.expect("=");
    return Map.entry(column, ExpressionParser.value(tokens));
  }

  @Override
  public Rows rows(StatementContext context) {
    TableHandle table = name.table(context, Privilege.SELECT);
    Snapshot snapshot = table.table().latest();
    StructType columns = new StructType(snapshot.metadata().partitionFields());
    if (columns.size() == 0) {
      throw TableError.DELTA_SHOW_PARTITION_IN_NON_PARTITIONED_TABLE.with(
          table.displayName() + " is not partitioned.");
    }
    context.operation().trail().read(table, null);
    Comparator<@Nullable Object> byValue = Comparator.nullsFirst(ValueOrder::compare);
    Set<List<@Nullable Object>> partitions =
        new TreeSet<>((left, right) -> Arrays.compare(left.toArray(), right.toArray(), byValue));
    partitions.addAll(
        Guards.restricts(context.operation(), table)
            ? queried(context, columns)
            : logged(snapshot, columns));
    for (Map.Entry<String, Expression> condition : wanted) {
      int position = columns.indexOf(condition.getKey());
      if (position < 0) {
        throw TableError.DELTA_SHOW_PARTITION_IN_NON_PARTITIONED_COLUMN.with(
            Names.quote(condition.getKey()) + " is not a partition column.");
      }
      Expression typed =
          new Expression.Cast(
              condition.getValue(), columns.field(position).type(), Expression.CastMode.CAST);
      Object value = context.planner().evaluate(typed).value();
      partitions.removeIf(partition -> byValue.compare(partition.get(position), value) != 0);
    }
    return Rows.of(columns, List.copyOf(partitions));
  }

  private static List<List<@Nullable Object>> logged(Snapshot snapshot, StructType columns) {
    List<List<@Nullable Object>> partitions = new ArrayList<>();
    for (DataFile file : snapshot.files()) {
      if (file.liveRows().orElse(1) > 0) {
        List<@Nullable Object> values = new ArrayList<>();
        columns.names().forEach(column -> values.add(snapshot.partitionValue(file, column)));
        partitions.add(values);
      }
    }
    return partitions;
  }

  private List<List<@Nullable Object>> queried(StatementContext context, StructType columns) {
    Relation distinct =
        new Relation.Select(
            true,
            columns.names().stream().map(Expression::name).toList(),
            new Relation.Table(name.parts(), null, Position.NONE),
            null,
            null,
            Relation.Filters.NONE);
    return context.operation().execution().fetch(context.planner().plan(distinct));
  }
}
