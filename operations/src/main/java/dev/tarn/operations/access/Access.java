package dev.tarn.operations.access;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.names.Names;
import dev.tarn.model.names.ObjectName;
import dev.tarn.model.names.SchemaName;
import dev.tarn.operations.context.OperationContext;

/** The one check that every operation passes. Only the administrator holds privileges. */
public final class Access {
  public static final String ADMIN = "admin";

  /** The catalog that Tarn fills by itself, and that no one may change. */
  public static final String SYSTEM_CATALOG = "system";

  private Access() {}

  public static void onCatalog(OperationContext context, Privilege needed, String catalog) {
    require(context, needed, Names.quote(catalog));
    if (needed.changes() && Names.fold(catalog).equals(SYSTEM_CATALOG)) {
      throw GeneralError.INSUFFICIENT_PERMISSIONS.with("The catalog `system` is read-only.");
    }
  }

  public static void onSchema(OperationContext context, Privilege needed, SchemaName schema) {
    require(context, needed, schema.quoted());
    onCatalog(context, needed, schema.catalog());
  }

  public static void onObject(OperationContext context, Privilege needed, ObjectName name) {
    require(context, needed, name.quoted());
    onSchema(context, needed, name.parent());
  }

  public static void onLocation(OperationContext context, Privilege needed, String location) {
    require(context, needed, "the external location " + Names.quote(location));
  }

  public static void onMetastore(OperationContext context, Privilege needed) {
    require(context, needed, "the metastore");
  }

  private static void require(OperationContext context, Privilege needed, String object) {
    if (!context.user().equals(ADMIN)) {
      throw GeneralError.INSUFFICIENT_PERMISSIONS.with(
          "User %s does not have %s on %s.".formatted(Names.quote(context.user()), needed, object));
    }
  }
}
