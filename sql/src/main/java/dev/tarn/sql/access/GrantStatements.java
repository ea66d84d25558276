package dev.tarn.sql.access;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.operations.access.ChangeGrants;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.access.Securable;
import dev.tarn.operations.access.SecurableType;
import dev.tarn.operations.access.SetOwner;
import dev.tarn.operations.access.ShowGrants;
import dev.tarn.sql.definition.Commands;
import dev.tarn.sql.describe.Report;
import dev.tarn.sql.engine.Listing;
import dev.tarn.sql.engine.Statement;
import dev.tarn.sql.parser.Token;
import dev.tarn.sql.parser.Tokens;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** GRANT, REVOKE, SHOW GRANTS and OWNER TO. */
final class GrantStatements {
  private GrantStatements() {}

  static Statement change(Tokens tokens, boolean grant) {
    List<String> written = tokens.list(() -> privilegeWords(tokens));
    tokens.expect("ON");
    SecurableName name = SecurableName.read(tokens);
    tokens.expect(grant ? "TO" : "FROM");
    List<String> principals = tokens.list(() -> AccessStatements.principal(tokens));
    if (tokens.at("WITH", "GRANT")) {
      throw GeneralError.UNSUPPORTED_FEATURE.with(
          "There is no WITH GRANT OPTION. Grant MANAGE to let someone grant.");
    }
    Set<Privilege> privileges =
        written.stream().map(words -> privilege(words, name.type())).collect(Collectors.toSet());
    List<ChangeGrants.Change> changes =
        principals.stream()
            .map(
                who ->
                    new ChangeGrants.Change(
                        who, grant ? privileges : Set.of(), grant ? Set.of() : privileges))
            .toList();
    return Commands.of(
        context -> ChangeGrants.run(context.operation(), name.resolve(context), changes));
  }

  static Listing show(Tokens tokens) {
    String principal = tokens.at("ON") ? null : AccessStatements.principal(tokens);
    tokens.expect("ON");
    SecurableName name = SecurableName.read(tokens);
    return context -> {
      Report report =
          Report.of("principal STRING, actionType STRING, objectType STRING, objectKey STRING");
      for (ShowGrants.Row row :
          ShowGrants.run(context.operation(), name.resolve(context), principal)) {
        Securable source = row.source();
        report.add(
            row.principal(), row.privilege().label(), source.type().label(), source.fullName());
      }
      return report.rows();
    };
  }

  /** What follows ALTER; null if it changes anything but the owner. */
  static @Nullable Statement setOwner(Tokens tokens) {
    SecurableType type = SecurableName.kind(tokens);
    if (type == null || !tokens.peek().isName()) {
      return null;
    }
    SecurableName name = new SecurableName(type, tokens.dottedName());
    tokens.accept("SET");
    if (!tokens.accept("OWNER")) {
      return null;
    }
    tokens.expect("TO");
    String owner = AccessStatements.principal(tokens);
    return Commands.of(context -> SetOwner.run(context.operation(), name.resolve(context), owner));
  }

  private static String privilegeWords(Tokens tokens) {
    StringJoiner words = new StringJoiner(" ");
    while (tokens.peek().kind() == Token.Kind.WORD
        && Stream.of("ON", "TO", "FROM").noneMatch(tokens::at)) {
      words.add(tokens.next().keyword());
    }
    if (words.length() == 0) {
      throw tokens.expected("a privilege, such as SELECT");
    }
    return words.toString();
  }

  private static Privilege privilege(String words, SecurableType on) {
    if (words.equals("CREATE") && on == SecurableType.METASTORE) {
      // Databricks' account-level CREATE is the right to create governed tags.
      return Privilege.CREATE_GOVERNED_TAG;
    }
    return words.equals("ALL") ? Privilege.ALL_PRIVILEGES : Privilege.named(words);
  }
}
