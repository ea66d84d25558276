package dev.tarn.sql.session;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.context.ReadRecorder;
import dev.tarn.operations.executor.Rows;
import dev.tarn.sql.algebra.Plan;
import dev.tarn.sql.engine.Grammar;
import dev.tarn.sql.engine.Listing;
import dev.tarn.sql.engine.QueryStatement;
import dev.tarn.sql.engine.Statement;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.sql.parser.Tokens;
import dev.tarn.sql.planner.PlanText;
import dev.tarn.sql.planner.Planner;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** EXPLAIN [ANALYZE]: the plan, with the files that each scan reads and skips. */
record Explain(Statement statement, boolean analyze) implements Listing {
  private static final StructType COLUMNS = StructType.of(new Field("plan", Primitive.STRING));

  static Explain parse(Tokens tokens) {
    boolean analyze = tokens.accept("ANALYZE");
    tokens.acceptAny("EXTENDED", "FORMATTED", "COST");
    if (tokens.at("EXPLAIN")) {
      throw tokens.expected("a statement other than EXPLAIN");
    }
    return new Explain(Grammar.statement(tokens), analyze);
  }

  @Override
  public Rows rows(StatementContext context) {
    String text =
        analyze
            ? measured(context)
            : statement
                .explain(context)
                .orElseThrow(
                    () ->
                        GeneralError.UNSUPPORTED_FEATURE.with(
                            "This statement has no plan to explain."));
    return Rows.of(COLUMNS, List.of(Collections.<@Nullable Object>singletonList(text)));
  }

  private String measured(StatementContext context) {
    if (!(statement instanceof QueryStatement query)) {
      throw GeneralError.UNSUPPORTED_FEATURE.with(
          "EXPLAIN ANALYZE runs its statement, so it takes only a query.");
    }
    Clock clock = context.operation().lakehouse().clock();
    Instant start = clock.instant();
    Planner planner = context.planner();
    Plan plan = planner.optimized(query.query());

    long count = 0;
    try (Rows rows = planner.run(plan)) {
      while (rows.next() != null) {
        count++;
      }
    }
    ReadRecorder reads = context.operation().reads();
    return "%s\nMeasured: %d rows; %d files opened (%d bytes); %d ms"
        .formatted(
            PlanText.of(plan),
            count,
            reads.readFiles(),
            reads.readBytes(),
            Duration.between(start, clock.instant()).toMillis());
  }

  @Override
  public Optional<StructType> columns(StatementContext context) {
    return Optional.of(COLUMNS);
  }
}
