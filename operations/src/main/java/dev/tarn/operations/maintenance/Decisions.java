package dev.tarn.operations.maintenance;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.MetastoreReader;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.policies.maintenance.Decision;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** The latest decisions of predictive optimization. */
public final class Decisions {
  private Decisions() {}

  /** The latest of each type, in the order in which the types run. */
  public static List<Decision> of(OperationContext context, Entry table) {
    Access.require(context, Privilege.BROWSE, table);
    List<Decision> decisions = stored(context.lakehouse().metastore(), table.id());
    return decisions.isEmpty() || new FigureAccess(context).allows(table.id())
        ? decisions
        : decisions.stream().map(Decision::withoutFigures).toList();
  }

  static List<Decision> stored(MetastoreReader store, UUID table) {
    return KindState.KIND.all(store, table).stream()
        .flatMap(state -> Stream.ofNullable(state.decision()))
        .sorted(Comparator.comparing(Decision::type))
        .toList();
  }
}
