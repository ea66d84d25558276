package dev.tarn.sql.algebra;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;

/**
 * A scan with filters and row-by-row projections above it, flattened.
 *
 * @param conditions over the scan's fields
 * @param fields the value of each field of {@code top}, over the scan's fields
 */
public record TableRows(RelNode top, Scan scan, List<RexNode> conditions, List<RexNode> fields) {
  /** Empty if the node does anything else. */
  public static Optional<TableRows> of(RelNode node) {
    if (node instanceof Scan scan) {
      return Optional.of(
          new TableRows(
              scan,
              scan,
              List.of(),
              List.copyOf(node.getCluster().getRexBuilder().identityProjects(node.getRowType()))));
    }
    if (node instanceof LogicalFilter filter) {
      return of(filter.getInput())
          .map(
              rows ->
                  new TableRows(
                      node,
                      rows.scan,
                      Stream.concat(
                              rows.conditions.stream(),
                              Stream.of(rows.overScan(filter.getCondition())))
                          .toList(),
                      rows.fields));
    }
    if (node instanceof LogicalProject project && !project.containsOver()) {
      return of(project.getInput())
          .map(
              rows ->
                  new TableRows(
                      node,
                      rows.scan,
                      rows.conditions,
                      project.getProjects().stream().map(rows::overScan).toList()));
    }
    return Optional.empty();
  }

  /** A value of these rows, as a value of the scan's. */
  public RexNode overScan(RexNode value) {
    return value.accept(
        new RexShuttle() {
          @Override
          public RexNode visitInputRef(RexInputRef field) {
            return fields.get(field.getIndex());
          }
        });
  }

  /** The same filters and projections above other rows of the table. */
  public RelNode over(RelNode replacement) {
    return Plans.rewrite(top, node -> node instanceof Scan ? replacement : node);
  }
}
