package dev.tarn.model.metastore;

/** A catalog: the parent of schemas. */
public record CatalogDefinition() implements Definition {
  @Override
  public Namespace namespace() {
    return Namespace.CATALOG;
  }
}
