package dev.tarn.sql.index;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.index.CreateIndex;
import dev.tarn.operations.index.IndexError;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.sql.definition.RelationName;
import dev.tarn.sql.engine.Result;
import dev.tarn.sql.engine.Statement;
import dev.tarn.sql.parser.Tokens;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** CREATE INDEX, DROP INDEX and SHOW INDEXES. */
public final class IndexStatements {
  private IndexStatements() {}

  /** Reads a statement, or gives null if it is not one of this package's. */
  public static @Nullable Statement parse(Tokens tokens) {
    if (tokens.at("CREATE", "UNIQUE", "INDEX")) {
      throw GeneralError.UNSUPPORTED_FEATURE.with(
          "An index only speeds up lookups; it cannot keep values unique. Leave out UNIQUE.");
    }
    if (tokens.accept("CREATE", "INDEX")) {
      return create(tokens);
    }
    if (tokens.accept("DROP", "INDEX")) {
      boolean ifExists = tokens.accept("IF", "EXISTS");
      String name = tokens.name();
      return new DropIndexStatement(name, tokens.accept("ON") ? table(tokens) : null, ifExists);
    }
    if (tokens.accept("SHOW", "INDEXES") || tokens.accept("SHOW", "INDEX")) {
      return new ShowIndexes(tokens.acceptAny("FROM", "IN", "ON") ? table(tokens) : null);
    }
    return null;
  }

  private static Statement create(Tokens tokens) {
    boolean ifNotExists = tokens.accept("IF", "NOT", "EXISTS");
    if (tokens.at("ON") && !tokens.at("ON", "ON")) {
      throw tokens.expected("the index's name");
    }
    String name = tokens.name();
    tokens.expect("ON");
    RelationName table = table(tokens);
    List<List<String>> columns = tokens.enclosedList(tokens::dottedName);
    if (columns.size() > 1) {
      throw IndexError.UNSUPPORTED_INDEX_COLUMN.with(
          "An index has one column. Create one for each; a query can use several at once.");
    }
    return context -> {
      TableHandle handle = table.table(context, Privilege.MANAGE);
      CreateIndex.run(context.operation(), handle, name, columns.get(0), ifNotExists);
      return Result.done();
    };
  }

  private static RelationName table(Tokens tokens) {
    if (tokens.peek(1).isName()) {
      tokens.accept("TABLE");
    }
    return RelationName.read(tokens);
  }
}
