package dev.tarn.sql.binding;

import dev.tarn.operations.executor.ExecutorSql;
import java.util.List;
import org.apache.calcite.sql.SqlBinaryOperator;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlWindow;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Writes resolved expressions as Calcite's syntax, over a table whose fields are c0, c1, …. */
final class CalciteSyntax {
  static final SqlParserPos NOWHERE = SqlParserPos.ZERO;

  private CalciteSyntax() {}

  static SqlNodeList list(List<Resolved> values) {
    return new SqlNodeList(values.stream().map(CalciteSyntax::node).toList(), NOWHERE);
  }

  static SqlNode node(Resolved value) {
    if (value instanceof Resolved.Input input) {
      return new SqlIdentifier(ExecutorSql.column(input.index()), NOWHERE);
    }
    if (value instanceof Resolved.Over over) {
      return SqlStdOperatorTable.OVER.createCall(NOWHERE, node(over.function()), window(over));
    }
    Resolved.Applied applied = (Resolved.Applied) value;
    return call(applied.operator(), applied.operands());
  }

  static SqlNodeList groupBy(List<List<Resolved>> sets) {
    if (sets.size() == 1) {
      return list(sets.get(0));
    }
    List<SqlNode> rows =
        sets.stream()
            .<SqlNode>map(
                set ->
                    set.isEmpty()
                        ? new SqlNodeList(NOWHERE)
                        : SqlStdOperatorTable.ROW.createCall(NOWHERE, list(set).getList()))
            .toList();
    return SqlNodeList.of(SqlStdOperatorTable.GROUPING_SETS.createCall(NOWHERE, rows));
  }

  private static SqlNode call(SqlOperator operator, List<Resolved> operands) {
    if (!(operator instanceof SqlBinaryOperator)) {
      return operator.createCall(NOWHERE, list(operands).getList());
    }
    if (operands.size() == 1) {
      return node(operands.get(0));
    }
    // Halving keeps a long chain of AND or OR shallow.
    int half = operands.size() / 2;
    return operator.createCall(
        NOWHERE,
        call(operator, operands.subList(0, half)),
        call(operator, operands.subList(half, operands.size())));
  }

  private static SqlWindow window(Resolved.Over over) {
    Resolved.Frame frame = over.frame();
    return SqlWindow.create(
        null,
        null,
        list(over.partition()),
        new SqlNodeList(over.order().stream().map(CalciteSyntax::sorted).toList(), NOWHERE),
        SqlLiteral.createBoolean(frame != null && frame.rows(), NOWHERE),
        frame == null ? null : edge(frame.lower()),
        frame == null ? null : edge(frame.upper()),
        null,
        NOWHERE);
  }

  private static SqlNode sorted(Resolved.Sorted sorted) {
    SqlNode key =
        sorted.descending()
            ? SqlStdOperatorTable.DESC.createCall(NOWHERE, node(sorted.key()))
            : node(sorted.key());
    return (sorted.nullsFirst() ? SqlStdOperatorTable.NULLS_FIRST : SqlStdOperatorTable.NULLS_LAST)
        .createCall(NOWHERE, key);
  }

  private static SqlNode edge(Resolved.Edge edge) {
    Resolved offset = edge.offset();
    return switch (edge.direction()) {
      case CURRENT -> SqlWindow.createCurrentRow(NOWHERE);
      case PRECEDING ->
          offset == null
              ? SqlWindow.createUnboundedPreceding(NOWHERE)
              : SqlWindow.createPreceding(node(offset), NOWHERE);
      case FOLLOWING ->
          offset == null
              ? SqlWindow.createUnboundedFollowing(NOWHERE)
              : SqlWindow.createFollowing(node(offset), NOWHERE);
    };
  }
}
