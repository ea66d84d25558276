package dev.tarn.sql.definition;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.catalogs.IfExists;
import dev.tarn.operations.lifecycle.OwnRules;
import dev.tarn.sql.engine.Statement;
import dev.tarn.sql.governance.GuardClause;
import dev.tarn.sql.lifecycle.LifecycleStatements;
import dev.tarn.sql.parser.QueryParser;
import dev.tarn.sql.parser.SyntaxError;
import dev.tarn.sql.parser.Tokens;
import dev.tarn.sql.syntax.Relation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads CREATE TABLE and REPLACE TABLE. */
final class CreateTableParser {
  private final Tokens tokens;
  private final Set<String> clausesSeen = new HashSet<>();
  private final List<Field> columns = new ArrayList<>();
  private final List<ConstraintClause> constraints = new ArrayList<>();
  private final List<GuardClause> guards = new ArrayList<>();
  private final Map<String, String> properties = new LinkedHashMap<>();
  private final List<OwnRules.Clause> rules = new ArrayList<>();
  private @Nullable List<String> partitionColumns;
  private @Nullable List<ColumnPath> clusteringKeys;
  private boolean clusterByAuto;
  private @Nullable String comment;
  private @Nullable String location;

  private CreateTableParser(Tokens tokens) {
    this.tokens = tokens;
  }

  static Statement create(Tokens tokens, boolean replace, boolean external) {
    IfExists ifExists = Clauses.whenTaken(tokens, replace);
    CreateTableStatement statement = new CreateTableParser(tokens).read(ifExists);
    if (external && statement.location() == null) {
      throw tokens.expected("LOCATION, which an external table needs,");
    }
    return statement;
  }

  /** Unlike CREATE OR REPLACE, it needs the table to exist. */
  static Statement replace(Tokens tokens) {
    CreateTableStatement statement = new CreateTableParser(tokens).read(IfExists.REPLACE);
    return context -> {
      statement.name().table(context, Privilege.MANAGE).table().latest();
      return statement.execute(context);
    };
  }

  private CreateTableStatement read(IfExists ifExists) {
    RelationName name = RelationName.read(tokens);
    RelationName like = tokens.accept("LIKE") ? RelationName.read(tokens) : null;
    if (like == null && tokens.at("(") && !tokens.at("(", "SELECT")) {
      tokens.expect("(");
      do {
        element();
      } while (tokens.accept(","));
      tokens.expect(")");
    }
    for (String clause = clause(); clause != null; clause = clause()) {
      if (!clausesSeen.add(clause)) {
        throw DefinitionError.DUPLICATE_CLAUSES.with("The clause " + clause + " is given twice.");
      }
    }
    Relation query =
        like == null && (tokens.accept("AS") || QueryParser.atQuery(tokens))
            ? QueryParser.query(tokens)
            : null;
    if (!columns.isEmpty() && (query != null || like != null)) {
      throw SyntaxError.PARSE_SYNTAX_ERROR.with(
          "A table that is made with AS SELECT or LIKE takes its columns from there, and cannot list them.");
    }
    StoredText.checkProperties(properties);
    TableClauses clauses =
        new TableClauses(
            List.copyOf(constraints),
            List.copyOf(guards),
            partitionColumns,
            clusteringKeys,
            clusterByAuto,
            comment,
            Map.copyOf(properties));
    return new CreateTableStatement(
        name,
        location,
        ifExists,
        new CreateTableStatement.Source(new StructType(columns), like, query),
        clauses,
        List.copyOf(rules));
  }

  private void element() {
    if (ConstraintClause.isNext(tokens)) {
      constraints.add(ConstraintClause.read(tokens, null));
      return;
    }
    String name = tokens.name();
    columns.add(
        ColumnParser.column(
            tokens,
            name,
            () ->
                tokens.accept("MASK")
                    ? guards.add(GuardClause.mask(tokens, name))
                    : (ConstraintClause.isNext(tokens) || tokens.at("REFERENCES"))
                        && constraints.add(ConstraintClause.read(tokens, name))));
  }

  /** Reads one clause and gives its name, or gives null if none comes next. */
  private @Nullable String clause() {
    String keyword = tokens.peek().keyword();
    if (tokens.accept("USING")) {
      String format = tokens.name();
      if (!format.equalsIgnoreCase("delta")) {
        throw GeneralError.UNSUPPORTED_FEATURE.with(
            "Tables are Delta tables, not %s. To load such files, use AS SELECT * FROM read_files(…)."
                .formatted(format));
      }
    } else if (tokens.accept("PARTITIONED", "BY")) {
      partitionColumns = tokens.enclosedList(this::partitionColumn);
    } else if (tokens.accept("CLUSTER", "BY")) {
      clusterByAuto = tokens.accept("AUTO");
      clusteringKeys = clusterByAuto ? List.of() : Clauses.clusteringKeys(tokens);

    } else if (LifecycleStatements.atClause(tokens)) {
      rules.add(LifecycleStatements.clause(tokens));
    } else if (tokens.accept("WITH", "ROW", "FILTER")) {
      guards.add(GuardClause.filter(tokens));
    } else if (tokens.accept("COMMENT")) {
      comment = tokens.string();
    } else if (tokens.accept("LOCATION")) {
      location = tokens.string();
    } else if (tokens.accept("OPTIONS")) {
      Clauses.properties(tokens).forEach(this::option);
    } else if (tokens.accept("TBLPROPERTIES")) {
      properties.putAll(Clauses.properties(tokens));
    } else {
      return null;
    }
    return keyword;
  }

  /** The option {@code path} is the location; any other is a property. */
  private void option(String key, String value) {
    if (!key.equalsIgnoreCase("path")) {
      properties.put(key, value);
    } else if (clausesSeen.add("LOCATION")) {
      location = value;
    } else {
      throw DefinitionError.DUPLICATE_CLAUSES.with("The option path and LOCATION are both given.");
    }
  }

  /** With a type, it also adds the column to the table. */
  private String partitionColumn() {
    String name = tokens.name();
    if (tokens.at("(")) {
      throw GeneralError.UNSUPPORTED_FEATURE.with(
          "A table is partitioned by columns. For %s(…), partition by a generated column."
              .formatted(name));
    }
    if (!tokens.at(",") && !tokens.at(")")) {
      columns.add(ColumnParser.column(tokens, name, () -> false));
    }
    return name;
  }
}
