package dev.tarn.sql.joins;

import dev.tarn.sql.algebra.Plans;
import dev.tarn.sql.algebra.Scan;
import dev.tarn.sql.algebra.Template;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Rows, and a value of theirs that is joined on further up. */
record KeyOrigin(RelNode rows, RexNode key) {
  /**
   * The input that the key's values come from, or null. Dropping that input's rows of some keys
   * changes only the rows here that have those keys or a NULL one, if the key is NULL on a row that
   * an outer join made up.
   */
  @Nullable KeyOrigin below() {
    ImmutableBitSet used = RelOptUtil.InputFinder.bits(key);
    if (rows instanceof LogicalFilter
        || (rows instanceof Template template
            && template.text().label().equals(Template.JOINED_FIRST))) {
      return new KeyOrigin(rows.getInput(0), key);
    }
    if (rows instanceof LogicalProject project && !project.containsOver()) {
      return new KeyOrigin(
          project.getInput(), RelOptUtil.pushPastProject(List.of(key), project).get(0));
    }
    if (rows instanceof LogicalAggregate aggregate
        && aggregate.getGroupSets().size() == 1
        && !used.isEmpty()
        && used.length() <= aggregate.getGroupCount()) {
      RexShuttle grouped =
          new RexShuttle() {
            @Override
            public RexNode visitInputRef(RexInputRef field) {
              return new RexInputRef(
                  aggregate.getGroupSet().nth(field.getIndex()), field.getType());
            }
          };
      return new KeyOrigin(aggregate.getInput(), key.accept(grouped));
    }
    if (rows instanceof LogicalJoin join && KeyPair.side(join, key) >= 0) {
      return KeyPair.side(join, key) == 0
          ? new KeyOrigin(join.getLeft(), key)
          : new KeyOrigin(
              join.getRight(), RexUtil.shift(key, -join.getLeft().getRowType().getFieldCount()));
    }
    return null;
  }

  KeyOrigin deepest() {
    KeyOrigin below = below();
    return below == null ? this : below.deepest();
  }

  /** The rows, with the scans that the key comes from changed. */
  RelNode withScans(BiFunction<Scan, RexNode, Scan> change) {
    if (rows instanceof Scan scan) {
      return change.apply(scan, key);
    }
    if (rows instanceof LogicalUnion) {
      return Plans.withInputs(rows, input -> new KeyOrigin(input, key).withScans(change));
    }
    KeyOrigin below = below();
    return below == null
        ? rows
        : Plans.withInput(
            rows,
            rows instanceof LogicalJoin join ? KeyPair.side(join, key) : 0,
            below.withScans(change));
  }
}
