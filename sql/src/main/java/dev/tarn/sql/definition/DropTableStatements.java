package dev.tarn.sql.definition;

import dev.tarn.operations.tables.DropTable;
import dev.tarn.operations.tables.UndropTable;
import dev.tarn.sql.engine.Statement;
import dev.tarn.sql.parser.Tokens;

/** DROP TABLE and UNDROP TABLE. */
final class DropTableStatements {
  private DropTableStatements() {}

  static Statement drop(Tokens tokens) {
    boolean ifExists = Clauses.ifExists(tokens);
    RelationName name = RelationName.read(tokens);
    return Commands.drop(
        ifExists,
        context -> {
          if (!ViewStatements.dropTemporary(context, name)) {
            DropTable.run(context.operation(), name.inCatalog(context));
          }
        });
  }

  static Statement undrop(Tokens tokens) {
    tokens.expect("TABLE");
    if (tokens.accept("WITH", "ID")) {
      String id = tokens.string();
      return Commands.of(context -> UndropTable.byId(context.operation(), id));
    }
    RelationName name = RelationName.read(tokens);
    return Commands.of(context -> UndropTable.byName(context.operation(), name.inCatalog(context)));
  }
}
