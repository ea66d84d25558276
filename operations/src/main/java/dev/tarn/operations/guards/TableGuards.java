package dev.tarn.operations.guards;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.MetastoreReader;
import dev.tarn.model.metastore.MetastoreWriter;
import dev.tarn.model.names.Names;
import dev.tarn.model.names.ObjectName;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.policies.Policies;
import dev.tarn.operations.policies.ReachingPolicy;
import dev.tarn.operations.records.AttachmentKind;
import dev.tarn.operations.tags.TableColumn;
import dev.tarn.operations.tags.TrackedColumns;
import dev.tarn.policies.governance.GuardCall;
import dev.tarn.policies.governance.Policy;
import dev.tarn.policies.governance.PolicyType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The row filter and the masks that are set on a table itself. Each is kept as a policy without a
 * name, for everyone, whose columns are pinned.
 */
public final class TableGuards {
  static final AttachmentKind<Policy> FILTER = new AttachmentKind<>("row_filter", 1, Policy.class);
  static final AttachmentKind<Policy> MASK = new AttachmentKind<>("column_mask", 1, Policy.class);

  /**
   * @param column the masked column; null for the row filter
   * @param arguments column names and literals, as SQL spells them
   */
  public record Description(@Nullable String column, ObjectName function, List<String> arguments) {}

  private TableGuards() {}

  /** The row filter first. The mask of a column that has been dropped is left out. */
  public static List<Description> describe(MetastoreReader store, Entry table, StructType schema) {
    List<Description> descriptions = new ArrayList<>();
    for (ReachingPolicy guard : on(store, table, () -> schema)) {
      GuardCall call = guard.call();
      TableColumn masked = call.onColumn() == null ? null : guard.matches(call.onColumn()).get(0);
      if (masked == null || masked.field() != null || masked.isLost()) {
        String[] function = GuardFunctions.name(store, call).split("\\.", -1);
        descriptions.add(
            new Description(
                masked == null ? null : masked.name(),
                ObjectName.of(function[0], function[1], function[2]),
                call.using().stream().map(argument -> text(guard, argument)).toList()));
      }
    }
    return descriptions;
  }

  static List<ReachingPolicy> on(MetastoreReader store, Entry table, Supplier<StructType> schema) {
    List<Policy> own = new ArrayList<>(FILTER.all(store, table.id()));
    own.addAll(MASK.all(store, table.id()));
    List<TableColumn> columns =
        own.isEmpty() ? List.of() : TrackedColumns.in(store, table, schema.get());
    return own.stream()
        .map(
            policy -> new ReachingPolicy(policy, table, Policies.match(policy, columns), List.of()))
        .toList();
  }

  /** A mask is kept under the id of its column, which is its first match. */
  static void put(MetastoreWriter store, Entry table, Policy guard) {
    if (guard.type() == PolicyType.ROW_FILTER) {
      FILTER.put(store, table.id(), "", guard);
    } else {
      MASK.put(store, table.id(), String.valueOf(guard.terms().matches().get(0).column()), guard);
    }
  }

  static boolean isOwn(Policy policy) {
    return policy.name().isEmpty();
  }

  private static String text(ReachingPolicy guard, GuardCall.Argument argument) {
    String alias = argument.alias();
    return alias == null
        ? Objects.requireNonNull(argument.constant())
        : Names.quoteIfNeeded(guard.matches(alias).get(0).name());
  }
}
