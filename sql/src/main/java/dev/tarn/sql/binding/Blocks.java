package dev.tarn.sql.binding;

import dev.tarn.model.names.Names;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Field;
import dev.tarn.operations.executor.Query;
import dev.tarn.sql.algebra.Algebra;
import dev.tarn.sql.algebra.CalciteTypes;
import dev.tarn.sql.algebra.Plans;
import dev.tarn.sql.algebra.Template;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.runtime.Resources;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorException;
import org.apache.calcite.sql.validate.SqlValidatorImpl;
import org.apache.calcite.sql2rel.SqlToRelConverter;
import org.apache.calcite.sql2rel.StandardConvertletTable;
import org.jspecify.annotations.Nullable;

/**
 * Has Calcite validate one SELECT block at a time and turn it into algebra: grouping, aggregates,
 * HAVING and windows. A block's input is already a plan, and its subqueries are already calls.
 */
final class Blocks {
  // Calcite's simplifier follows the SQL standard, not Spark, and merged projections repeat work.
  private static final SqlToRelConverter.Config CONVERSION =
      SqlToRelConverter.config()
          .withExpand(false)
          .withRelBuilderConfigTransform(
              config ->
                  config
                      .withSimplify(false)
                      .withBloat(-1)
                      .withAggregateUnique(true)
                      .withPruneInputOfAggregate(false));

  /** GROUP BY and HAVING. No keys at all is one empty set. */
  record Grouping(List<List<Resolved>> sets, @Nullable Resolved having) {}

  private final RelOptCluster cluster =
      RelOptCluster.create(
          new HepPlanner(HepProgram.builder().build()), new RexBuilder(CalciteTypes.FACTORY));
  private final CalciteSchema tables = CalciteSchema.createRootSchema(false, false);
  private final CalciteCatalogReader catalog =
      new CalciteCatalogReader(
          tables, List.of(), CalciteTypes.FACTORY, CalciteConnectionConfig.DEFAULT);
  private int blocks;

  RelOptCluster cluster() {
    return cluster;
  }

  /** The rows of a query that is already written. */
  Bound leaf(Query query, String label) {
    List<DataType> types = query.columns().fields().stream().map(Field::type).toList();
    return Bound.of(
        Template.leaf(cluster, CalciteTypes.row(types), label, query.sql()), query.columns());
  }

  Bound project(Bound input, List<Column> columns) {
    return select(input, columns, null);
  }

  Bound select(Bound input, List<Column> columns, @Nullable Grouping grouping) {
    List<Resolved> values = columns.stream().map(Column::value).toList();
    RelNode plan;
    if (grouping == null && values.stream().allMatch(Resolved.Input.class::isInstance)) {
      List<RexNode> fields = expressions(input, values);
      plan =
          RexUtil.isIdentity(fields, input.plan().getRowType())
              ? input.plan()
              : Algebra.project(input.plan(), fields);
    } else {
      plan =
          Plans.rewrite(
              convert(input, values, grouping),
              node -> node instanceof TableScan ? input.plan() : node);
    }
    return Bound.of(plan, Bound.fields(columns));
  }

  Bound filter(Bound input, Resolved condition) {
    return input.withPlan(LogicalFilter.create(input.plan(), expression(input, condition)));
  }

  RexNode expression(Bound input, Resolved value) {
    return expressions(input, List.of(value)).get(0);
  }

  /** Values that are computed from one row each. */
  List<RexNode> expressions(Bound input, List<Resolved> values) {
    if (values.stream().allMatch(Resolved.Input.class::isInstance)) {
      return values.stream()
          .<RexNode>map(
              value -> RexInputRef.of(((Resolved.Input) value).index(), input.plan().getRowType()))
          .toList();
    }
    return ((Project) convert(input, values, null)).getProjects();
  }

  private RelNode convert(Bound input, List<Resolved> values, @Nullable Grouping grouping) {
    String name = "t" + blocks++;
    tables.add(name, new InputTable(input.plan().getRowType()));
    Resolved having = grouping == null ? null : grouping.having();
    SqlSelect select =
        new SqlSelect(
            CalciteSyntax.NOWHERE,
            null,
            CalciteSyntax.list(values),
            new SqlIdentifier(name, CalciteSyntax.NOWHERE),
            null,
            grouping == null ? null : CalciteSyntax.groupBy(grouping.sets()),
            having == null ? null : CalciteSyntax.node(having),
            null,
            null,
            null,
            null,
            null,
            null);
    SqlValidator validator = new Validator(catalog, input);
    try {
      return new SqlToRelConverter(
              null, validator, catalog, cluster, StandardConvertletTable.INSTANCE, CONVERSION)
          .convertQuery(select, true, true)
          .project();
    } catch (CalciteContextException e) {
      throw BindingError.INVALID_SQL_SYNTAX.with(
          Objects.requireNonNull(e.getCause()).getMessage() + ".", e);
    }
  }

  private static final class InputTable extends AbstractTable {
    private final RelDataType fields;

    InputTable(RelDataType fields) {
      this.fields = fields;
    }

    @Override
    public RelDataType getRowType(RelDataTypeFactory factory) {
      return Algebra.row(RelOptUtil.getFieldTypeList(fields));
    }
  }

  /** Reports a column that is not grouped by the name that the user knows. */
  private static final class Validator extends SqlValidatorImpl {
    private final Bound input;

    Validator(CalciteCatalogReader catalog, Bound input) {
      super(
          SqlStdOperatorTable.instance(),
          catalog,
          CalciteTypes.FACTORY,
          Config.DEFAULT
              .withTypeCoercionEnabled(false)
              .withCallRewrite(false)
              .withIdentifierExpansion(true));
      this.input = input;
    }

    @Override
    public CalciteContextException newValidationError(
        SqlNode node, Resources.ExInst<SqlValidatorException> error) {
      if (node instanceof SqlIdentifier field) {
        int index = Integer.parseInt(field.names.get(field.names.size() - 1).substring(1));
        String name =
            input.columns().stream()
                .filter(
                    column ->
                        column.value() instanceof Resolved.Input source && source.index() == index)
                .map(column -> " " + Names.quote(column.name()))
                .findFirst()
                .orElse("");
        throw BindingError.MISSING_AGGREGATION.with(
            "The column"
                + name
                + " is neither in GROUP BY nor inside an aggregate such as any_value.");
      }
      return super.newValidationError(node, error);
    }
  }
}
