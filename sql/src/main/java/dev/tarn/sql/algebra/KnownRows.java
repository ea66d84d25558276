package dev.tarn.sql.algebra;

import dev.tarn.model.types.StructType;
import dev.tarn.operations.executor.ExecutorSql;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexInputRef;
import org.jspecify.annotations.Nullable;

/** The SQL of a {@link Template} whose rows the planner has computed itself. */
public record KnownRows(StructType columns, List<List<@Nullable Object>> rows)
    implements Function<List<String>, String> {
  @Override
  public String apply(List<String> inputs) {
    return ExecutorSql.values(columns, rows).sql();
  }

  /** A plan's rows, if they are known without the executor. */
  public static Optional<List<List<@Nullable Object>>> of(RelNode plan) {
    if (plan instanceof LogicalProject project
        && project.getProjects().stream().allMatch(RexInputRef.class::isInstance)) {
      return of(project.getInput())
          .map(rows -> rows.stream().map(row -> picked(row, project)).toList());
    }
    return plan instanceof Template template && template.text().sql() instanceof KnownRows known
        ? Optional.of(known.rows)
        : Optional.empty();
  }

  private static List<@Nullable Object> picked(List<@Nullable Object> row, LogicalProject project) {
    List<@Nullable Object> picked = new ArrayList<>();
    project.getProjects().forEach(field -> picked.add(row.get(((RexInputRef) field).getIndex())));
    return picked;
  }
}
