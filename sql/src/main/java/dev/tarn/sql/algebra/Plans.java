package dev.tarn.sql.algebra;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.SqlOperator;

/** Walks over plans. */
public final class Plans {
  private Plans() {}

  /** Rebuilds a plan from the leaves up. */
  public static RelNode rewrite(RelNode plan, UnaryOperator<RelNode> change) {
    return change.apply(withInputs(plan, input -> rewrite(input, change)));
  }

  public static RelNode withInputs(RelNode node, UnaryOperator<RelNode> change) {
    List<RelNode> inputs = node.getInputs().stream().map(change).toList();
    return inputs.equals(node.getInputs()) ? node : node.copy(node.getTraitSet(), inputs);
  }

  public static RelNode withInput(RelNode node, int position, RelNode input) {
    List<RelNode> inputs = new ArrayList<>(node.getInputs());
    inputs.set(position, input);
    return node.copy(node.getTraitSet(), inputs);
  }

  /** Every node, those of subqueries too, parents first. */
  public static Stream<RelNode> nodes(RelNode plan) {
    Stream<RelNode> below =
        Stream.concat(subqueries(plan).map(SubqueryOperator::plan), plan.getInputs().stream());
    return Stream.concat(Stream.of(plan), below.flatMap(Plans::nodes));
  }

  public static Stream<Scan> scans(RelNode plan) {
    return nodes(plan).filter(Scan.class::isInstance).map(Scan.class::cast);
  }

  /** The subqueries in this node's own expressions. */
  public static Stream<SubqueryOperator> subqueries(RelNode node) {
    return operators(node)
        .filter(SubqueryOperator.class::isInstance)
        .map(SubqueryOperator.class::cast);
  }

  public static boolean isDeterministic(RelNode plan) {
    return nodes(plan)
        .flatMap(Plans::operators)
        .allMatch(operator -> operator instanceof SubqueryOperator || operator.isDeterministic());
  }

  /** Whether the plan can run alone: it uses no outer row and no outer common table expression. */
  public static boolean standsAlone(RelNode plan) {
    Set<SqlOperator> supplied = new HashSet<>();
    nodes(plan)
        .flatMap(Plans::subqueries)
        .forEach(subquery -> supplied.addAll(subquery.variables()));
    return nodes(plan)
            .noneMatch(node -> node instanceof Template template && !template.text().standsAlone())
        && nodes(plan)
            .flatMap(Plans::operators)
            .noneMatch(
                operator ->
                    operator instanceof VariableOperator variable
                        && !variable.isOfLambda()
                        && !supplied.contains(variable));
  }

  private static Stream<SqlOperator> operators(RelNode node) {
    List<SqlOperator> operators = new ArrayList<>();
    RexShuttle collector =
        new RexShuttle() {
          @Override
          public RexNode visitCall(RexCall call) {
            operators.add(call.getOperator());
            return super.visitCall(call);
          }
        };
    node.accept(collector);
    return operators.stream();
  }
}
