package dev.tarn.operations.guards;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.MetastoreWriter;
import dev.tarn.model.metastore.Stamp;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.catalogs.Entries;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.tables.Registration;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.operations.tags.GovernanceChange;
import dev.tarn.operations.tags.TableColumn;
import dev.tarn.operations.tags.TrackedColumns;
import dev.tarn.policies.governance.ColumnMatch;
import dev.tarn.policies.governance.GuardCall;
import dev.tarn.policies.governance.Policy;
import dev.tarn.policies.governance.PolicyBody;
import dev.tarn.policies.governance.PolicyTerms;
import dev.tarn.policies.governance.TagCondition;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Sets and drops the row filter and the column masks of a table itself. */
public final class SetGuard {
  private SetGuard() {}

  /**
   * Replaces the row filter, or the column's mask.
   *
   * @param call names columns where a policy would have aliases
   */
  public static GovernanceChange set(OperationContext context, TableHandle table, GuardCall call) {
    Registration guard = registration(context, call);
    StructType schema = managed(context, table);
    Entry entry = Objects.requireNonNull(table.entry());
    return new GovernanceChange(entry, store -> guard.register(store, entry, schema));
  }

  /** The same, for a table that is being made. */
  public static Registration registration(OperationContext context, GuardCall call) {
    Stamp now = Entries.now(context);
    return (store, table, schema) -> {
      PolicyBody body = PolicyBody.of(call);
      List<ColumnMatch> matches =
          body.aliases().stream()
              .distinct()
              .map(
                  name ->
                      ColumnMatch.pinned(name, TrackedColumns.track(store, table, schema, name)))
              .toList();
      Policy guard =
          new Policy(
              UUID.randomUUID(),
              "",
              null,
              new PolicyTerms(body, TagCondition.ALWAYS, matches),
              now,
              now);
      String masked = call.onColumn();
      if (masked != null) {
        dropMask(store, table, TrackedColumns.named(store, table, schema, masked));
      }
      TableGuards.put(store, table, guard);
    };
  }

  /** Drops the column's mask or, with no column, the row filter. That there is none is no error. */
  public static GovernanceChange drop(
      OperationContext context, TableHandle table, @Nullable String column) {
    StructType schema = managed(context, table);
    Entry entry = Objects.requireNonNull(table.entry());
    return new GovernanceChange(
        entry,
        store -> {
          if (column == null) {
            TableGuards.FILTER.remove(store, entry.id(), "");
          } else {
            dropMask(store, entry, TrackedColumns.named(store, entry, schema, column));
          }
        });
  }

  private static void dropMask(MetastoreWriter store, Entry table, TableColumn column) {
    column.ids().forEach(id -> TableGuards.MASK.remove(store, table.id(), id.toString()));
  }

  private static StructType managed(OperationContext context, TableHandle table) {
    Access.onObject(context, Privilege.MANAGE, table.catalogName());
    return table.table().latest().schema();
  }
}
