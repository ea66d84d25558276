package dev.tarn.sql.joins;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.executor.Query;
import dev.tarn.sql.algebra.Plans;
import dev.tarn.sql.algebra.Template;
import dev.tarn.sql.writing.PlanWriter;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;

/**
 * Joins two tables box by box where their files are laid out by the join's keys, so that each core
 * hashes only one box's rows at a time. The boxes come from the files' statistics, so the two
 * tables' own boxes need not agree.
 */
public record CoClusteredJoins(OperationContext operation) {
  /** A setting: the most rows of the smaller side that a box should hold. */
  public static final String BOX_ROWS = "tarn.join.rowsPerBox";

  private static final long DEFAULT_BOX_ROWS = 200_000;
  private static final int MIN_BOXES = 4;
  private static final int HASHED_ROW_BYTES = 100;

  /** Rewrites from the top down, so that each box also does what stands just above its join. */
  public RelNode apply(RelNode node) {
    return boxed(node).orElseGet(() -> Plans.withInputs(node, this::apply));
  }

  private Optional<RelNode> boxed(RelNode node) {
    Optional<PartialAggregate> aggregate =
        node instanceof LogicalAggregate whole ? PartialAggregate.of(whole) : Optional.empty();
    RelNode rows = aggregate.isPresent() ? node.getInput(0) : node;
    RelNode below = rows;
    while (below instanceof LogicalFilter
        || (below instanceof LogicalProject project && !project.containsOver())) {
      below = below.getInput(0);
    }
    BoxJoin join =
        below instanceof LogicalJoin plain ? BoxJoin.of(operation, plain).orElse(null) : null;
    if (join == null || !pays(join, aggregate.isPresent()) || !isRepeatable(node)) {
      return Optional.empty();
    }
    List<JoinBox> boxes = join.boxes(boxRows());
    Function<JoinBox, String> part =
        box -> {
          PlanWriter writer = new PlanWriter(operation);
          RelNode plan =
              Plans.rewrite(
                  rows, each -> each.equals(join.join()) ? join.within(box, writer) : each);
          String sql = writer.write(plan);
          return aggregate.map(split -> split.part(sql)).orElse(sql);
        };
    Function<List<String>, String> sql =
        unused -> {
          String parts = run(boxes.stream().map(part));
          return aggregate.map(split -> split.combined(parts)).orElse(parts);
        };
    Template.Text text =
        new Template.Text("Co-clustered join in " + boxes.size() + " boxes", true, sql);
    return boxes.size() < MIN_BOXES
        ? Optional.empty()
        : Optional.of(new Template(node.getCluster(), node.getRowType(), text, List.of(node)));
  }

  private boolean pays(BoxJoin join, boolean aggregated) {
    // Without an aggregate the joined rows are kept until the last box, which pays only if the
    // plain join would spill.
    long memory = operation.lakehouse().settings().memoryLimitBytes();
    long hashed = join.hashedRows(operation);
    return hashed / boxRows() >= MIN_BOXES
        && (aggregated
            || operation.settings().containsKey(BOX_ROWS)
            || hashed * HASHED_ROW_BYTES > memory);
  }

  /**
   * One statement for each box: within one, the executor would build every hash table first. A box
   * is too small to keep all cores busy, so several run at once.
   */
  private String run(Stream<String> boxes) {
    List<Query> parts = boxes.map(box -> new Query(box, StructType.of())).toList();
    return operation
        .execution()
        .materializeInParts(parts, operation.lakehouse().settings().threads())
        .sql();
  }

  private static boolean isRepeatable(RelNode plan) {
    return Plans.isDeterministic(plan)
        && Plans.standsAlone(plan)
        && Plans.nodes(plan).flatMap(Plans::subqueries).findAny().isEmpty();
  }

  private long boxRows() {
    String value = operation.settings().getOrDefault(BOX_ROWS, Long.toString(DEFAULT_BOX_ROWS));
    if (!value.matches("[1-9]\\d{0,17}")) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with(
          "The setting " + BOX_ROWS + " must be a whole number above 0, not '" + value + "'.");
    }
    return Long.parseLong(value);
  }
}
