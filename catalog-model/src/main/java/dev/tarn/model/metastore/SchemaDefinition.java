package dev.tarn.model.metastore;

/** A schema: the parent of tables, views and functions. */
public record SchemaDefinition() implements Definition {
  @Override
  public Namespace namespace() {
    return Namespace.SCHEMA;
  }
}
