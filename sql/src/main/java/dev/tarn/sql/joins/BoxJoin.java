package dev.tarn.sql.joins;

import dev.tarn.operations.context.OperationContext;
import dev.tarn.sql.algebra.TableRows;
import dev.tarn.sql.pruning.PredicateTranslator;
import dev.tarn.sql.pruning.TypedColumnPath;
import dev.tarn.sql.writing.PlanWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/**
 * A join of two tables on columns, which can be cut into boxes.
 *
 * @param equalities the join's condition on each key
 */
record BoxJoin(LogicalJoin join, List<JoinSide> sides, List<RexNode> equalities) {
  private static final int MAX_BOXES = 1024;

  /** Files that reach into several boxes are read for each; this bounds the cost of all reads. */
  private static final double MAX_REREAD = 2.5;

  static Optional<BoxJoin> of(OperationContext operation, LogicalJoin join) {
    List<JoinSide> sides = new ArrayList<>();
    for (RelNode input : join.getInputs()) {
      TableRows.of(input)
          .ifPresent(
              rows ->
                  sides.add(
                      new JoinSide(sides.size(), rows, new ArrayList<>(), new ArrayList<>())));
    }
    List<RexNode> equalities = new ArrayList<>();
    for (KeyPair pair : sides.size() == 2 ? KeyPair.of(join) : List.<KeyPair>of()) {
      TypedColumnPath left = column(operation, sides.get(0), pair);
      TypedColumnPath right = column(operation, sides.get(1), pair);
      if (left != null
          && right != null
          && left.type().equals(right.type())
          && !left.type().isFloating()) {
        for (JoinSide side : sides) {
          side.keys().add(side.rows().overScan(pair.on(side.position())));
          side.columns().add(side.position() == 0 ? left : right);
        }
        equalities.add(pair.condition());
      }
    }
    return equalities.isEmpty()
        ? Optional.empty()
        : Optional.of(new BoxJoin(join, sides, equalities));
  }

  private static @Nullable TypedColumnPath column(
      OperationContext operation, JoinSide side, KeyPair pair) {
    return new PredicateTranslator(operation, side.rows().scan().snapshot().schema())
        .column(side.rows().overScan(pair.on(side.position())));
  }

  /** The rows that the plain join would hash. */
  long hashedRows(OperationContext operation) {
    return Math.min(sides.get(0).passingRows(operation), sides.get(1).passingRows(operation));
  }

  private int hashedSide() {
    return sides.get(0).rows().scan().rows() < sides.get(1).rows().scan().rows() ? 0 : 1;
  }

  /** Halves the largest box until all are small enough, or too much would be read twice. */
  List<JoinBox> boxes(long mostRows) {
    int hashed = hashedSide();
    JoinBox whole =
        JoinBox.whole(
            equalities.size(), sides.stream().flatMap(side -> side.extents().stream()).toList());
    PriorityQueue<JoinBox> open =
        new PriorityQueue<>(Comparator.comparingDouble(box -> -box.rows(hashed)));
    open.add(whole);
    List<JoinBox> boxes = new ArrayList<>();
    double spare = (MAX_REREAD - 1) * whole.readCost();
    while (!open.isEmpty()) {
      JoinBox box = open.remove();
      boolean large =
          box.rows(hashed) > (double) mostRows && boxes.size() + open.size() + 1 < MAX_BOXES;
      List<JoinBox> halves = large ? box.halves(hashed) : List.of();
      double reread = halves.stream().mapToDouble(JoinBox::readCost).sum() - box.readCost();
      if (halves.isEmpty() || reread > spare) {
        boxes.add(box);
      } else {
        spare -= reread;
        open.addAll(halves);
      }
    }
    return boxes;
  }

  RelNode within(JoinBox box, PlanWriter writer) {
    List<RelNode> inputs = sides.stream().map(side -> side.within(box)).toList();
    // The executor would size each side by its files, however few of their rows are in the box.
    TableRows.of(inputs.get(hashedSide())).map(TableRows::scan).ifPresent(writer::hash);
    return join.copy(
        join.getTraitSet(),
        condition(box),
        inputs.get(0),
        inputs.get(1),
        join.getJoinType(),
        join.isSemiJoinDone());
  }

  /**
   * For an equality the executor tests each probing row against the hashed keys' range, which in a
   * box removes nothing and takes a third of the time. Where one side has no NULL, IS NOT DISTINCT
   * FROM means the same and gets no such test.
   */
  private RexNode condition(JoinBox box) {
    RexBuilder rex = join.getCluster().getRexBuilder();
    List<RexNode> conditions = new ArrayList<>();
    for (RexNode condition : RelOptUtil.conjunctions(join.getCondition())) {
      int key = equalities.indexOf(condition);
      conditions.add(
          key >= 0 && sides.stream().anyMatch(side -> side.isNeverNull(key, box))
              ? rex.makeCall(
                  SqlStdOperatorTable.IS_NOT_DISTINCT_FROM, ((RexCall) condition).getOperands())
              : condition);
    }
    return RexUtil.composeConjunction(rex, conditions);
  }
}
