package dev.tarn.operations.views;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.ViewDefinition;
import dev.tarn.model.names.ObjectName;
import dev.tarn.operations.catalogs.CatalogError;

/** Tells views from tables, which share their names. */
public final class Views {
  private Views() {}

  public static ViewDefinition definition(ObjectName name, Entry entry) {
    if (entry.definition() instanceof ViewDefinition view) {
      return view;
    }
    throw CatalogError.EXPECT_VIEW_NOT_TABLE.with(
        name.quoted() + " is a table, and this statement needs a view.");
  }
}
