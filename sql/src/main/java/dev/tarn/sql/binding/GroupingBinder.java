package dev.tarn.sql.binding;

import dev.tarn.model.names.Names;
import dev.tarn.model.types.TypedValue;
import dev.tarn.sql.syntax.Expression;
import dev.tarn.sql.syntax.Relation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Binds GROUP BY and HAVING. */
record GroupingBinder(Binding binding, Relation.Select select, Scope scope) {
  /** The keys that {@code grouping} and {@code grouping_id} may ask about. */
  List<Column> rolledUpKeys() {
    Relation.Grouping grouping = select.grouping();
    if (grouping == null || grouping.all() || grouping.sets().equals(List.of(grouping.keys()))) {
      return List.of();
    }
    return grouping.keys().stream()
        .map(this::earlyKey)
        .distinct()
        .map(key -> new Column(AggregateBinder.GROUPING_KEY, key))
        .toList();
  }

  /** A key, bound before the select list is, since that may ask about it. */
  private Resolved earlyKey(Expression key) {
    Expression meant = key;
    for (int i = 0; i < select.items().size(); i++) {
      Expression item = select.items().get(i);
      boolean byAlias =
          key instanceof Expression.Name name
              && item instanceof Expression.Alias alias
              && Names.fold(String.join(".", name.parts())).equals(Names.fold(alias.names().get(0)))
              && scope.find(name).isEmpty();
      if (byAlias || key.equals(Expression.literal(TypedValue.of(i + 1)))) {
        meant = item instanceof Expression.Alias alias ? alias.operand() : item;
      }
    }
    return new ExpressionBinder(binding, scope).bind(meant);
  }

  /**
   * The block's grouping, or null if it has no aggregate among {@code computed} and no GROUP BY.
   */
  Blocks.@Nullable Grouping bind(List<Column> items, List<Column> computed) {
    List<List<Resolved>> sets = sets(items);
    Expression written = select.filters().having();
    Resolved having = null;
    if (written != null) {
      List<Column> grouped =
          scope.layers().get(0).stream()
              .filter(column -> sets.stream().anyMatch(set -> set.contains(column.value())))
              .toList();
      Scope names = scope.orElse(rolledUpKeys()).preferring(items).preferring(grouped);
      having =
          binding.calls().condition(new ExpressionBinder(binding, names).bind(written), "HAVING");
      if (having.hasWindow()) {
        throw BindingError.INVALID_WHERE_CONDITION.with(
            "HAVING cannot use window functions; filter with QUALIFY.");
      }
    }
    boolean aggregates = computed.stream().anyMatch(column -> column.value().hasAggregate());
    return aggregates || having != null || select.grouping() != null
        ? new Blocks.Grouping(sets, having)
        : null;
  }

  private List<List<Resolved>> sets(List<Column> items) {
    Relation.Grouping grouping = select.grouping();
    if (grouping == null) {
      return List.of(List.of());
    }
    if (grouping.all()) {
      return List.of(
          items.stream()
              .map(Column::value)
              .filter(value -> !value.hasAggregate() && !value.hasWindow())
              .distinct()
              .toList());
    }
    ExpressionBinder binder = new ExpressionBinder(binding, scope.orElse(items));
    Map<Expression, Resolved> keys = new HashMap<>();
    for (Expression key : grouping.keys()) {
      Resolved value =
          byPosition(key, items, BindingError.GROUP_BY_POS_OUT_OF_RANGE)
              .orElseGet(() -> binder.bind(key));
      if (value.hasAggregate() || value.hasWindow()) {
        throw BindingError.GROUP_BY_AGGREGATE.with(
            "GROUP BY cannot use an aggregate or window function: "
                + ExpressionNames.of(key)
                + ".");
      }
      keys.put(key, value);
    }
    return grouping.sets().stream()
        .map(
            set ->
                set.stream().map(key -> Objects.requireNonNull(keys.get(key))).distinct().toList())
        .toList();
  }

  /** The item that a whole number in GROUP BY or ORDER BY stands for. */
  static Optional<Resolved> byPosition(
      Expression key, List<Column> items, BindingError outOfRange) {
    if (!(key instanceof Expression.Literal literal
        && literal.value().value() instanceof Integer position)) {
      return Optional.empty();
    }
    if (position < 1 || position > items.size()) {
      throw outOfRange.with(
          "Position "
              + position
              + " is not in the select list, which has "
              + items.size()
              + " columns.");
    }
    return Optional.of(items.get(position - 1).value());
  }
}
