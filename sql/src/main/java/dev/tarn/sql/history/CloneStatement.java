package dev.tarn.sql.history;

import dev.tarn.model.types.StructType;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.catalogs.IfExists;
import dev.tarn.operations.history.CloneTable;
import dev.tarn.operations.history.HistoryError;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.operations.tables.TableLookup;
import dev.tarn.operations.tables.TableTarget;
import dev.tarn.sql.definition.Clauses;
import dev.tarn.sql.definition.RelationName;
import dev.tarn.sql.definition.StoredText;
import dev.tarn.sql.engine.Result;
import dev.tarn.sql.engine.Statement;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.sql.parser.QueryParser;
import dev.tarn.sql.parser.Tokens;
import dev.tarn.sql.syntax.Relation;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * {@code [CREATE [OR REPLACE] | REPLACE] TABLE [IF NOT EXISTS] name [SHALLOW | DEEP] CLONE source
 * [AS OF …] [TBLPROPERTIES (…)] [LOCATION 'path']}.
 */
record CloneStatement(
    Head head,
    RelationName source,
    Relation.@Nullable AsOf asOf,
    Map<String, String> properties,
    @Nullable String location)
    implements Statement {

  /** All that comes before the word CLONE. */
  record Head(RelationName target, IfExists ifExists, boolean mustExist, boolean shallow) {}

  /** Gives null for a CREATE TABLE of another kind. */
  static @Nullable Statement parse(Tokens tokens) {
    Head head = head(tokens);
    if (head == null) {
      return null;
    }
    RelationName source = RelationName.read(tokens);
    Relation.AsOf asOf = QueryParser.asOf(tokens);
    Map<String, String> properties = Map.of();
    String location = null;
    while (true) {
      if (properties.isEmpty() && tokens.accept("TBLPROPERTIES")) {
        properties = Clauses.properties(tokens);
        StoredText.checkProperties(properties);
      } else if (location == null && tokens.accept("LOCATION")) {
        location = tokens.string();
      } else {
        return new CloneStatement(head, source, asOf, properties, location);
      }
    }
  }

  private static @Nullable Head head(Tokens tokens) {
    boolean mustExist = tokens.accept("REPLACE", "TABLE");
    IfExists ifExists;
    if (mustExist || tokens.accept("CREATE", "OR", "REPLACE", "TABLE")) {
      ifExists = IfExists.REPLACE;
    } else if (tokens.accept("CREATE", "TABLE")) {
      ifExists = tokens.accept("IF", "NOT", "EXISTS") ? IfExists.SKIP : IfExists.FAIL;
    } else {
      return null;
    }
    if (!tokens.peek().isName()) {
      return null;
    }
    RelationName target = RelationName.read(tokens);
    boolean shallow = tokens.accept("SHALLOW", "CLONE");
    return shallow || tokens.accept("DEEP", "CLONE") || tokens.accept("CLONE")
        ? new Head(target, ifExists, mustExist, shallow)
        : null;
  }

  @Override
  public Result execute(StatementContext context) {
    if (head.mustExist()) {
      head.target().table(context, Privilege.MANAGE).table().latest();
    }
    TableHandle table = source.table(context, Privilege.SELECT);
    CloneTable.Options options =
        new CloneTable.Options(target(context), head.ifExists(), head.shallow(), properties);
    return Result.of(
        CloneTable.run(
            context.operation(), table, context.planner().snapshot(table, asOf), options));
  }

  private TableTarget target(StatementContext context) {
    Optional<String> path = TableLookup.pathIn(head.target().parts());
    if (path.isPresent() && location != null) {
      throw HistoryError.DELTA_CLONE_AMBIGUOUS_TARGET.with(
          "A clone that is named by its path takes no LOCATION.");
    }
    return path.isPresent()
        ? new TableTarget(null, path.get())
        : new TableTarget(head.target().inCatalog(context), location);
  }

  @Override
  public Optional<StructType> columns(StatementContext context) {
    return Optional.of(CloneTable.COLUMNS);
  }
}
