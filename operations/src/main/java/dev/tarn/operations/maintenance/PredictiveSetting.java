package dev.tarn.operations.maintenance;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.Metastore;
import dev.tarn.model.metastore.MetastoreReader;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.access.Securable;
import dev.tarn.operations.access.SecurableType;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.records.AttachmentKind;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Whether predictive optimization is on for a catalog, schema or table. The nearest setting wins.
 *
 * @param source where it was set; null if nowhere, which means on
 * @param inherited whether that is somewhere above
 */
public record PredictiveSetting(boolean enabled, @Nullable Securable source, boolean inherited) {
  /** What a statement can say. */
  public enum Mode {
    ENABLE,
    DISABLE,
    INHERIT
  }

  record Stored(boolean enabled) {}

  private static final AttachmentKind<Stored> KIND =
      new AttachmentKind<>("predictive_optimization", 1, Stored.class);
  private static final String KEY = "setting";

  public static PredictiveSetting of(Metastore store, Entry entry) {
    return of(store, Scopes.of(store, entry));
  }

  public static PredictiveSetting of(MetastoreReader store, Securable scope) {
    for (Securable level = scope; level != null; level = level.parent()) {
      Optional<Stored> stored = KIND.get(store, level.id(), KEY);
      if (stored.isPresent()) {
        return new PredictiveSetting(stored.get().enabled(), level, !level.equals(scope));
      }
    }
    return new PredictiveSetting(true, null, true);
  }

  public static void set(OperationContext context, Securable scope, Mode mode) {
    Access.require(context, Privilege.MANAGE, scope);
    context
        .lakehouse()
        .metastore()
        .transact(
            store -> {
              if (mode == Mode.ENABLE
                  && scope.type() == SecurableType.TABLE
                  && store.get(scope.id()).filter(Scopes::isManaged).isEmpty()) {
                throw MaintenanceError.PREDICTIVE_OPTIMIZATION_REQUIRES_MANAGED_TABLE.with(
                    "Predictive optimization is for managed tables, and %s is external. A maintenance job can look after it."
                        .formatted(scope.described()));
              }
              if (mode == Mode.INHERIT) {
                KIND.remove(store, scope.id(), KEY);
              } else {
                KIND.put(store, scope.id(), KEY, new Stored(mode == Mode.ENABLE));
              }
              return mode;
            });
  }

  /** The setting in effect. */
  public Mode effective() {
    return enabled ? Mode.ENABLE : Mode.DISABLE;
  }

  /** As DESCRIBE shows it: {@code DISABLE (inherited from CATALOG main)}. */
  public String text() {
    if (!inherited) {
      return effective().name();
    }
    return "%s (inherited from %s)"
        .formatted(
            effective(), source == null ? "METASTORE" : source.type() + " " + source.fullName());
  }
}
