package dev.tarn.sql.definition;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.columns.AddColumns;
import dev.tarn.operations.columns.AlterColumns;
import dev.tarn.operations.columns.DropColumns;
import dev.tarn.operations.columns.RenameColumn;
import dev.tarn.operations.constraints.AddCheck;
import dev.tarn.operations.constraints.AddKey;
import dev.tarn.operations.constraints.DropConstraint;
import dev.tarn.operations.keys.AutoClustering;
import dev.tarn.operations.tables.ClusterTable;
import dev.tarn.operations.tables.SetManaged;
import dev.tarn.operations.tables.SetTableProperties;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.sql.engine.Statement;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.sql.parser.SyntaxError;
import dev.tarn.sql.parser.Tokens;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Reads ALTER TABLE. */
final class AlterTableParser {
  /** What is to be done, once the table is open. */
  private interface Alteration {
    void apply(StatementContext context, TableHandle table);
  }

  private final Tokens tokens;

  private AlterTableParser(Tokens tokens) {
    this.tokens = tokens;
  }

  static Statement parse(Tokens tokens) {
    RelationName name = RelationName.read(tokens);
    if (tokens.accept("RENAME", "TO")) {
      RelationName newName = RelationName.read(tokens);
      return Commands.of(context -> ViewStatements.rename(context, name, newName));
    }
    Privilege needed = isAmendment(tokens) ? Privilege.ALTER : Privilege.MANAGE;
    Alteration alteration = new AlterTableParser(tokens).alteration();
    return Commands.of(context -> alteration.apply(context, name.table(context, needed)));
  }

  /** The forms whose operations decide whether MODIFY is enough. */
  private static boolean isAmendment(Tokens tokens) {
    return Stream.of("ADD", "ALTER", "CHANGE").anyMatch(tokens::at)
        || tokens.peek(1).is("TBLPROPERTIES");
  }

  private Alteration alteration() {
    if (tokens.at("SET") || tokens.at("UNSET")) {
      return setting(tokens.next().is("SET"));
    }
    if (tokens.accept("CLUSTER", "BY", "AUTO")) {
      return (context, table) -> AutoClustering.turnOn(context.operation(), table);
    }
    if (tokens.accept("CLUSTER", "BY")) {
      List<ColumnPath> keys = Clauses.clusteringKeys(tokens);
      return (context, table) -> ClusterTable.run(context.operation(), table, keys);
    }
    if (tokens.accept("RENAME", "COLUMN")) {
      List<String> column = tokens.dottedName();
      tokens.expect("TO");
      String newName = tokens.name();
      return (context, table) -> RenameColumn.run(context.operation(), table, column, newName);
    }
    if (tokens.acceptAny("ALTER", "CHANGE")) {
      List<AlterColumns.Step> steps = ColumnChangeParser.changes(tokens);
      return (context, table) -> AlterColumns.run(context.operation(), table, steps);
    }
    if (tokens.accept("ADD")) {
      return add();
    }
    if (tokens.accept("DROP")) {
      return tokens.acceptAny("COLUMN", "COLUMNS") ? dropColumns() : dropConstraint();
    }
    throw tokens.expected("ADD, ALTER, CLUSTER BY, DROP, RENAME, SET or UNSET");
  }

  private Alteration setting(boolean set) {
    if (tokens.accept("MANAGED")) {
      return (context, table) -> SetManaged.run(context.operation(), table, set);
    }
    if (!tokens.accept("TBLPROPERTIES")) {
      throw tokens.expected("TBLPROPERTIES or MANAGED");
    }
    if (set) {
      Map<String, String> properties = Clauses.properties(tokens);
      return (context, table) -> SetTableProperties.set(context.operation(), table, properties);
    }
    boolean ifExists = Clauses.ifExists(tokens);
    List<String> keys = Clauses.propertyKeys(tokens);
    return (context, table) -> SetTableProperties.unset(context.operation(), table, keys, ifExists);
  }

  private Alteration add() {
    if (!ConstraintClause.isNext(tokens)) {
      tokens.acceptAny("COLUMN", "COLUMNS");
      List<AddColumns.NewColumn> columns = items(() -> ColumnChangeParser.newColumn(tokens));
      return (context, table) -> AddColumns.run(context.operation(), table, columns);
    }
    ConstraintClause constraint = ConstraintClause.read(tokens, null);
    if (constraint instanceof ConstraintClause.Key key) {
      return (context, table) -> AddKey.run(context.operation(), table, key.resolve(context));
    }
    ConstraintClause.Check check = (ConstraintClause.Check) constraint;
    String name = check.name();
    if (name == null) {
      throw SyntaxError.PARSE_SYNTAX_ERROR.with(
          "The constraint needs a name: ADD CONSTRAINT name CHECK (…).");
    }
    return (context, table) -> AddCheck.run(context.operation(), table, name, check.condition());
  }

  private Alteration dropColumns() {
    boolean ifExists = Clauses.ifExists(tokens);
    List<List<String>> columns = items(tokens::dottedName);
    return (context, table) -> DropColumns.run(context.operation(), table, columns, ifExists);
  }

  private Alteration dropConstraint() {
    if (tokens.accept("PRIMARY", "KEY")) {
      DropConstraint.Options options = options(Clauses.ifExists(tokens));
      return (context, table) -> DropConstraint.primaryKey(context.operation(), table, options);
    }
    boolean foreign = tokens.accept("FOREIGN", "KEY");
    if (!foreign && !tokens.accept("CONSTRAINT")) {
      throw tokens.expected("COLUMN, CONSTRAINT, PRIMARY KEY or FOREIGN KEY");
    }
    boolean ifExists = Clauses.ifExists(tokens);
    if (foreign) {
      List<String> columns = tokens.enclosedList(tokens::name);
      DropConstraint.Options options = options(ifExists);
      return (context, table) ->
          DropConstraint.foreignKey(context.operation(), table, columns, options);
    }
    String name = tokens.name();
    DropConstraint.Options options = options(ifExists);
    return (context, table) -> DropConstraint.named(context.operation(), table, name, options);
  }

  private DropConstraint.Options options(boolean ifExists) {
    return new DropConstraint.Options(ifExists, Clauses.cascade(tokens));
  }

  private <T> List<T> items(Supplier<T> item) {
    return tokens.at("(") ? tokens.enclosedList(item) : tokens.list(item);
  }
}
