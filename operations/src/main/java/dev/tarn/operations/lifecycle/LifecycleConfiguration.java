package dev.tarn.operations.lifecycle;

import dev.tarn.model.metastore.Metastore;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.context.Lakehouse;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.records.AttachmentKind;
import dev.tarn.policies.lifecycle.LifecycleSettings;
import org.jspecify.annotations.Nullable;

/**
 * The grace period and the prices: the server's settings, unless an administrator has set others.
 */
public final class LifecycleConfiguration {
  private static final AttachmentKind<LifecycleSettings> CHOSEN =
      new AttachmentKind<>("lifecycle_settings", 1, LifecycleSettings.class);

  private volatile LifecycleSettings defaults = LifecycleSettings.DEFAULT;

  private LifecycleConfiguration() {}

  public static void startWith(Lakehouse lakehouse, LifecycleSettings settings) {
    in(lakehouse).defaults = settings;
  }

  static LifecycleSettings of(Lakehouse lakehouse) {
    Metastore store = lakehouse.metastore();
    return CHOSEN.get(store, store.id(), "").orElse(in(lakehouse).defaults);
  }

  /** Null goes back to the server's settings. */
  public static LifecycleSettings choose(
      OperationContext context, @Nullable LifecycleSettings settings) {
    Access.onMetastore(context, Privilege.MANAGE);
    Metastore metastore = context.lakehouse().metastore();
    metastore.transact(
        store -> {
          CHOSEN.remove(store, metastore.id(), "");
          if (settings != null) {
            CHOSEN.put(store, metastore.id(), "", settings);
          }
          return store;
        });
    return of(context.lakehouse());
  }

  private static LifecycleConfiguration in(Lakehouse lakehouse) {
    return lakehouse.service(LifecycleConfiguration.class, any -> new LifecycleConfiguration());
  }
}
