package dev.tarn.sql.binding;

import dev.tarn.model.types.Field;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.model.types.TypedValue;
import dev.tarn.operations.executor.ExecutorSql;
import dev.tarn.operations.executor.Query;
import dev.tarn.operations.executor.Rows;
import dev.tarn.operations.scan.TableScanSql;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.sql.algebra.Algebra;
import dev.tarn.sql.algebra.CalciteTypes;
import dev.tarn.sql.algebra.Expand;
import dev.tarn.sql.algebra.Plan;
import dev.tarn.sql.algebra.Plans;
import dev.tarn.sql.algebra.Template;
import dev.tarn.sql.engine.Listing;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.sql.engine.TableFunction;
import dev.tarn.sql.syntax.Expression;
import dev.tarn.sql.syntax.Relation;
import dev.tarn.storage.table.Pin;
import dev.tarn.storage.table.Snapshot;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Turns one statement's syntax into Calcite's algebra. */
public final class Binding {
  /** A relation that is bound already, where syntax is expected. */
  record Prebound(Bound rows) implements Relation {}

  private final StatementContext context;
  private final Function<Plan, Query> planner;
  private final String authority;
  private final Calls calls;
  private final Blocks blocks = new Blocks();
  private final Map<Path, Snapshot> snapshots = new HashMap<>();
  private boolean needsMetadata;

  /** {@code planner} serves the values that binding itself needs, such as that of a LIMIT. */
  public Binding(StatementContext context, Function<Plan, Query> planner) {
    this.context = context;
    this.planner = planner;
    this.authority = context.operation().authority();
    this.calls = new Calls(context.callContext());
  }

  public Plan query(Relation query) {
    Bound rows = relation(query, root());
    Bound visible = blocks.project(rows, rows.visible());
    return new Plan(visible.plan(), Bound.fields(visible.columns()));
  }

  /** A value of one row of these columns, as the one field of a projection of them. */
  public Plan rowValue(Expression expression, StructType columns, List<String> qualifier) {
    Bound row = blocks.leaf(new Query("", columns), "Row").qualified(qualifier);
    Resolved value = new ExpressionBinder(this, Scope.of(row.columns(), root())).bind(expression);
    if (value.hasAggregate() || value.hasWindow()) {
      throw BindingError.INVALID_WHERE_CONDITION.with(
          "An aggregate or window function cannot stand in "
              + ExpressionNames.of(expression)
              + ".");
    }
    return new Plan(
        Algebra.project(row.plan(), List.of(blocks.expression(row, value))),
        StructType.of(new Field("value", value.type())));
  }

  public TypedValue evaluate(Expression expression) {
    return evaluate(expression, root());
  }

  public Snapshot snapshot(TableHandle table, Relation.@Nullable AsOf asOf) {
    return new TableBinder(this, root()).snapshot(table, asOf);
  }

  /** From now on, the table's name means this version. */
  public void read(Snapshot snapshot) {
    snapshots.put(snapshot.location(), snapshot);
  }

  Bound relation(Relation relation, Environment environment) {
    context.operation().cancellation().check();
    if (relation instanceof Relation.Select select) {
      return new SelectBinder(this, environment, select).bind(List.of());
    } else if (relation instanceof Relation.Table table) {
      return authorised(environment, () -> new TableBinder(this, environment).table(table));
    } else if (relation instanceof Relation.Renamed renamed) {
      return named(relation(renamed.input(), environment), renamed);
    } else if (relation instanceof Relation.Join join) {
      return new JoinBinder(this, environment).bind(join);
    } else if (relation instanceof Relation.Ordered ordered) {
      return ordered(ordered, environment);
    } else if (relation instanceof Relation.With with) {
      return new WithBinder(this).bind(with, environment);
    } else if (relation instanceof Relation.SetOperation operation) {
      return new SetBinder(this, environment).operation(operation);
    } else if (relation instanceof Relation.Values values) {
      return new SetBinder(this, environment).values(values);
    } else if (relation instanceof Relation.TableCall call) {
      return authorised(environment, () -> new TableBinder(this, environment).call(call.call()));
    } else if (relation instanceof Relation.Pivot pivot) {
      return new PivotBinder(this, environment).pivot(pivot);
    } else if (relation instanceof Relation.Unpivot unpivot) {
      return new PivotBinder(this, environment).unpivot(unpivot);
    } else if (relation instanceof TableFunction.Source source) {
      return leaf(source, "Rows", environment);
    } else if (relation instanceof Listing listing) {
      return authorised(environment, () -> listing(listing, environment));
    }
    return ((Prebound) relation).rows();
  }

  /** Looks names up with the privileges of the body's owner, or outside any body the caller's. */
  <T> T authorised(Environment environment, Supplier<T> lookUp) {
    return context.operation().runningAs(environment.owner().orElse(authority), lookUp);
  }

  /** A stored body takes no name from the session, or a caller could aim the owner's privileges. */
  StatementContext context(Environment environment) {
    return environment.seesTemporary() ? context : context.apartFromSession(environment.schema());
  }

  Bound leaf(TableFunction.Source source, String label, Environment environment) {
    Bound rows = blocks.leaf(source.query(), label).hidingLast(source.hiddenColumns());
    Guarding guarding = source.guarding();
    return guarding == null ? rows : new GuardBinder(this, environment).bind(rows, guarding);
  }

  private Bound listing(Listing listing, Environment environment) {
    try (Rows rows = listing.rows(context(environment))) {
      return blocks.leaf(ExecutorSql.values(rows.columns(), rows.remaining()), "Report");
    }
  }

  private Bound ordered(Relation.Ordered ordered, Environment environment) {
    Relation.Select select =
        ordered.input() instanceof Relation.Select block
            ? block
            : Relation.Select.of(List.of(Expression.star()), ordered.input(), null);
    Bound rows = new SelectBinder(this, environment, select).bind(ordered.order());
    RexNode limit = count(ordered.limit(), "LIMIT", environment);
    RexNode offset = count(ordered.offset(), "OFFSET", environment);
    if (limit == null && offset == null) {
      return rows;
    }
    if (ordered.order().isEmpty()) {
      return rows.withPlan(LogicalSort.create(rows.plan(), RelCollations.EMPTY, offset, limit));
    }
    // A projection above the sort only drops the keys that are not in the select list.
    boolean projected = !(rows.plan() instanceof LogicalSort);
    LogicalSort sort = (LogicalSort) (projected ? rows.plan().getInput(0) : rows.plan());
    RelNode limited = LogicalSort.create(sort.getInput(), sort.getCollation(), offset, limit);
    return rows.withPlan(projected ? Plans.withInput(rows.plan(), 0, limited) : limited);
  }

  private @Nullable RexNode count(
      @Nullable Expression expression, String clause, Environment environment) {
    if (expression == null) {
      return null;
    }
    TypedValue count = evaluate(expression, environment);
    if (!count.type().isIntegral()
        || !(count.value() instanceof Number number)
        || number.longValue() < 0) {
      throw BindingError.INVALID_LIMIT_LIKE_EXPRESSION.with(
          clause + " needs a whole number that is not negative, not " + count.value() + ".");
    }
    return blocks
        .cluster()
        .getRexBuilder()
        .makeBigintLiteral(BigDecimal.valueOf(number.longValue()));
  }

  TypedValue evaluate(Expression expression, Environment environment) {
    Resolved value = new ExpressionBinder(this, Scope.of(List.of(), environment)).bind(expression);
    TypedValue known = value.shape().constant();
    if (known != null) {
      return known;
    }
    Bound row = blocks.project(oneRow(), List.of(new Column("", value)));
    if (!Plans.standsAlone(row.plan())) {
      throw BindingError.NON_FOLDABLE_ARGUMENT.with(
          ExpressionNames.of(expression) + " must be a constant here.");
    }
    Query query = planner.apply(new Plan(row.plan(), Bound.fields(row.columns())));
    return new TypedValue(value.type(), context.operation().execution().fetch(query).get(0).get(0));
  }

  static Bound named(Bound rows, Relation.Renamed name) {
    return rows.renamed(name.columns()).qualified(List.of(name.name()));
  }

  /** The visible columns, by position, in these types. */
  Bound converted(Bound rows, StructType types, Expression.CastMode mode) {
    List<Column> columns = new ArrayList<>();
    rows.visible()
        .forEach(
            column ->
                columns.add(
                    column.withValue(
                        calls.cast(column.value(), types.field(columns.size()).type(), mode))));
    return blocks.project(rows, columns);
  }

  /**
   * Joins each row with those that {@code sources} make from it, whose columns {@code made} has.
   */
  Bound expand(Bound rows, List<Resolved> sources, Bound made) {
    List<RelDataType> fields =
        new ArrayList<>(RelOptUtil.getFieldTypeList(rows.plan().getRowType()));
    made.types().forEach(type -> fields.add(CalciteTypes.of(type)));
    return rows.beside(
        made, new Expand(rows.plan(), blocks.expressions(rows, sources), Algebra.row(fields)));
  }

  /** What a SELECT without FROM reads. */
  Bound oneRow() {
    return blocks
        .leaf(
            new Query("SELECT 0 AS c0", StructType.of(new Field("", Primitive.INT))),
            Template.ONE_ROW)
        .withColumns(List.of());
  }

  Snapshot latest(TableHandle handle) {
    return snapshots.computeIfAbsent(
        handle.location(),
        location -> {
          Pin pin = handle.table().pinLatest();
          context.operation().onClose(pin::close);
          return pin.snapshot();
        });
  }

  TypedValue parameter(int index) {
    if (index >= context.parameters().size()) {
      throw BindingError.UNBOUND_SQL_PARAMETER.with(
          "Parameter "
              + (index + 1)
              + " has no value; a stored definition cannot have parameters.");
    }
    return context.parameters().get(index);
  }

  /** Notes a name that is being resolved, since scans supply _metadata only if it is named. */
  void mention(List<String> name) {
    needsMetadata |= name.stream().anyMatch(TableScanSql.METADATA.name()::equalsIgnoreCase);
  }

  boolean needsMetadata() {
    return needsMetadata;
  }

  StatementContext context() {
    return context;
  }

  Calls calls() {
    return calls;
  }

  Blocks blocks() {
    return blocks;
  }

  Catalog catalog() {
    return new Catalog(context);
  }

  private Environment root() {
    return Environment.of(context.session().schema());
  }
}
