package dev.tarn.operations.maintenance;

import dev.tarn.model.errors.ErrorClass;
import dev.tarn.model.metastore.Metastore;
import dev.tarn.model.names.Names;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.access.Rights;
import dev.tarn.operations.access.Securable;
import dev.tarn.operations.catalogs.IfExists;
import dev.tarn.operations.catalogs.NameRules;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.records.Attached;
import dev.tarn.operations.records.AttachmentKind;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Things that are attached to a scope, and go with it, but whose names are unique in the metastore.
 *
 * @param noun such as "quiet window"
 */
public record ScopedNames<T>(
    AttachmentKind<T> kind, String noun, ErrorClass missing, ErrorClass taken) {
  /** One of them. */
  public record Named<T>(String name, Securable scope, T value) {}

  /** All of them, in order of name, with no access check. */
  public List<Named<T>> all(Metastore store) {
    return kind.all(store).stream()
        .flatMap(
            each ->
                Scopes.find(store, each.subject())
                    .map(scope -> new Named<>(each.key(), scope, each.value()))
                    .stream())
        .sorted(Comparator.comparing(Named::name))
        .toList();
  }

  /** Those whose scope the caller may see. */
  public List<Named<T>> visible(OperationContext context) {
    Rights rights = Rights.of(context);
    return all(context.lakehouse().metastore()).stream()
        .filter(each -> rights.sees(each.scope()))
        .toList();
  }

  private Optional<Named<T>> find(OperationContext context, String name) {
    Optional<Named<T>> found =
        all(context.lakehouse().metastore()).stream()
            .filter(each -> each.name().equals(Names.fold(name)))
            .findAny();
    found.ifPresent(each -> requireVisible(context, each.name(), each.scope()));
    return found;
  }

  /** The usual refusal would name the scope. */
  private void requireVisible(OperationContext context, String name, Securable scope) {
    if (!Rights.of(context).sees(scope)) {
      throw Access.refusal(
          Privilege.BROWSE,
          name,
          "User %s has no privilege on what the %s %s covers."
              .formatted(Names.quote(context.user()), noun, Names.quote(name)));
    }
  }

  public Named<T> get(OperationContext context, String name) {
    return find(context, name)
        .orElseThrow(
            () ->
                missing.with(
                    "The %s %s cannot be found.%s"
                        .formatted(
                            noun,
                            Names.quote(name),
                            Names.suggestion(
                                name, visible(context).stream().map(Named::name).toList()))));
  }

  /** Needs MANAGE on the scope, and on the scope of one that it replaces. */
  public Named<T> create(OperationContext context, Named<T> asked, IfExists ifExists) {
    Access.require(context, Privilege.MANAGE, asked.scope());
    Named<T> named = new Named<>(NameRules.checked(asked.name()), asked.scope(), asked.value());
    Metastore metastore = context.lakehouse().metastore();
    return metastore.transact(
        store -> {
          for (Attached<T> holder : kind.all(store)) {
            if (!holder.key().equals(named.name())) {
              continue;
            }
            // A dropped table's would come back with it, so it gives way to the new one.
            Securable scope = Scopes.find(metastore, holder.subject()).orElse(null);
            if (scope != null && ifExists == IfExists.SKIP) {
              return new Named<>(holder.key(), scope, holder.value());
            } else if (scope != null && ifExists == IfExists.FAIL) {
              throw taken.with(
                  "The %s %s already exists.".formatted(noun, Names.quote(named.name())));
            } else if (scope != null) {
              requireVisible(context, holder.key(), scope);
              Access.require(context, Privilege.MANAGE, scope);
            }
            kind.remove(store, holder.subject(), holder.key());
          }
          kind.put(store, named.scope().id(), named.name(), named.value());
          return named;
        });
  }

  public void drop(OperationContext context, String name, boolean ifExists) {
    if (ifExists && find(context, name).isEmpty()) {
      return;
    }
    Named<T> named = get(context, name);
    Access.require(context, Privilege.MANAGE, named.scope());
    context
        .lakehouse()
        .metastore()
        .transact(store -> kind.remove(store, named.scope().id(), named.name()));
  }
}
