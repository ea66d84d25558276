package dev.tarn.operations.maintenance;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.names.Names;
import dev.tarn.operations.access.Securable;
import dev.tarn.operations.context.Lakehouse;
import dev.tarn.operations.records.AttachmentKind;
import dev.tarn.policies.maintenance.QuietHours;
import java.util.List;
import java.util.Optional;

/** The hours in which the background loop starts only work that is owed. */
public final class QuietWindows {
  public static final ScopedNames<QuietHours> NAMES =
      new ScopedNames<>(
          new AttachmentKind<>("quiet_window", 1, QuietHours.class),
          "quiet window",
          MaintenanceError.QUIET_WINDOW_NOT_FOUND,
          MaintenanceError.QUIET_WINDOW_ALREADY_EXISTS);

  private QuietWindows() {}

  /** The name of a window that is open now, on the table or above it. */
  static Optional<String> openFor(Lakehouse lakehouse, Entry table) {
    List<Securable> levels = Scopes.of(lakehouse.metastore(), table).path();
    return NAMES.all(lakehouse.metastore()).stream()
        .filter(window -> levels.contains(window.scope()))
        .filter(window -> window.value().contains(lakehouse.clock().instant()))
        .map(window -> Names.quote(window.name()))
        .findFirst();
  }
}
