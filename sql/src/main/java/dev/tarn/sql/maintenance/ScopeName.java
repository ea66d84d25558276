package dev.tarn.sql.maintenance;

import dev.tarn.model.names.ObjectName;
import dev.tarn.model.names.SchemaName;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.access.Securable;
import dev.tarn.operations.access.SecurableType;
import dev.tarn.operations.maintenance.Scopes;
import dev.tarn.sql.definition.Clauses;
import dev.tarn.sql.definition.RelationName;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.sql.parser.Tokens;
import java.util.List;
import java.util.stream.Stream;

/** {@code {CATALOG | SCHEMA | TABLE} name}, as written. */
record ScopeName(SecurableType type, List<String> parts) {
  static final ScopeName METASTORE = new ScopeName(SecurableType.METASTORE, List.of());

  static boolean isNext(Tokens tokens) {
    return Stream.of("CATALOG", "SCHEMA", "DATABASE", "NAMESPACE", "TABLE").anyMatch(tokens::at)
        && tokens.peek(1).isName();
  }

  static ScopeName read(Tokens tokens) {
    if (tokens.accept("CATALOG")) {
      return new ScopeName(SecurableType.CATALOG, tokens.dottedName());
    }
    if (Clauses.schemaKeyword(tokens)) {
      return new ScopeName(SecurableType.SCHEMA, tokens.dottedName());
    }
    if (!tokens.accept("TABLE")) {
      throw tokens.expected("CATALOG, SCHEMA or TABLE");
    }
    return new ScopeName(SecurableType.TABLE, tokens.dottedName());
  }

  Securable resolve(StatementContext context) {
    List<String> fullName =
        switch (type) {
          case TABLE -> {
            ObjectName name =
                new RelationName(parts).table(context, Privilege.BROWSE).catalogName();
            yield List.of(name.parent().catalog(), name.parent().schema(), name.name());
          }
          case SCHEMA -> {
            SchemaName name = context.schemaName(parts);
            yield List.of(name.catalog(), name.schema());
          }
          default -> parts;
        };
    return Scopes.named(context.operation(), type, fullName);
  }
}
