package dev.tarn.server.catalog;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.operations.access.SetOwner;
import dev.tarn.operations.catalogs.EntryEdit;
import dev.tarn.operations.context.OperationContext;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The body of a PATCH. What it leaves out stays; properties, if any are given, replace all. */
public record Update(
    @Nullable String newName,
    @Nullable String comment,
    @Nullable Map<String, String> properties,
    @Nullable String owner) {

  EntryEdit edit(OperationContext context) {
    Map<String, String> checked = CatalogApi.details(comment, properties).properties();
    EntryEdit edit =
        entry ->
            entry
                .movedTo(entry.parent(), newName == null ? entry.name() : newName)
                .withComment(comment == null ? entry.comment() : comment)
                // Generated clients send an empty object for properties that they were not given.
                .withProperties(checked.isEmpty() ? entry.properties() : checked);
    return owner == null ? edit : edit.then(SetOwner.edit(context, owner));
  }

  Update withoutProperties(String what) {
    if (properties != null && !properties.isEmpty()) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with(what + " has no properties.");
    }
    return this;
  }
}
