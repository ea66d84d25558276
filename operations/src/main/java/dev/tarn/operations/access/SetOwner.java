package dev.tarn.operations.access;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.FunctionDefinition;
import dev.tarn.model.metastore.Stamp;
import dev.tarn.model.metastore.ViewDefinition;
import dev.tarn.operations.catalogs.Entries;
import dev.tarn.operations.catalogs.EntryEdit;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.principals.Principals;

/** Gives an entry to another user or group. */
public final class SetOwner {
  private SetOwner() {}

  public static Entry run(OperationContext context, Securable on, String owner) {
    Access.require(context, Privilege.MANAGE, on);
    Stamp now = Entries.now(context);
    return context
        .lakehouse()
        .metastore()
        .transact(
            store -> {
              Entry entry =
                  store
                      .get(on.id())
                      .filter(found -> !found.isDropped())
                      .orElseThrow(
                          () ->
                              GeneralError.INVALID_PARAMETER_VALUE.with(
                                  "The owner of %s cannot be changed.".formatted(on.described())));
              Entry given = edit(context, owner).applyTo(entry).updated(now);
              store.put(given);
              return given;
            });
  }

  /** The same as a part of a wider change, by an operation that has checked MANAGE. */
  public static EntryEdit edit(OperationContext context, String owner) {
    return entry -> {
      String name = Principals.of(context.lakehouse().metastore()).require(owner).name();
      boolean runsAsOwner =
          entry.definition() instanceof ViewDefinition
              || entry.definition() instanceof FunctionDefinition;
      if (runsAsOwner
          && !name.equals(entry.owner())
          && !Access.isAdministrator(context.authority())
          && !Rights.of(context).actsAs(name)) {
        throw Access.refusal(
            Privilege.MANAGE,
            Securable.of(context, entry).fullName(),
            "A view or function runs with its owner's privileges, so you can give one only to"
                + " yourself or to a group of yours.");
      }
      return entry.withOwner(name);
    };
  }
}
