package dev.tarn.sql.planner;

import dev.tarn.sql.algebra.AggregateOperator;
import dev.tarn.sql.algebra.Barrier;
import dev.tarn.sql.algebra.ExpressionText;
import dev.tarn.sql.algebra.Plan;
import dev.tarn.sql.algebra.Plans;
import dev.tarn.sql.algebra.Scan;
import dev.tarn.sql.algebra.Template;
import dev.tarn.storage.actions.DataFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexLiteral;

/** A plan as EXPLAIN shows it: one node a line, inputs indented below. */
public final class PlanText {
  private static final int MAX_NAME = 60;

  private final List<String> lines = new ArrayList<>();
  private final List<Scan> scans = new ArrayList<>();
  private boolean guarded;

  private final Function<RelNode, Optional<Double>> estimate;

  private PlanText(Function<RelNode, Optional<Double>> estimate) {
    this.estimate = estimate;
  }

  public static String of(Plan plan) {
    return of(plan, node -> Optional.empty());
  }

  /** With the estimated rows of each join of tables that have been analyzed. */
  public static String of(Plan plan, Function<RelNode, Optional<Double>> estimate) {
    PlanText text = new PlanText(estimate);
    text.add(plan.root(), "");

    text.lines.add(
        (text.guarded ? "Total, without the guarded tables: " : "Total: ") + files(text.scans));
    return String.join("\n", text.lines);
  }

  /** Adds the node's lines, and gives names for its fields. */
  private List<String> add(RelNode node, String indent) {
    Barrier barrier = Barrier.of(node).orElse(null);
    if (barrier != null) {
      guarded = true;
      lines.add(indent + title(node, List.of(), List.of()));
      return barrier.columns().names();
    }
    int line = lines.size();
    lines.add("");
    List<String> input = new ArrayList<>();
    node.getInputs().forEach(child -> input.addAll(add(child, indent + "  ")));
    Plans.subqueries(node)
        .forEach(
            subquery -> {
              lines.add(indent + "  Subquery");
              add(subquery.plan(), indent + "    ");
            });
    List<String> output = fields(node, input);
    String rows =
        node instanceof Join
            ? estimate
                .apply(node)
                .map(count -> " (about " + Math.round(count) + " rows)")
                .orElse("")
            : "";
    lines.set(line, indent + title(node, input, output) + rows);
    if (node instanceof Scan scan) {
      scans.add(scan);
      scan.skips()
          .forEach(
              skip ->
                  lines.add(
                      "%s  skipped %d files (%d bytes) by %s"
                          .formatted(indent, skip.files(), skip.bytes(), skip.reason())));
    }
    return output.stream()
        .map(name -> name.length() > MAX_NAME ? name.substring(0, MAX_NAME) + "…" : name)
        .toList();
  }

  private static String title(RelNode node, List<String> input, List<String> output) {
    if (node instanceof Scan scan) {
      return "Scan "
          + scan.table().handle().displayName()
          + " at version "
          + scan.snapshot().version()
          + ": "
          + files(List.of(scan));
    } else if (node instanceof Filter filter) {
      return "Filter " + ExpressionText.of(filter.getCondition(), input);
    } else if (node instanceof Join join) {
      return "Join "
          + join.getJoinType().lowerName
          + " on "
          + ExpressionText.of(join.getCondition(), input);
    } else if (node instanceof Sort sort) {
      Stream<String> keys =
          sort.getCollation().getFieldCollations().stream()
              .map(
                  key ->
                      input.get(key.getFieldIndex())
                          + (key.direction.isDescending() ? " DESC" : ""));
      String limit =
          sort.fetch instanceof RexLiteral count ? "Limit " + count.getValue2() + " " : "";
      return (limit
              + (sort.getCollation().getKeys().isEmpty()
                  ? ""
                  : keys.collect(Collectors.joining(", ", "Sort ", ""))))
          .strip();
    } else if (node instanceof SetOp operation) {
      return node.getRelTypeName().replace("Logical", "") + (operation.all ? " all" : "");
    } else if (node instanceof Template template) {
      return template.text().label();
    }
    return node.getRelTypeName().replace("Logical", "") + " " + String.join(", ", output);
  }

  private static List<String> fields(RelNode node, List<String> input) {
    if (node instanceof Scan scan) {
      return scan.columns().names();
    }
    if (node instanceof Project project) {
      return project.getProjects().stream().map(value -> ExpressionText.of(value, input)).toList();
    }
    if (node instanceof Aggregate aggregate) {
      List<String> names =
          new ArrayList<>(aggregate.getGroupSet().asList().stream().map(input::get).toList());
      for (AggregateCall call : aggregate.getAggCallList()) {
        List<String> operands = call.getArgList().stream().map(input::get).toList();
        names.add(
            call.getAggregation() instanceof AggregateOperator operator
                ? ExpressionText.call(operator.signature(), operands)
                : "grouping" + operands);
      }
      return names;
    }
    return IntStream.range(0, node.getRowType().getFieldCount())
        .mapToObj(i -> i < input.size() ? input.get(i) : "#" + (i + 1))
        .toList();
  }

  private static String files(List<Scan> scans) {
    long read = scans.stream().mapToLong(scan -> scan.files().size()).sum();
    long all = scans.stream().mapToLong(scan -> scan.snapshot().files().size()).sum();
    long readBytes = scans.stream().mapToLong(Scan::bytes).sum();
    long allBytes = scans.stream().mapToLong(scan -> scan.snapshot().sizeInBytes()).sum();
    long archived =
        scans.stream().flatMap(scan -> scan.files().stream()).filter(DataFile::isArchived).count();
    return "read %d of %d files (%d of %d bytes), skipped %d files (%d bytes)"
            .formatted(read, all, readBytes, allBytes, all - read, allBytes - readBytes)
        + (archived == 0 ? "" : "; " + archived + " of the files read are archived");
  }
}
