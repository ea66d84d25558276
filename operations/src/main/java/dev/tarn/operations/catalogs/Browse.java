package dev.tarn.operations.catalogs;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.Namespace;
import dev.tarn.model.names.ObjectName;
import dev.tarn.model.names.SchemaName;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.context.OperationContext;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads and lists what the catalog holds. */
public final class Browse {
  private Browse() {}

  public static Entry catalog(OperationContext context, String name) {
    Access.onCatalog(context, Privilege.BROWSE, name);
    return Entries.catalog(context.lakehouse().metastore(), name);
  }

  public static Entry schema(OperationContext context, SchemaName name) {
    Access.onSchema(context, Privilege.BROWSE, name);
    return Entries.schema(context.lakehouse().metastore(), name);
  }

  /** A table or a view. */
  public static Entry relation(OperationContext context, ObjectName name) {
    Access.onObject(context, Privilege.BROWSE, name);
    return Entries.object(context.lakehouse().metastore(), Namespace.RELATION, name);
  }

  public static Optional<Entry> findRelation(OperationContext context, ObjectName name) {
    Access.onObject(context, Privilege.BROWSE, name);
    return Entries.find(context.lakehouse().metastore(), Namespace.RELATION, name);
  }

  public static Entry function(OperationContext context, ObjectName name) {
    Access.onObject(context, Privilege.BROWSE, name);
    return Entries.object(context.lakehouse().metastore(), Namespace.FUNCTION, name);
  }

  public static Optional<Entry> findFunction(OperationContext context, ObjectName name) {
    Access.onObject(context, Privilege.BROWSE, name);
    return Entries.find(context.lakehouse().metastore(), Namespace.FUNCTION, name);
  }

  public static Entry location(OperationContext context, String name) {
    Access.onLocation(context, Privilege.BROWSE, name);
    return Entries.location(context.lakehouse().metastore(), name);
  }

  public static List<Entry> catalogs(OperationContext context, Page page) {
    Access.onMetastore(context, Privilege.BROWSE);
    return list(context, Namespace.CATALOG, null, page);
  }

  public static List<Entry> schemas(OperationContext context, String catalog, Page page) {
    return list(context, Namespace.SCHEMA, catalog(context, catalog).id(), page);
  }

  /** Tables and views. */
  public static List<Entry> relations(OperationContext context, SchemaName schema, Page page) {
    return list(context, Namespace.RELATION, schema(context, schema).id(), page);
  }

  public static List<Entry> functions(OperationContext context, SchemaName schema, Page page) {
    return list(context, Namespace.FUNCTION, schema(context, schema).id(), page);
  }

  public static List<Entry> locations(OperationContext context, Page page) {
    Access.onMetastore(context, Privilege.BROWSE);
    return list(context, Namespace.EXTERNAL_LOCATION, null, page);
  }

  private static List<Entry> list(
      OperationContext context, Namespace kind, @Nullable UUID parent, Page page) {
    return context.lakehouse().metastore().list(kind, parent, page.after(), page.limit());
  }
}
