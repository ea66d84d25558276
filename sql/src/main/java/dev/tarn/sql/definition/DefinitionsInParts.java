package dev.tarn.sql.definition;

import dev.tarn.model.metastore.FunctionDefinition;
import dev.tarn.model.metastore.ViewDefinition;
import dev.tarn.model.names.ObjectName;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.catalogs.Details;
import dev.tarn.operations.catalogs.IfExists;
import dev.tarn.operations.routines.CreateFunction;
import dev.tarn.operations.tables.ColumnRules;
import dev.tarn.operations.views.CreateView;
import dev.tarn.sql.engine.Grammar;
import dev.tarn.sql.engine.Statement;
import dev.tarn.sql.parser.QueryParser;
import dev.tarn.sql.parser.Tokens;
import java.util.List;
import java.util.function.Function;

/**
 * CREATE FUNCTION and CREATE VIEW for callers who have the parts, as REST does. Each part is parsed
 * alone and to its end, so none can spill into another.
 */
public final class DefinitionsInParts {
  private DefinitionsInParts() {}

  /** The body's names resolve in the session's schema. */
  public static Statement function(ObjectName name, FunctionDefinition asked, Details details) {
    return Commands.of(
        context -> {
          if (asked.parameters().size() > 0) {
            ColumnRules.checkNames(asked.parameters());
          }
          if (asked.returnsTable()) {
            ColumnRules.checkNames((StructType) asked.returns());
          }
          for (Field parameter : asked.parameters().fields()) {
            String fallback = parameter.metadataText(FunctionDefinition.DEFAULT);
            if (fallback != null) {
              whole(fallback, StoredText::defaultValue);
            }
          }
          String body =
              whole(
                  asked.body(),
                  tokens -> {
                    tokens.accept("RETURN");
                    return FunctionStatements.body(tokens, asked.returnsTable());
                  });
          FunctionDefinition checked =
              new FunctionDraft(asked.parameters(), asked.returns(), asked.returnsTable(), body)
                  .check(context, name, false);
          CreateFunction.run(context.operation(), name, checked, details, IfExists.FAIL);
        });
  }

  /** The query's names resolve in the session's schema. */
  public static Statement view(ObjectName name, String query, Details details) {
    return Commands.of(
        context -> {
          String text =
              whole(query, tokens -> Temporaries.body(tokens, () -> QueryParser.query(tokens)));
          ViewDefinition view = ViewStatements.define(context, name, false, text, List.of());
          CreateView.run(context.operation(), name, view, details, IfExists.FAIL);
        });
  }

  private static String whole(String text, Function<Tokens, String> reader) {
    Tokens tokens = Grammar.tokens(text);
    String read = reader.apply(tokens);
    tokens.expectEnd();
    return read;
  }
}
