package dev.tarn.operations.access;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.Metastore;
import dev.tarn.model.metastore.MetastoreReader;
import dev.tarn.model.names.Names;
import dev.tarn.operations.context.OperationContext;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Something on which privileges are granted, with the containers that it lies in.
 *
 * @param name its own, without its containers'
 * @param owner a user or group; a governed tag has managers instead
 * @param parent null for the metastore
 */
public record Securable(
    SecurableType type, UUID id, String name, @Nullable String owner, @Nullable Securable parent) {
  public static Securable metastore(UUID id) {
    return new Securable(SecurableType.METASTORE, id, "metastore", Access.ADMIN, null);
  }

  public static Securable metastore(OperationContext context) {
    return metastore(context.lakehouse().metastore().id());
  }

  public static Securable governedTag(OperationContext context, UUID id, String key) {
    return new Securable(SecurableType.GOVERNED_TAG, id, key, null, metastore(context));
  }

  /** An entry, be it or its parents dropped or not. */
  public static Securable of(OperationContext context, Entry entry) {
    Metastore metastore = context.lakehouse().metastore();
    return of(metastore, metastore.id(), entry);
  }

  public static Securable of(MetastoreReader store, UUID metastoreId, Entry entry) {
    UUID parent = entry.parent();
    return (parent == null
            ? metastore(metastoreId)
            : of(store, metastoreId, store.get(parent).orElseThrow()))
        .child(entry);
  }

  public Securable child(Entry entry) {
    return new Securable(
        SecurableType.of(entry.namespace()), entry.id(), entry.name(), entry.owner(), this);
  }

  /** The metastore first, and this last. */
  public List<Securable> path() {
    List<Securable> path = parent == null ? new ArrayList<>() : parent.path();
    path.add(this);
    return path;
  }

  /** With its containers' names, and without quotes. */
  public String fullName() {
    return String.join(".", nameParts());
  }

  /** For messages: {@code the table `c`.`s`.`t`}. */
  public String described() {
    return parent == null ? "the metastore" : "the " + Names.fold(type.label()) + " " + quoted();
  }

  String quoted() {
    return Names.quote(nameParts());
  }

  /** Whether Tarn fills it by itself, so that no one may change it. */
  public boolean isBuiltIn() {
    return (type == SecurableType.CATALOG && name.equals(Access.SYSTEM_CATALOG))
        || (type == SecurableType.SCHEMA && name.equals(Access.INFORMATION_SCHEMA))
        || (parent != null && parent.isBuiltIn());
  }

  private List<String> nameParts() {
    return path().stream().skip(parent == null ? 0 : 1).map(Securable::name).toList();
  }
}
