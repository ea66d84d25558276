package dev.tarn.sql.access;

import dev.tarn.operations.access.AccessError;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.principals.AlterGroup;
import dev.tarn.operations.principals.CreatePrincipal;
import dev.tarn.operations.principals.DropPrincipal;
import dev.tarn.operations.principals.ListPrincipals;
import dev.tarn.operations.principals.Principal;
import dev.tarn.sql.definition.Commands;
import dev.tarn.sql.describe.NamePattern;
import dev.tarn.sql.describe.Report;
import dev.tarn.sql.engine.Listing;
import dev.tarn.sql.engine.Statement;
import dev.tarn.sql.parser.Token;
import dev.tarn.sql.parser.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** CREATE, ALTER, DROP and SHOW of users and groups. */
final class PrincipalStatements {
  private PrincipalStatements() {}

  static @Nullable Statement create(Tokens tokens) {
    if (!atKind(tokens)) {
      return null;
    }
    Principal.Kind kind = kind(tokens);
    boolean ifNotExists = tokens.accept("IF", "NOT", "EXISTS");
    String name = AccessStatements.principal(tokens);
    List<AlterGroup.Member> members =
        kind == Principal.Kind.GROUP && tokens.accept("WITH") ? members(tokens) : List.of();
    return Commands.tolerating(
        ifNotExists ? Set.of(AccessError.PRINCIPAL_ALREADY_EXISTS) : Set.of(),
        context -> CreatePrincipal.run(context.operation(), kind, name, members));
  }

  static @Nullable Statement drop(Tokens tokens) {
    if (!atKind(tokens)) {
      return null;
    }
    Principal.Kind kind = kind(tokens);
    boolean ifExists = tokens.accept("IF", "EXISTS");
    String name = AccessStatements.principal(tokens);
    return Commands.tolerating(
        ifExists ? Set.of(AccessError.PRINCIPAL_DOES_NOT_EXIST) : Set.of(),
        context -> DropPrincipal.run(context.operation(), kind, name));
  }

  static Statement alterGroup(Tokens tokens) {
    String group = AccessStatements.principal(tokens);
    boolean add = tokens.accept("ADD");
    if (!add && !tokens.acceptAny("REMOVE", "DROP")) {
      throw tokens.expected("ADD, REMOVE or DROP");
    }
    List<AlterGroup.Member> members = members(tokens);
    return Commands.of(
        add
            ? context -> AlterGroup.add(context.operation(), group, members)
            : context -> AlterGroup.remove(context.operation(), group, members));
  }

  static @Nullable Listing show(Tokens tokens) {
    boolean users = tokens.accept("USERS");
    if (!users && !tokens.accept("GROUPS")) {
      return null;
    }
    Principal.Kind kind = users ? Principal.Kind.USER : Principal.Kind.GROUP;
    if (tokens.accept("IN", "GROUP")) {
      String group = AccessStatements.principal(tokens);
      return memberships(
          kind, "directMember", tokens, context -> ListPrincipals.membersOf(context, group));
    }
    if (!users && tokens.accept("WITH")) {
      Principal.Kind memberKind = kind(tokens);
      String member = AccessStatements.principal(tokens);
      return memberships(
          kind,
          "directGroup",
          tokens,
          context -> ListPrincipals.groupsOf(context, memberKind, member));
    }
    NamePattern pattern = NamePattern.read(tokens);
    return context -> {
      Report report = Report.of("name STRING");
      ListPrincipals.all(context.operation(), kind).stream()
          .map(Principal::name)
          .filter(pattern::matches)
          .forEach(report::add);
      return report.rows();
    };
  }

  private static Listing memberships(
      Principal.Kind kind,
      String directColumn,
      Tokens tokens,
      Function<OperationContext, List<ListPrincipals.Membership>> operation) {
    NamePattern pattern = NamePattern.read(tokens);
    return context -> {
      Report report = Report.of("name STRING, " + directColumn + " BOOLEAN");
      operation.apply(context.operation()).stream()
          .filter(row -> row.principal().kind() == kind && pattern.matches(row.principal().name()))
          .forEach(row -> report.add(row.principal().name(), row.direct()));
      return report.rows();
    };
  }

  /** {@code USER a, b GROUP c, d}, with either list alone or first. */
  private static List<AlterGroup.Member> members(Tokens tokens) {
    List<AlterGroup.Member> members = new ArrayList<>();
    Principal.Kind kind = kind(tokens);
    while (true) {
      members.add(new AlterGroup.Member(kind, AccessStatements.principal(tokens)));
      boolean comma = tokens.accept(",");
      if (atKind(tokens)
          && (tokens.peek(1).isName() || tokens.peek(1).kind() == Token.Kind.STRING)) {
        kind = kind(tokens);
      } else if (!comma) {
        return List.copyOf(members);
      }
    }
  }

  private static boolean atKind(Tokens tokens) {
    return tokens.at("USER") || tokens.at("GROUP");
  }

  private static Principal.Kind kind(Tokens tokens) {
    if (!atKind(tokens)) {
      throw tokens.expected("USER or GROUP");
    }
    return Principal.Kind.valueOf(tokens.next().keyword());
  }
}
