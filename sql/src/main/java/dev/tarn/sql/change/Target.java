package dev.tarn.sql.change;

import dev.tarn.model.names.Names;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.catalogs.CatalogError;
import dev.tarn.operations.scan.TableScanSql;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.operations.tables.TableLookup;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.sql.parser.QueryParser;
import dev.tarn.sql.parser.Token;
import dev.tarn.sql.parser.Tokens;
import dev.tarn.sql.syntax.Relation;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The table that a statement changes, as written.
 *
 * @param with puts the statement's common table expressions around a query
 * @param namesMetadata whether the statement has the word {@code _metadata}
 */
record Target(
    List<String> name,
    @Nullable String alias,
    UnaryOperator<Relation> with,
    boolean namesMetadata) {
  /** Reads a name without an alias. */
  static Target named(Tokens tokens, UnaryOperator<Relation> with) {
    return new Target(tokens.dottedName(), null, with, false);
  }

  static Target aliased(Tokens tokens, UnaryOperator<Relation> with) {
    List<String> name = tokens.dottedName();
    String alias = tokens.at("USING") ? null : QueryParser.alias(tokens);
    boolean metadata = false;
    for (int ahead = 0; tokens.peek(ahead).kind() != Token.Kind.END; ahead++) {
      metadata |= tokens.peek(ahead).text().equalsIgnoreCase(TableScanSql.METADATA.name());
    }
    return new Target(name, alias, with, metadata);
  }

  TableHandle open(StatementContext context) {
    Optional<String> path = TableLookup.pathIn(name);
    if (path.isPresent()) {
      return TableLookup.byPath(context.operation(), path.get(), Privilege.MODIFY);
    }
    if (name.size() == 1
        && context.session().temporaryViews().containsKey(Names.fold(name.get(0)))) {
      throw CatalogError.EXPECT_TABLE_NOT_VIEW.with(
          Names.quote(name) + " is a temporary view, and this statement needs a table.");
    }
    return TableLookup.byName(context.operation(), context.objectName(name), Privilege.MODIFY);
  }

  Qualifier qualifier(StatementContext context) {
    return alias == null ? Qualifier.ofTable(name, context) : Qualifier.ofAlias(alias);
  }
}
