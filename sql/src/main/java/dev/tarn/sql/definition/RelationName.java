package dev.tarn.sql.definition;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.ViewDefinition;
import dev.tarn.model.names.Names;
import dev.tarn.model.names.ObjectName;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.catalogs.Browse;
import dev.tarn.operations.catalogs.CatalogError;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.operations.tables.TableLookup;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.sql.parser.Tokens;
import java.util.List;
import java.util.Optional;

/** A name as written, which may be a temporary view's, a folder's, or one in the catalog. */
public record RelationName(List<String> parts) {
  public static RelationName read(Tokens tokens) {
    return new RelationName(tokens.dottedName());
  }

  public ObjectName inCatalog(StatementContext context) {
    if (TableLookup.pathIn(parts).isPresent()) {
      throw GeneralError.UNSUPPORTED_FEATURE.with(
          "This statement needs a name in the catalog, not the path " + Names.quote(parts) + ".");
    }
    return context.objectName(parts);
  }

  /** The session's view of this name, which hides any other. */
  Optional<Entry> temporaryView(StatementContext context) {
    return parts.size() == 1
        ? Optional.ofNullable(context.session().temporaryViews().get(Names.fold(parts.get(0))))
        : Optional.empty();
  }

  /** The view of this name. A temporary one has no parent. */
  public Optional<Entry> view(StatementContext context) {
    if (TableLookup.pathIn(parts).isPresent()) {
      return Optional.empty();
    }
    return temporaryView(context)
        .or(() -> Browse.findRelation(context.operation(), inCatalog(context)))
        .filter(entry -> entry.definition() instanceof ViewDefinition);
  }

  public TableHandle table(StatementContext context, Privilege needed) {
    if (temporaryView(context).isPresent()) {
      throw CatalogError.EXPECT_TABLE_NOT_VIEW.with(
          Names.quote(parts) + " is a temporary view, and this statement needs a table.");
    }
    return TableLookup.pathIn(parts)
        .map(path -> TableLookup.byPath(context.operation(), path, needed))
        .orElseGet(() -> TableLookup.byName(context.operation(), inCatalog(context), needed));
  }

  /** The columns of the table or view. */
  public StructType columns(StatementContext context) {
    return view(context)
        .map(entry -> ((ViewDefinition) entry.definition()).columns())
        .orElseGet(() -> table(context, Privilege.BROWSE).table().latest().schema());
  }
}
