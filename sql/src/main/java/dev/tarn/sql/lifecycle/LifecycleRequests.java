package dev.tarn.sql.lifecycle;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.names.ObjectName;
import dev.tarn.operations.executor.Cancellation;
import dev.tarn.operations.executor.Rows;
import dev.tarn.operations.lifecycle.LifecyclePreview;
import dev.tarn.sql.engine.Grammar;
import dev.tarn.sql.engine.Result;
import dev.tarn.sql.engine.Session;
import dev.tarn.sql.engine.Statement;
import dev.tarn.sql.governance.GovernanceStatement;
import dev.tarn.sql.parser.Tokens;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the REST routes of life cycles need of SQL. */
public final class LifecycleRequests {
  private LifecycleRequests() {}

  /** A column's name as a statement spells it. */
  public static List<String> column(String text) {
    Tokens tokens = new Tokens(text);
    List<String> name = tokens.dottedName();
    tokens.expectEnd();
    return name;
  }

  /** The result of ERASE by column, without those that are NULL. */
  public static Map<String, Object> erase(Session session, ObjectName table, String where) {
    // The grammar lets nothing but the rest of one condition follow.
    try (Result result = session.execute("ERASE FROM " + table.quoted() + " WHERE " + where)) {
      Rows rows = Objects.requireNonNull(result.rows());
      List<@Nullable Object> row = rows.remaining().get(0);
      Map<String, Object> reply = new LinkedHashMap<>();
      for (int i = 0; i < row.size(); i++) {
        String column = rows.columns().field(i).name();
        Optional.ofNullable(row.get(i)).ifPresent(value -> reply.put(column, value));
      }
      return reply;
    }
  }

  /** What EXPLAIN shows for a change of tags, policies or a table's own rules. */
  public static LifecyclePreview preview(Session session, String sql) {
    List<LifecyclePreview> preview = new ArrayList<>();
    session
        .execute(
            "EXPLAIN " + sql,
            context -> {
              Tokens tokens = Grammar.tokens(sql);
              Statement statement = Grammar.statement(tokens);
              tokens.expectEnd();
              if (!(statement instanceof GovernanceStatement change)) {
                throw GeneralError.INVALID_PARAMETER_VALUE.with(
                    "Only a change of tags, of policies, or of a table's DELETE ROWS or ARCHIVE ROWS has a preview.");
              }
              preview.add(change.preview(context));
              return Result.done();
            },
            new Cancellation())
        .close();
    return preview.get(0);
  }
}
