package dev.tarn.sql.keys;

import dev.tarn.model.types.StructType;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.executor.Rows;
import dev.tarn.operations.keys.KeyAdvice;
import dev.tarn.operations.keys.RecommendKeys;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.sql.definition.RelationName;
import dev.tarn.sql.engine.Listing;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.sql.parser.TypeParser;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** SHOW CLUSTERING RECOMMENDATIONS FOR. */
record ShowRecommendations(RelationName name) implements Listing {
  private static final StructType COLUMNS =
      TypeParser.parseColumns(
          """
          rank INT, clustering_columns ARRAY<STRING>, pruning_rate DOUBLE, is_current BOOLEAN,
          estimated_rewrite_bytes BIGINT, break_even_queries BIGINT, cuts STRING,
          replayed_queries BIGINT, statement STRING
          """);

  @Override
  public Optional<StructType> columns(StatementContext context) {
    return Optional.of(COLUMNS);
  }

  @Override
  public Rows rows(StatementContext context) {
    TableHandle table = name.table(context, Privilege.SELECT);
    KeyAdvice advice = RecommendKeys.run(context.operation(), table);
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (KeyAdvice.Option option : advice.options()) {
      OptionalLong breakEven = advice.breakEvenQueries(option);
      rows.add(
          Arrays.asList(
              rows.size() + 1,
              option.keys(),
              advice.queries() == 0 ? null : option.pruningRate(),
              option.current(),
              option.rewriteBytes(),
              breakEven.isPresent() ? breakEven.getAsLong() : null,
              option.cuts(),
              (long) advice.queries(),
              option.current() ? null : option.statement(table)));
    }
    return Rows.of(COLUMNS, rows);
  }
}
