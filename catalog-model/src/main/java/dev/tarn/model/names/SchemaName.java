package dev.tarn.model.names;

import java.util.List;

/** The full name of a schema, in lower case. */
public record SchemaName(String catalog, String schema) {
  public static final SchemaName DEFAULT = new SchemaName("main", "default");

  public SchemaName {
    catalog = Names.fold(catalog);
    schema = Names.fold(schema);
  }

  public ObjectName child(String name) {
    return new ObjectName(this, name);
  }

  public String quoted() {
    return Names.quote(List.of(catalog, schema));
  }

  @Override
  public String toString() {
    return catalog + "." + schema;
  }
}
