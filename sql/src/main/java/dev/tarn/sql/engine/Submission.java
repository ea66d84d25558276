package dev.tarn.sql.engine;

import dev.tarn.model.errors.TarnException;
import dev.tarn.model.metastore.QueryRecord;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.model.types.TypedValue;
import dev.tarn.operations.executor.Cancellation;
import dev.tarn.operations.executor.Rows;
import dev.tarn.sql.parser.Tokens;
import dev.tarn.sql.syntax.Expression;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A statement that has its id in the query history before it runs, so that it can be followed. */
public final class Submission {
  /** What a {@code :name} marker stands for: text that is cast to a type. */
  public record Value(@Nullable String text, DataType type) {}

  private final Session session;
  private final String sql;
  private final Map<String, Value> parameters;
  private final StatementRun run;
  private volatile List<String> warnings = List.of();

  /** It must be run, once; if it is cancelled before that, running it only records the fact. */
  public Submission(
      Session session, String sql, Map<String, Value> parameters, Cancellation cancellation) {
    this.session = session;
    this.sql = sql;
    this.parameters = Map.copyOf(parameters);
    run = new StatementRun(session, sql, cancellation);
  }

  public UUID id() {
    return run.id();
  }

  /** Its row of the query history, once it has ended. */
  public Optional<QueryRecord> record() {
    return run.record();
  }

  public List<String> warnings() {
    return warnings;
  }

  /** Runs it to its end. A failure in setting up the session, or in reading, is the statement's. */
  public <T> T run(Consumer<Session> setUp, BiFunction<Prepared, Rows, T> reader) {
    Tokens tokens =
        run.attempt(
            operation -> {
              setUp.accept(session);
              StatementContext context = session.context(operation, List.of());
              Map<String, TypedValue> values = new HashMap<>();
              parameters.forEach((name, value) -> values.put(name, typed(context, name, value)));
              return Grammar.tokens(sql).withNamedParameters(values);
            });
    Prepared prepared = run.attempt(operation -> session.parse(sql, tokens));
    try (Result result = prepared.execute(run, tokens.namedValues())) {
      warnings = result.warnings();
      Rows rows = Objects.requireNonNullElse(result.rows(), Rows.of(StructType.of(), List.of()));
      // A change that is done has succeeded, though a cancel may have come since.
      return prepared.isReadOnly()
          ? run.attempt(operation -> reader.apply(prepared, rows))
          : reader.apply(prepared, rows);
    }
  }

  private static TypedValue typed(StatementContext context, String name, Value value) {
    if (value.text() == null || value.type() == Primitive.STRING) {
      return new TypedValue(value.type(), value.text());
    }
    Expression text = Expression.literal(TypedValue.of(value.text()));
    try {
      return context
          .planner()
          .evaluate(new Expression.Cast(text, value.type(), Expression.CastMode.CAST));
    } catch (TarnException e) {
      throw e.errorClass().with("The parameter :" + name + " is not valid. " + e.detail(), e);
    }
  }
}
