package dev.tarn.sql.session;

import dev.tarn.model.types.Field;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.context.ReadRecorder;
import dev.tarn.operations.executor.Query;
import dev.tarn.operations.executor.Rows;
import dev.tarn.sql.algebra.Plan;
import dev.tarn.sql.engine.Listing;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.sql.parser.QueryParser;
import dev.tarn.sql.parser.Tokens;
import dev.tarn.sql.planner.PlanText;
import dev.tarn.sql.planner.Planner;
import dev.tarn.sql.syntax.Relation;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** EXPLAIN [ANALYZE]: the plan, with the files that each scan reads and skips. */
record Explain(Relation query, boolean analyze) implements Listing {
  private static final StructType COLUMNS = StructType.of(new Field("plan", Primitive.STRING));

  static Explain parse(Tokens tokens) {
    boolean analyze = tokens.accept("ANALYZE");
    tokens.acceptAny("EXTENDED", "FORMATTED", "COST");
    if (!QueryParser.atQuery(tokens)) {
      throw tokens.expected("a query; to explain a change, explain the SELECT of its rows");
    }
    return new Explain(QueryParser.query(tokens), analyze);
  }

  @Override
  public Rows rows(StatementContext context) {
    Clock clock = context.operation().lakehouse().clock();
    Instant start = clock.instant();
    Planner planner = context.planner();
    Plan plan = planner.optimized(query);
    String text = PlanText.of(plan);
    if (analyze) {
      Query written = planner.write(plan);
      Instant planned = clock.instant();
      long count = 0;
      try (Rows rows = context.operation().execution().query(written)) {
        while (rows.next() != null) {
          count++;
        }
      }
      ReadRecorder reads = context.operation().reads();
      text +=
          "\nMeasured: %d rows; %d files opened (%d bytes); planning %d ms; execution %d ms"
              .formatted(
                  count,
                  reads.readFiles(),
                  reads.readBytes(),
                  Duration.between(start, planned).toMillis(),
                  Duration.between(planned, clock.instant()).toMillis());
    }
    return Rows.of(COLUMNS, List.of(Collections.<@Nullable Object>singletonList(text)));
  }

  @Override
  public Optional<StructType> columns(StatementContext context) {
    return Optional.of(COLUMNS);
  }
}
