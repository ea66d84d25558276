package dev.tarn.server.catalog;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.operations.catalogs.EntryEdit;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The body of a PATCH. What it leaves out stays; properties, if any are given, replace all. */
public record Update(
    @Nullable String newName,
    @Nullable String comment,
    @Nullable Map<String, String> properties,
    @Nullable String owner) {

  EntryEdit edit() {
    Map<String, String> checked = CatalogApi.details(comment, properties).properties();
    return entry -> {
      if (owner != null && !owner.equals(entry.owner())) {
        throw GeneralError.UNSUPPORTED_FEATURE.with("The owner cannot be changed.");
      }
      return entry
          .movedTo(entry.parent(), newName == null ? entry.name() : newName)
          .withComment(comment == null ? entry.comment() : comment)
          // Generated clients send an empty object for properties that they were not given.
          .withProperties(checked.isEmpty() ? entry.properties() : checked);
    };
  }
}
