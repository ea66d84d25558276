package dev.tarn.server.lifecycle;

import dev.tarn.operations.lifecycle.Removal;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An expiry or an erasure in a reply. */
record RemovalInfo(
    UUID removalId,
    String removalType,
    String status,
    @Nullable String policy,
    @Nullable Long cutoff,
    long rowCount,
    String deletedBy,
    long deletedAt,
    @Nullable Long physicallyRemovedAt,
    List<String> clonesHoldingRows) {

  static RemovalInfo of(Removal removal, List<String> clones) {
    Removal.Expiry expiry = removal.expiry();
    return new RemovalInfo(
        removal.id(),
        removal.type(),
        removal.status(),
        expiry == null ? null : expiry.policy(),
        expiry == null ? null : expiry.cutoff().toEpochMilli(),
        removal.rows(),
        removal.deleted().by(),
        removal.deleted().at().toEpochMilli(),
        LifecycleInfo.millis(removal.removedAt()),
        clones);
  }
}
