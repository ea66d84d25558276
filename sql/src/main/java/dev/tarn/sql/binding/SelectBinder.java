package dev.tarn.sql.binding;

import dev.tarn.sql.functions.Functions;
import dev.tarn.sql.syntax.Expression;
import dev.tarn.sql.syntax.Expressions;
import dev.tarn.sql.syntax.Relation;
import dev.tarn.sql.syntax.SortKey;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.util.ImmutableBitSet;

/** Binds one SELECT block and its ORDER BY, by Spark's rules for aliases and positions. */
final class SelectBinder {
  private final Binding binding;
  private final Environment environment;
  private final Relation.Select select;
  private final List<Column> items = new ArrayList<>();
  private Bound input;
  private Scope scope;

  SelectBinder(Binding binding, Environment environment, Relation.Select select) {
    this.binding = binding;
    this.environment = environment;
    this.select = select;
    Relation from = select.from();
    this.input = from == null ? binding.oneRow() : binding.relation(from, environment);
    this.scope = Scope.of(input.columns(), environment).withWindows(select.filters().windows());
  }

  Bound bind(List<SortKey> order) {
    Expression where = select.where();
    if (where != null) {
      input = binding.blocks().filter(input, binder(scope).rowCondition(where, "WHERE"));
    }
    GroupingBinder grouping = new GroupingBinder(binding, select, scope);
    scope = scope.orElse(grouping.rolledUpKeys());
    GeneratorBinder generator = null;
    List<Column> aliases = new ArrayList<>();
    for (Expression item : select.items()) {
      ExpressionBinder binder = binder(scope.orElse(List.copyOf(aliases)));
      if (GeneratorBinder.isGenerator(item) && generator == null) {
        generator = new GeneratorBinder(binder, item, items.size());
      } else if (item instanceof Expression.Alias) {
        aliases.add(computedOnce(binder.items(item).get(0)));
        items.add(aliases.get(aliases.size() - 1));
      } else {
        items.addAll(binder.items(item));
      }
    }
    if (generator != null) {
      int count = items.size();
      items.addAll(generator.arguments());
      return sortedAfter(
          distinct(
              generator.expandItems(block(grouping, List.of(), UnaryOperator.identity()), count)),
          order);
    }
    List<Resolved.Sorted> keys = sortKeys(order);
    if (select.distinct() && !keys.stream().allMatch(key -> position(key.key()) >= 0)) {
      return sortedAfter(block(grouping, List.of(), this::distinct), order);
    }
    return block(grouping, keys, this::distinct);
  }

  /** Computes a value such as rand() below the block, so that each use of its alias agrees. */
  private Column computedOnce(Column item) {
    if (!item.value().isVolatile()
        || select.grouping() != null
        || select.items().stream().anyMatch(SelectBinder::mayAggregate)) {
      return item;
    }
    List<Column> fields = new ArrayList<>();
    input
        .types()
        .forEach(type -> fields.add(new Column("", new Resolved.Input(fields.size(), type))));
    fields.add(item);
    input = binding.blocks().project(input, fields).withColumns(input.columns());
    return item.withValue(new Resolved.Input(fields.size() - 1, item.type()));
  }

  private static boolean mayAggregate(Expression expression) {
    return Expressions.parts(expression)
        .anyMatch(
            part ->
                part instanceof Expression.Call call
                    && call.clauses().over() == null
                    && Functions.aggregate(call.function()).isPresent());
  }

  private List<Resolved.Sorted> sortKeys(List<SortKey> order) {
    ExpressionBinder binder = binder(scope.preferring(items));
    List<Resolved.Sorted> keys = new ArrayList<>();
    for (SortKey key : order) {
      List<Resolved> values;
      if (key.key() instanceof Expression.Name name
          && name.parts().size() == 1
          && name.parts().get(0).equalsIgnoreCase("all")
          && binder.scope().find(name).isEmpty()) {
        values = items.stream().map(Column::value).toList();
      } else {
        values =
            List.of(
                GroupingBinder.byPosition(key.key(), items, BindingError.ORDER_BY_POS_OUT_OF_RANGE)
                    .orElseGet(() -> binder.bind(key.key())));
      }
      values.forEach(
          value ->
              keys.add(
                  new Resolved.Sorted(
                      binding.calls().orderKey(value), key.descending(), key.nullsFirst())));
    }
    return keys;
  }

  /** The items, with QUALIFY and the sort keys as more columns that are dropped at the end. */
  private Bound block(
      GroupingBinder grouping, List<Resolved.Sorted> keys, UnaryOperator<Bound> beforeSort) {
    if (items.isEmpty()) {
      throw BindingError.INVALID_SQL_SYNTAX.with("The select list is left with no columns.");
    }
    List<Column> columns = new ArrayList<>(items);
    List<RelFieldCollation> collations = new ArrayList<>();
    for (Resolved.Sorted key : keys) {
      int position = position(key.key());
      if (position < 0) {
        position = columns.size();
        columns.add(new Column("", key.key()));
      }
      collations.add(
          new RelFieldCollation(
              position,
              key.descending()
                  ? RelFieldCollation.Direction.DESCENDING
                  : RelFieldCollation.Direction.ASCENDING,
              key.nullsFirst()
                  ? RelFieldCollation.NullDirection.FIRST
                  : RelFieldCollation.NullDirection.LAST));
    }
    int sorted = columns.size();
    Expression qualify = select.filters().qualify();
    if (qualify != null) {
      columns.add(
          new Column(
              "", binding.calls().condition(binder(scope.orElse(items)).bind(qualify), "QUALIFY")));
    }
    Bound rows = binding.blocks().select(input, columns, grouping.bind(items, columns));
    if (qualify != null) {
      rows = first(sorted, binding.blocks().filter(rows, rows.columns().get(sorted).value()));
    }
    rows = beforeSort.apply(rows);
    if (!keys.isEmpty()) {
      Set<Integer> seen = new HashSet<>();
      collations.removeIf(collation -> !seen.add(collation.getFieldIndex()));
      rows =
          rows.withPlan(LogicalSort.create(rows.plan(), RelCollations.of(collations), null, null));
    }
    return first(items.size(), rows);
  }

  private int position(Resolved value) {
    return items.stream().map(Column::value).toList().indexOf(value);
  }

  private Bound first(int count, Bound rows) {
    return binding.blocks().project(rows, rows.columns().subList(0, count));
  }

  private Bound distinct(Bound rows) {
    return select.distinct()
        ? rows.withPlan(
            LogicalAggregate.create(
                rows.plan(),
                List.of(),
                ImmutableBitSet.range(rows.types().size()),
                null,
                List.of()))
        : rows;
  }

  private Bound sortedAfter(Bound rows, List<SortKey> order) {
    return new SelectBinder(
            binding,
            environment,
            Relation.Select.of(List.of(Expression.star()), new Binding.Prebound(rows), null))
        .bind(order);
  }

  private ExpressionBinder binder(Scope names) {
    return new ExpressionBinder(binding, names);
  }
}
