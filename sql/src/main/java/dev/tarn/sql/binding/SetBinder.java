package dev.tarn.sql.binding;

import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.executor.ExecutorSql;
import dev.tarn.operations.executor.Query;
import dev.tarn.sql.algebra.Template;
import dev.tarn.sql.functions.Coercion;
import dev.tarn.sql.functions.Expr;
import dev.tarn.sql.syntax.Expression;
import dev.tarn.sql.syntax.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalIntersect;
import org.apache.calcite.rel.logical.LogicalMinus;
import org.apache.calcite.rel.logical.LogicalUnion;

/** Binds what stacks rows, and so needs common column types: set operations and VALUES. */
record SetBinder(Binding binding, Environment environment) {
  Bound operation(Relation.SetOperation operation) {
    List<Bound> inputs =
        operation.inputs().stream().map(input -> binding.relation(input, environment)).toList();
    StructType columns =
        common(
            inputs.stream()
                .map(input -> input.visible().stream().map(Column::type).toList())
                .toList(),
            operation.kind().name());
    List<RelNode> plans =
        inputs.stream()
            .map(input -> binding.converted(input, columns, Expression.CastMode.CAST).plan())
            .toList();
    RelNode plan =
        switch (operation.kind()) {
          case UNION -> LogicalUnion.create(plans, operation.all());
          case INTERSECT -> LogicalIntersect.create(plans, operation.all());
          case EXCEPT -> LogicalMinus.create(plans, operation.all());
        };
    return Bound.of(plan, columns)
        .renamed(inputs.get(0).visible().stream().map(Column::name).toList());
  }

  Bound values(Relation.Values values) {
    ExpressionBinder binder = new ExpressionBinder(binding, Scope.of(List.of(), environment));
    List<List<Resolved>> rows =
        values.rows().stream()
            .map(
                row ->
                    row.stream()
                        .map(
                            cell ->
                                binder.bind(
                                    cell instanceof Expression.Alias alias
                                        ? alias.operand()
                                        : cell))
                        .toList())
            .toList();
    StructType columns =
        common(
            rows.stream().map(row -> row.stream().map(Resolved::type).toList()).toList(), "VALUES");
    List<List<Expr>> run = new ArrayList<>();
    List<RelNode> parts = new ArrayList<>();
    for (List<Resolved> row : rows) {
      List<Resolved> cells = new ArrayList<>();
      row.forEach(
          cell -> cells.add(binding.calls().cast(cell, columns.field(cells.size()).type())));
      if (cells.stream().allMatch(cell -> cell.constant() != null)) {
        run.add(cells.stream().map(Resolved::shape).toList());
      } else if (cells.stream().anyMatch(cell -> cell.hasAggregate() || cell.hasWindow())) {
        throw BindingError.INVALID_INLINE_TABLE.with(
            "VALUES cannot use aggregate or window functions.");
      } else {
        parts.addAll(constantRows(run, columns));
        run.clear();
        parts.add(
            binding
                .blocks()
                .project(
                    binding.oneRow(), cells.stream().map(cell -> new Column("", cell)).toList())
                .plan());
      }
    }
    parts.addAll(constantRows(run, columns));
    Bound table =
        Bound.of(parts.size() == 1 ? parts.get(0) : LogicalUnion.create(parts, true), columns);
    List<Expression> first = values.rows().get(0);
    return table.renamed(
        IntStream.range(0, first.size())
            .mapToObj(
                i ->
                    first.get(i) instanceof Expression.Alias alias
                        ? alias.names().get(0)
                        : columns.field(i).name())
            .toList());
  }

  private List<RelNode> constantRows(List<List<Expr>> rows, StructType columns) {
    if (rows.isEmpty()) {
      return List.of();
    }
    Query query;
    if (rows.stream().flatMap(List::stream).allMatch(cell -> cell.constant() != null)) {
      query =
          ExecutorSql.values(
              columns,
              rows.stream()
                  .map(
                      row ->
                          row.stream()
                              .map(cell -> Objects.requireNonNull(cell.constant()).value())
                              .toList())
                  .toList());
    } else {
      String tuples =
          rows.stream()
              .map(row -> row.stream().map(Expr::sql).collect(Collectors.joining(", ", "(", ")")))
              .collect(Collectors.joining(", "));
      query =
          new Query(
              "SELECT * FROM (VALUES "
                  + tuples
                  + ") v("
                  + ExecutorSql.columns(columns.size())
                  + ")",
              columns);
    }
    return List.of(binding.blocks().leaf(query, Template.VALUES).plan());
  }

  /** Columns col1, col2, … of the narrowest types that hold every part's. */
  static StructType common(List<List<DataType>> parts, String what) {
    List<DataType> types = new ArrayList<>(parts.get(0));
    boolean inline = what.equals("VALUES");
    for (int part = 1; part < parts.size(); part++) {
      List<DataType> other = parts.get(part);
      String place = (inline ? "row " : "input ") + (part + 1) + " of " + what;
      if (other.size() != types.size()) {
        throw (inline ? BindingError.INVALID_INLINE_TABLE : BindingError.NUM_COLUMNS_MISMATCH)
            .with(
                "There are %d columns in %s, but %d before it."
                    .formatted(other.size(), place, types.size()));
      }
      for (int i = 0; i < types.size(); i++) {
        Optional<DataType> both = Coercion.common(types.get(i), other.get(i));
        if (both.isEmpty()) {
          throw (inline ? BindingError.INVALID_INLINE_TABLE : BindingError.INCOMPATIBLE_COLUMN_TYPE)
              .with(
                  "Column %d is %s in %s, but %s before it."
                      .formatted(i + 1, other.get(i), place, types.get(i)));
        }
        types.set(i, both.get());
      }
    }
    return new StructType(
        IntStream.range(0, types.size())
            .mapToObj(i -> new Field("col" + (i + 1), types.get(i)))
            .toList());
  }
}
