package dev.tarn.operations.access;

import dev.tarn.model.metastore.Attachment;
import dev.tarn.model.metastore.MetastoreReader;
import dev.tarn.model.metastore.MetastoreWriter;
import dev.tarn.operations.records.AttachmentKind;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Where grants are kept. It checks no access: that is the job of the operations that call it. */
public final class Grants {
  /** Attached to an entry or the metastore, under the principal's name. */
  public static final AttachmentKind<Grant> ON_OBJECT =
      new AttachmentKind<>("grant", 1, Grant.class);

  /** Attached to the metastore, under the tag's id, a slash and the principal's name. */
  private static final AttachmentKind<Grant> ON_TAG =
      new AttachmentKind<>("tag_grant", 1, Grant.class);

  private record Place(AttachmentKind<Grant> kind, UUID subject, String prefix) {
    static Place of(Securable on) {
      return on.type() == SecurableType.GOVERNED_TAG
          ? new Place(ON_TAG, on.path().get(0).id(), on.id() + "/")
          : new Place(ON_OBJECT, on.id(), "");
    }
  }

  private Grants() {}

  /** Those made on the securable itself, in order of principal. */
  public static List<Grant> on(MetastoreReader store, Securable on) {
    Place place = Place.of(on);
    return store.attachments(place.subject(), place.kind().name()).stream()
        .filter(stored -> stored.key().startsWith(place.prefix()))
        .map(place.kind()::read)
        .toList();
  }

  /** Adds to what the principal has there. */
  public static void add(
      MetastoreWriter store,
      Securable on,
      String principal,
      Collection<Privilege> added,
      String grantor) {
    Map<Privilege, String> held = new HashMap<>(of(store, on, principal));
    added.forEach(privilege -> held.putIfAbsent(privilege, grantor));
    put(store, on, new Grant(principal, held));
  }

  /** For a governed tag that is dropped; an entry's grants go with it unasked. */
  public static void clear(MetastoreWriter store, Securable on) {
    on(store, on).forEach(grant -> put(store, on, new Grant(grant.principal(), Map.of())));
  }

  /** Takes back all that a principal has anywhere. */
  public static void forget(MetastoreWriter store, String principal) {
    for (AttachmentKind<Grant> kind : List.of(ON_OBJECT, ON_TAG)) {
      for (Attachment stored : store.attachments(kind.name())) {
        if (kind.read(stored).principal().equals(principal)) {
          kind.remove(store, stored.subject(), stored.key());
        }
      }
    }
  }

  static Map<Privilege, String> of(MetastoreReader store, Securable on, String principal) {
    Place place = Place.of(on);
    return place
        .kind()
        .get(store, place.subject(), place.prefix() + principal)
        .map(Grant::privileges)
        .orElse(Map.of());
  }

  static void put(MetastoreWriter store, Securable on, Grant grant) {
    if (grant.privileges().equals(of(store, on, grant.principal()))) {
      return;
    }
    Place place = Place.of(on);
    String key = place.prefix() + grant.principal();
    if (grant.privileges().isEmpty()) {
      place.kind().remove(store, place.subject(), key);
    } else {
      place.kind().put(store, place.subject(), key, grant);
    }
  }
}
