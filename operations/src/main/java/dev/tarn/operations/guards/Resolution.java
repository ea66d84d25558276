package dev.tarn.operations.guards;

import dev.tarn.model.errors.TarnException;
import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.MetastoreReader;
import dev.tarn.model.names.Names;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.policies.PolicyError;
import dev.tarn.operations.policies.ReachingPolicy;
import dev.tarn.operations.tags.TableColumn;
import dev.tarn.policies.governance.GuardCall;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Turns the guards that a reader is under into calls on the columns of one version. */
final class Resolution {
  private final MetastoreReader store;
  private final String table;
  private final StructType schema;
  private final Map<Restrictions.Call, ReachingPolicy> filters = new LinkedHashMap<>();
  private final Map<Integer, Restrictions.Call> masks = new TreeMap<>();

  private Resolution(MetastoreReader store, String table, StructType schema) {
    this.store = store;
    this.table = table;
    this.schema = schema;
  }

  /** Whatever is in doubt refuses the statement. */
  static Restrictions of(
      MetastoreReader store, String table, StructType schema, List<ReachingPolicy> guards) {
    Resolution resolution = new Resolution(store, table, schema);
    guards.forEach(resolution::add);
    if (resolution.filters.size() > 1) {
      throw PolicyError.UC_ABAC_MULTIPLE_ROW_FILTERS.with(
          "%s can be under only one row filter, and is under %s."
              .formatted(
                  table,
                  resolution.filters.values().stream()
                      .map(Guards::label)
                      .collect(Collectors.joining(" and "))));
    }
    return new Restrictions(
        resolution.filters.keySet().stream().findAny().orElse(null), resolution.masks);
  }

  private void add(ReachingPolicy guard) {
    Guards.requireGoverned(guard, table);
    String masked = guard.call().onColumn();
    if (masked == null) {
      filters.putIfAbsent(call(guard, List.of()), guard);
      return;
    }
    for (TableColumn column : guard.matches(masked)) {
      if (column.isLost()) {
        throw unresolved(guard, column);
      }
      if (column.field() != null) {
        Restrictions.Argument value = argument(column);
        Restrictions.Call mask = call(guard, List.of(value));
        if (!masks.computeIfAbsent(value.position(), any -> mask).equals(mask)) {
          throw PolicyError.UC_ABAC_MULTIPLE_COLUMN_MASKS.with(
              "The column %s of %s can have only one mask, and has another besides %s."
                  .formatted(Names.quote(column.name()), table, Guards.label(guard)));
        }
      }
    }
  }

  private Restrictions.Call call(ReachingPolicy guard, List<Restrictions.Argument> leading) {
    GuardCall call = guard.call();
    Entry function =
        GuardFunctions.find(store, call)
            .orElseThrow(
                () ->
                    PolicyError.UC_DEPENDENCY_DOES_NOT_EXIST.with(
                        "%s is under %s, whose function %s has been dropped. Set or create it again with another function."
                            .formatted(table, Guards.label(guard), call.functionName())));
    List<Restrictions.Argument> arguments = new ArrayList<>(leading);
    for (GuardCall.Argument given : call.using()) {
      String alias = given.alias();
      arguments.add(
          alias == null
              ? new Restrictions.Argument(-1, given.constant())
              : argument(single(guard, alias)));
    }
    // The function may have been replaced since.
    GuardFunctions.requireFit(function, call);
    return new Restrictions.Call(function, arguments);
  }

  private TableColumn single(ReachingPolicy guard, String alias) {
    List<TableColumn> present =
        guard.matches(alias).stream().filter(column -> column.field() != null).toList();
    if (present.size() > 1) {
      throw PolicyError.UC_ABAC_AMBIGUOUS_COLUMN_MATCH.with(
          "%s is under %s, which needs one column as %s, but %s match."
              .formatted(
                  table,
                  Guards.label(guard),
                  Names.quote(alias),
                  present.stream()
                      .map(column -> Names.quote(column.name()))
                      .collect(Collectors.joining(" and "))));
    }
    return present.stream()
        .findAny()
        .orElseThrow(() -> unresolved(guard, guard.matches(alias).get(0)));
  }

  private Restrictions.Argument argument(TableColumn column) {
    return new Restrictions.Argument(schema.indexOf(column.name()), null);
  }

  private TarnException unresolved(ReachingPolicy guard, TableColumn column) {
    return PolicyError.ROW_COLUMN_ACCESS_UNRESOLVED_COLUMN.with(
        "%s is under %s, which needs the column %s, and this version of the table lacks it."
            .formatted(table, Guards.label(guard), Names.quote(column.name())));
  }
}
