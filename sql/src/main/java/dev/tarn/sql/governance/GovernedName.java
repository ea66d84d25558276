package dev.tarn.sql.governance;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.names.Names;
import dev.tarn.model.names.ObjectName;
import dev.tarn.model.names.SchemaName;
import dev.tarn.operations.access.SecurableType;
import dev.tarn.operations.policies.PolicyScope;
import dev.tarn.operations.tags.Taggable;
import dev.tarn.sql.definition.Clauses;
import dev.tarn.sql.definition.RelationName;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.sql.parser.Tokens;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A catalog, schema, table, view or volume as written. */
record GovernedName(SecurableType type, List<String> parts) {
  /** Reads the kind of an object, or gives null if none comes next. */
  static @Nullable SecurableType type(Tokens tokens) {
    if (Clauses.schemaKeyword(tokens)) {
      return SecurableType.SCHEMA;
    }
    if (tokens.acceptAny("TABLE", "VIEW")) {
      return SecurableType.TABLE;
    }
    return tokens.at("CATALOG") || tokens.at("VOLUME")
        ? SecurableType.valueOf(tokens.next().keyword())
        : null;
  }

  /** Reads {@code ON {CATALOG | SCHEMA | TABLE} name}. */
  static GovernedName scope(Tokens tokens) {
    tokens.expect("ON");
    SecurableType type = tokens.at("VOLUME") ? null : type(tokens);
    if (type == null) {
      throw tokens.expected("CATALOG, SCHEMA or TABLE");
    }
    return new GovernedName(type, tokens.dottedName());
  }

  Taggable taggable(StatementContext context, @Nullable String column) {
    return column == null
        ? Taggable.named(context.operation(), type, fullName(context))
        : Taggable.column(context.operation(), object(context), column);
  }

  PolicyScope policies(StatementContext context) {
    return PolicyScope.named(context.operation(), type, fullName(context));
  }

  private List<String> fullName(StatementContext context) {
    if (type == SecurableType.CATALOG) {
      return parts;
    }
    if (type == SecurableType.SCHEMA) {
      SchemaName schema = context.schemaName(parts);
      return List.of(schema.catalog(), schema.schema());
    }
    ObjectName name = object(context);
    return List.of(name.parent().catalog(), name.parent().schema(), name.name());
  }

  private ObjectName object(StatementContext context) {
    if (type == SecurableType.TABLE
        && parts.size() == 1
        && context.session().temporaryViews().containsKey(Names.fold(parts.get(0)))) {
      throw GeneralError.UNSUPPORTED_FEATURE.with(
          Names.quote(parts) + " is a temporary view, which has no tags or policies.");
    }
    return new RelationName(parts).inCatalog(context);
  }
}
