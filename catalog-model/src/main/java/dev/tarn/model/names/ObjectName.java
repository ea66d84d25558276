package dev.tarn.model.names;

/** The full name of a table, view or function, in lower case. */
public record ObjectName(SchemaName parent, String name) {
  public ObjectName {
    name = Names.fold(name);
  }

  public static ObjectName of(String catalog, String schema, String name) {
    return new SchemaName(catalog, schema).child(name);
  }

  public String quoted() {
    return parent.quoted() + "." + Names.quote(name);
  }

  @Override
  public String toString() {
    return parent + "." + name;
  }
}
