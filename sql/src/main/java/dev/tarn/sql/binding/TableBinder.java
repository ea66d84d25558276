package dev.tarn.sql.binding;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.Namespace;
import dev.tarn.model.metastore.ViewDefinition;
import dev.tarn.model.names.Names;
import dev.tarn.model.names.ObjectName;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.TypedValue;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.system.SystemTable;
import dev.tarn.operations.system.SystemTables;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.operations.tables.TableLookup;
import dev.tarn.sql.algebra.Scan;
import dev.tarn.sql.engine.Grammar;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.sql.engine.TableFunction;
import dev.tarn.sql.functions.Coercion;
import dev.tarn.sql.parser.QueryParser;
import dev.tarn.sql.pruning.SystemRows;
import dev.tarn.sql.syntax.Expression;
import dev.tarn.sql.syntax.Relation;
import dev.tarn.storage.table.Snapshot;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Binds what a name or a call in FROM stands for. */
record TableBinder(Binding binding, Environment environment) {

  Bound table(Relation.Table table) {
    List<String> name = table.name();
    OperationContext operation = binding.context().operation();
    Supplier<Bound> common =
        name.size() == 1 ? environment.tables().get(Names.fold(name.get(0))) : null;
    if (common != null) {
      return timeless(table, common.get());
    }
    Optional<Catalog.Found<ViewDefinition>> temporary =
        binding.catalog().temporaryView(name, environment);
    if (temporary.isPresent()) {
      return timeless(table, view(temporary.get()).qualified(name));
    }
    Optional<String> path = TableLookup.pathIn(name);
    if (path.isPresent()) {
      return scan(TableLookup.byPath(operation, path.get(), Privilege.SELECT), table)
          .qualified(name);
    }
    ObjectName full = StatementContext.objectName(name, environment.schema());
    List<String> qualifier = List.of(full.parent().catalog(), full.parent().schema(), full.name());
    Entry entry = Access.object(operation, Privilege.SELECT, Namespace.RELATION, full);
    if (!(entry.definition() instanceof ViewDefinition view)) {
      return scan(TableLookup.open(operation, full, entry, Privilege.SELECT), table)
          .qualified(qualifier);
    }

    operation.trail().readView(full, entry, through());
    Bound rows =
        SystemTables.find(full)
            .map(this::systemTable)
            .orElseGet(
                () ->
                    view(
                        new Catalog.Found<>(
                            view, new Environment.Stored(full.toString(), false, entry.owner()))));
    return timeless(table, rows.qualified(qualifier));
  }

  Bound call(Expression.Call call) {
    ExpressionBinder binder = new ExpressionBinder(binding, Scope.of(List.of(), environment));
    if (GeneratorBinder.isGenerator(call)) {
      return new GeneratorBinder(binder, call, 0)
          .expand(binding.oneRow(), UnaryOperator.identity());
    }
    Optional<TableFunction> function = Grammar.tableFunction(call.function());
    if (function.isEmpty()) {
      return new SqlFunctionBinder(binder).table(call);
    }
    List<TypedValue> positional = new ArrayList<>();
    Map<String, TypedValue> named = new LinkedHashMap<>();
    for (Expression argument : call.arguments()) {
      if (!(argument instanceof Expression.Alias alias)) {
        positional.add(binding.evaluate(argument, environment));
      } else if (named.put(
              Names.fold(alias.names().get(0)), binding.evaluate(alias.operand(), environment))
          != null) {
        throw BindingError.WRONG_NUM_ARGS.with(
            call.function() + " is given " + Names.quote(alias.names().get(0)) + " twice.");
      }
    }
    TableFunction.Source source =
        function
            .get()
            .open(new TableFunction.Arguments(positional, named), binding.context(environment));
    return binding.leaf(source, call.function(), environment);
  }

  private Bound systemTable(SystemTable table) {
    return Bound.of(
        SystemRows.of(binding.blocks().cluster(), binding.context().operation(), table),
        table.columns());
  }

  private static Bound timeless(Relation.Table table, Bound rows) {
    if (table.asOf() != null) {
      throw BindingError.INVALID_TIME_TRAVEL_SPEC.with(
          Names.quote(table.name())
              + table.position().suffix()
              + " is not a table, so it has no versions.");
    }
    return rows;
  }

  /** The innermost view or function of the catalog whose text is being bound. */
  private @Nullable String through() {
    return environment.inside().stream()
        .filter(stored -> !stored.temporary())
        .map(Environment.Stored::name)
        .reduce((outer, inner) -> inner)
        .orElse(null);
  }

  private Bound scan(TableHandle handle, Relation.Table table) {
    binding.context().operation().trail().read(handle, through());
    Scan scan =
        new Scan(
            binding.blocks().cluster(),
            new Scan.Table(handle, snapshot(handle, table.asOf()), binding::needsMetadata));
    Bound rows = Bound.of(scan, scan.columns()).hidingLast(1);
    Guarding guarding =
        Guarding.of(binding.context().operation(), handle, scan.snapshot().schema());
    // A file's path may hold a masked partition value, so _metadata stays behind.
    return guarding == null
        ? rows
        : new GuardBinder(binding, environment).bind(rows.withColumns(rows.visible()), guarding);
  }

  Snapshot snapshot(TableHandle handle, Relation.@Nullable AsOf asOf) {
    if (asOf == null) {
      return binding.latest(handle);
    }
    DataType type = asOf.byVersion() ? Primitive.LONG : Primitive.TIMESTAMP;
    TypedValue point = binding.evaluate(asOf.point(), environment);
    boolean fits =
        point.type() == Primitive.STRING
            || (asOf.byVersion() ? point.type().isIntegral() : point.type().isDatetime());
    if (!fits || point.value() == null) {
      throw BindingError.INVALID_TIME_TRAVEL_SPEC.with(
          asOf.byVersion()
              ? "VERSION AS OF needs a whole number."
              : "TIMESTAMP AS OF needs a date or a timestamp.");
    }
    Object value =
        Objects.requireNonNull(
            binding
                .evaluate(
                    new Expression.Cast(Expression.literal(point), type, Expression.CastMode.CAST),
                    environment)
                .value());
    Snapshot snapshot =
        value instanceof Instant time
            ? handle.table().atTime(time)
            : handle.table().atVersion((Long) value);
    binding.context().operation().onClose(handle.table().pin(snapshot)::close);
    binding.context().operation().reads().usedHistory(snapshot.location(), snapshot.timestamp());
    return snapshot;
  }

  /** A view keeps the columns that it was made with, whatever its tables gain later. */
  private Bound view(Catalog.Found<ViewDefinition> found) {
    ViewDefinition view = found.definition();
    Bound rows =
        binding.relation(
            QueryParser.query(Grammar.tokens(view.text())),
            environment.entering(found.stored(), view.madeIn()));
    List<Column> columns = new ArrayList<>();
    for (Field field : view.columns().fields()) {
      Optional<Column> source =
          view.renamesColumns()
              ? rows.visible().stream().skip(columns.size()).findFirst()
              : rows.visible().stream()
                  .filter(column -> column.name().equalsIgnoreCase(field.name()))
                  .findFirst();
      Column column =
          source.orElseThrow(
              () ->
                  BindingError.INCOMPATIBLE_VIEW_SCHEMA_CHANGE.with(
                      "The query of view %s no longer gives the column %s; create the view again."
                          .formatted(found.stored().name(), Names.quote(field.name()))));
      // A column that has been widened keeps its new type, so that no value is cut.
      DataType type =
          Coercion.common(column.type(), field.type())
              .filter(field.type()::equals)
              .orElse(column.type());
      columns.add(new Column(field.name(), binding.calls().cast(column.value(), type)));
    }
    Bound shown = binding.blocks().project(rows, columns);
    return found.stored().temporary()
        ? shown
        : ViewBarrier.around(shown, found.stored().name(), binding.context().operation());
  }
}
