package dev.tarn.sql.definition;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.operations.catalogs.AlterCatalog;
import dev.tarn.operations.catalogs.AlterSchema;
import dev.tarn.operations.catalogs.CreateCatalog;
import dev.tarn.operations.catalogs.CreateSchema;
import dev.tarn.operations.catalogs.Details;
import dev.tarn.operations.catalogs.DropCatalog;
import dev.tarn.operations.catalogs.DropSchema;
import dev.tarn.operations.catalogs.EntryEdit;
import dev.tarn.sql.engine.Statement;
import dev.tarn.sql.parser.Tokens;
import java.util.List;

/** CREATE, ALTER and DROP of catalogs and schemas. */
final class CatalogStatements {
  private static final String[] PROPERTIES = {"PROPERTIES", "DBPROPERTIES"};

  private CatalogStatements() {}

  static Statement createCatalog(Tokens tokens) {
    boolean ifNotExists = Clauses.ifNotExists(tokens);
    String name = tokens.name();
    Details details = details(tokens);
    return Commands.create(
        ifNotExists,
        context -> CreateCatalog.withDefaultSchema(context.operation(), name, details));
  }

  static Statement createSchema(Tokens tokens) {
    boolean ifNotExists = Clauses.ifNotExists(tokens);
    List<String> name = tokens.dottedName();
    Details details = details(tokens);
    return Commands.create(
        ifNotExists,
        context -> CreateSchema.run(context.operation(), context.schemaName(name), details));
  }

  static Statement alterCatalog(Tokens tokens) {
    String name = tokens.name();
    EntryEdit edit = edit(tokens);
    return Commands.of(context -> AlterCatalog.run(context.operation(), name, edit));
  }

  static Statement alterSchema(Tokens tokens) {
    List<String> name = tokens.dottedName();
    EntryEdit edit = edit(tokens);
    return Commands.of(
        context -> AlterSchema.run(context.operation(), context.schemaName(name), edit));
  }

  static Statement dropCatalog(Tokens tokens) {
    boolean ifExists = Clauses.ifExists(tokens);
    String name = tokens.name();
    boolean cascade = Clauses.cascade(tokens);
    return Commands.drop(ifExists, context -> DropCatalog.run(context.operation(), name, cascade));
  }

  static Statement dropSchema(Tokens tokens) {
    boolean ifExists = Clauses.ifExists(tokens);
    List<String> name = tokens.dottedName();
    boolean cascade = Clauses.cascade(tokens);
    return Commands.drop(
        ifExists,
        context -> DropSchema.run(context.operation(), context.schemaName(name), cascade));
  }

  private static EntryEdit edit(Tokens tokens) {
    return tokens.accept("RENAME", "TO")
        ? EntryEdit.rename(tokens.name())
        : Clauses.propertyEdit(tokens, PROPERTIES);
  }

  private static Details details(Tokens tokens) {
    String comment = Clauses.comment(tokens);
    if (tokens.at("LOCATION") || tokens.at("MANAGED", "LOCATION")) {
      throw GeneralError.UNSUPPORTED_FEATURE.with(
          "A catalog or schema has no location of its own: managed tables lie in the data directory.");
    }
    tokens.accept("WITH");
    Details rest = Clauses.details(tokens, PROPERTIES);
    return comment == null ? rest : new Details(comment, rest.properties());
  }
}
