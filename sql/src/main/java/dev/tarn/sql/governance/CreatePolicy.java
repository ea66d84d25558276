package dev.tarn.sql.governance;

import dev.tarn.operations.guards.GuardFunctions;
import dev.tarn.policies.governance.Audience;
import dev.tarn.policies.governance.ColumnMatch;
import dev.tarn.policies.governance.GuardCall;
import dev.tarn.policies.governance.PolicyBody;
import dev.tarn.policies.governance.PolicyTerms;
import dev.tarn.policies.governance.PolicyType;
import dev.tarn.policies.governance.TagCondition;
import dev.tarn.sql.engine.Statement;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.sql.parser.Tokens;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** Reads CREATE POLICY. */
final class CreatePolicy {

  /** The clause that says whose rows and columns are meant. */
  private record ForTables(TagCondition when, List<ColumnMatch> matches) {
    PolicyTerms with(PolicyBody body) {
      return new PolicyTerms(body, when, matches);
    }
  }

  private CreatePolicy() {}

  static Statement parse(Tokens tokens, boolean replace) {
    String name = tokens.name();
    GovernedName on = GovernedName.scope(tokens);
    String comment = tokens.accept("COMMENT") ? tokens.string() : null;
    PolicyType type =
        Arrays.stream(PolicyType.values())
            .filter(candidate -> tokens.accept(candidate.keywords().split(" ", -1)))
            .findFirst()
            .orElseThrow(
                () ->
                    tokens.expected(
                        "ROW FILTER, COLUMN MASK, DELETE ROWS, ARCHIVE ROWS, RETAIN ROWS or HOLD ROWS"));
    Function<StatementContext, PolicyTerms> terms =
        type.guards() ? guard(tokens, type) : lifeCycle(tokens, type);
    return new GovernanceStatement(
        context -> on.policies(context).create(name, comment, terms.apply(context), replace));
  }

  private static Function<StatementContext, PolicyTerms> guard(Tokens tokens, PolicyType type) {
    List<String> function = tokens.dottedName();
    tokens.expect("TO");
    Audience audience =
        new Audience(principals(tokens), tokens.accept("EXCEPT") ? principals(tokens) : List.of());
    ForTables tables = forTables(tokens);
    String onColumn = type == PolicyType.COLUMN_MASK ? onColumn(tokens) : null;
    List<GuardCall.Argument> using =
        tokens.accept("USING", "COLUMNS") ? GuardArguments.list(tokens) : List.of();
    return context ->
        tables.with(
            PolicyBody.of(
                GuardFunctions.call(
                    context.operation(), context.objectName(function), audience, onColumn, using)));
  }

  private static Function<StatementContext, PolicyTerms> lifeCycle(Tokens tokens, PolicyType type) {
    PolicyBody body = type.hasAge() ? PolicyBody.of(type, age(tokens)) : PolicyBody.HOLD;
    PolicyTerms terms = forTables(tokens).with(body);
    return context -> terms;
  }

  private static PolicyBody.Age age(Tokens tokens) {
    long amount = tokens.integer();

    ChronoUnit unit =
        PolicyBody.Age.UNITS.stream()
            .filter(
                candidate ->
                    tokens.acceptAny(candidate.name(), candidate.name().replaceFirst("S$", "")))
            .findFirst()
            .orElseThrow(() -> tokens.expected("DAYS, MONTHS or YEARS"));
    tokens.expect("AFTER");
    return PolicyBody.Age.of(amount, unit, tokens.name());
  }

  private static List<String> principals(Tokens tokens) {
    return tokens.list(() -> tokens.atString() ? tokens.string() : tokens.name());
  }

  private static ForTables forTables(Tokens tokens) {
    tokens.expect("FOR", "TABLES");
    TagCondition when = tokens.accept("WHEN") ? TagConditions.read(tokens) : TagCondition.ALWAYS;
    return new ForTables(
        when, tokens.accept("MATCH", "COLUMNS") ? tokens.list(() -> match(tokens)) : List.of());
  }

  private static ColumnMatch match(Tokens tokens) {
    TagCondition condition = TagConditions.read(tokens);
    if (!tokens.accept("AS") && (tokens.at("ON", "COLUMN") || tokens.at("USING", "COLUMNS"))) {
      throw tokens.expected("an alias for the column");
    }
    return new ColumnMatch(tokens.name(), condition);
  }

  private static String onColumn(Tokens tokens) {
    tokens.expect("ON", "COLUMN");
    return tokens.name();
  }
}
