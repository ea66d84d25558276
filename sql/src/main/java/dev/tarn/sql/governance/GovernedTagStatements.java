package dev.tarn.sql.governance;

import dev.tarn.model.names.Names;
import dev.tarn.operations.tags.GovernTag;
import dev.tarn.operations.tags.GovernedTags;
import dev.tarn.policies.governance.GovernedTag;
import dev.tarn.sql.describe.NamePattern;
import dev.tarn.sql.describe.Report;
import dev.tarn.sql.engine.Listing;
import dev.tarn.sql.engine.Statement;
import dev.tarn.sql.parser.Tokens;
import java.util.List;

/** CREATE, ALTER, DESCRIBE and SHOW for governed tags. */
final class GovernedTagStatements {
  private static final String COLUMNS =
      """
      `Tag Key` STRING, Id STRING, Description STRING, `Values` ARRAY<STRING>,
      `Create Time` TIMESTAMP, `Update Time` TIMESTAMP
      """;

  private GovernedTagStatements() {}

  static Statement create(Tokens tokens) {
    String key = TagStatements.text(tokens);
    String description = tokens.accept("DESCRIPTION") ? tokens.string() : null;
    List<String> values = tokens.accept("VALUES") ? values(tokens) : List.of();
    return new GovernanceStatement(
        context -> GovernTag.create(context.operation(), key, description, values));
  }

  static Statement alter(Tokens tokens) {
    String key = TagStatements.text(tokens);
    String description = tokens.accept("SET", "DESCRIPTION") ? tokens.string() : null;
    List<String> values = tokens.accept("SET", "VALUES") ? values(tokens) : null;
    if (description == null && values == null) {
      throw tokens.expected("SET DESCRIPTION or SET VALUES");
    }
    return new GovernanceStatement(
        context -> GovernTag.alter(context.operation(), key, description, values));
  }

  static Listing describe(String key) {
    return context -> {
      GovernedTag tag = GovernedTags.get(context.operation().lakehouse().metastore(), key);
      return Report.of("info_name STRING, info_value STRING")
          .add("Tag Key", tag.key())
          .add("Id", tag.id().toString())
          .add("Description", tag.description())
          .add("Values", String.join(", ", tag.values()))
          .add("Create Time", tag.created().at().toString())
          .add("Update Time", tag.updated().at().toString())
          .rows();
    };
  }

  static Listing show(NamePattern pattern) {
    return context -> {
      Report report = Report.of(COLUMNS);
      for (GovernedTag tag : GovernedTags.all(context.operation().lakehouse().metastore())) {
        if (pattern.matches(Names.fold(tag.key()))) {
          report.add(
              tag.key(),
              tag.id().toString(),
              tag.description(),
              tag.values(),
              tag.created().at(),
              tag.updated().at());
        }
      }
      return report.rows();
    };
  }

  private static List<String> values(Tokens tokens) {
    return tokens.accept("(", ")") ? List.of() : tokens.enclosedList(tokens::string);
  }
}
