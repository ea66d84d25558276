package dev.tarn.operations.lifecycle;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.names.ObjectName;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.system.SystemTable;
import dev.tarn.policies.lifecycle.Effect;
import dev.tarn.policies.lifecycle.Rule;
import dev.tarn.policies.lifecycle.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code system.storage.lifecycle} and {@code system.storage.lifecycle_removals}. */
public final class LifecycleTables {
  /** A column, and its value for one thing. */
  private record Column<T>(String name, Primitive type, Function<T, @Nullable Object> value) {}

  private record Listed(ObjectName table, Removal removal, List<String> clones) {}

  private static final List<Column<LifecycleReport>> LIFECYCLE_COLUMNS =
      List.of(
          text("catalog_name", row -> row.name().parent().catalog()),
          text("schema_name", row -> row.name().parent().schema()),
          text("table_name", row -> row.name().name()),
          text("table_id", row -> row.table().id()),
          text("table_type", LifecycleReport::tableType),
          text("status", LifecycleReport::status),
          new Column<>("is_compliant", Primitive.BOOLEAN, row -> row.problems().isEmpty()),
          text("effective_policy", row -> row.leadingRule().map(Rule::clause).orElse(null)),
          text("policy_source", row -> row.source().map(Source::origin).orElse(null)),
          text("policy_name", row -> row.source().map(Source::policy).orElse(null)),
          time("expiry_cutoff", row -> row.cutoff().orElse(null)),
          text("delete_rules", row -> joined(row.lifecycle().rules(Effect.DELETE))),
          text("archive_rules", row -> joined(row.lifecycle().rules(Effect.ARCHIVE))),
          text("retain_rules", row -> joined(row.lifecycle().rules(Effect.RETAIN))),
          text("legal_holds", row -> joined(row.lifecycle().holds())),
          text("problems", row -> joined(row.problems())),
          text("conflicts", row -> joined(row.lifecycle().conflicts(row.at()))),
          time("grace_period_ends_at", LifecycleReport::graceEnds),
          figure("oldest_row_on_disk", Primitive.TIMESTAMP, LifecycleReport.Storage::oldestRow),
          figure("bytes_gone_by", Primitive.TIMESTAMP, LifecycleReport.Storage::bytesGoneBy),
          figure("rows_awaiting_removal", Primitive.LONG, LifecycleReport.Storage::pendingRows),
          text("clones_holding_rows", row -> clones(row.clones())),
          figure("hot_bytes", Primitive.LONG, storage -> storage.hot().bytes()),
          figure("hot_monthly_cost", Primitive.DOUBLE, storage -> storage.hot().monthlyCost()),
          figure("archive_bytes", Primitive.LONG, storage -> storage.archive().bytes()),
          figure(
              "archive_monthly_cost",
              Primitive.DOUBLE,
              storage -> storage.archive().monthlyCost()));

  private static final List<Column<Listed>> REMOVAL_COLUMNS =
      List.of(
          text("catalog_name", row -> row.table().parent().catalog()),
          text("schema_name", row -> row.table().parent().schema()),
          text("table_name", row -> row.table().name()),
          text("removal_id", row -> row.removal().id()),
          text("removal_type", row -> row.removal().type()),
          text("status", row -> row.removal().status()),
          text(
              "policy",
              row ->
                  Optional.ofNullable(row.removal().expiry())
                      .map(Removal.Expiry::policy)
                      .orElse(null)),
          time(
              "cutoff",
              row ->
                  Optional.ofNullable(row.removal().expiry())
                      .map(Removal.Expiry::cutoff)
                      .orElse(null)),
          new Column<>("row_count", Primitive.LONG, row -> row.removal().rows()),
          text("deleted_by", row -> row.removal().deleted().by()),
          time("deleted_at", row -> row.removal().deleted().at()),
          time("physically_removed_at", row -> row.removal().removedAt()),
          text("clones_holding_rows", row -> clones(row.clones())));

  public static final SystemTable LIFECYCLE =
      table("lifecycle", LIFECYCLE_COLUMNS, (reports, table) -> Stream.of(reports.of(table)));

  public static final SystemTable REMOVALS =
      table(
          "lifecycle_removals",
          REMOVAL_COLUMNS,
          (reports, table) ->
              reports.removals(table).stream()
                  .map(
                      removal ->
                          new Listed(reports.nameOf(table), removal, reports.clones(removal))));

  private LifecycleTables() {}

  private static <T> SystemTable table(
      String name,
      List<Column<T>> columns,
      BiFunction<LifecycleReports, Entry, Stream<T>> rowsOfTable) {
    return SystemTable.of(
        ObjectName.of(Access.SYSTEM_CATALOG, "storage", name),
        new StructType(
            columns.stream().map(column -> new Field(column.name(), column.type())).toList()),
        context -> {
          LifecycleReports reports = new LifecycleReports(context);
          return reports.tables().stream()
              .flatMap(table -> rowsOfTable.apply(reports, table))
              .map(row -> values(columns, row))
              .toList();
        });
  }

  private static <T> List<@Nullable Object> values(List<Column<T>> columns, T row) {
    List<@Nullable Object> values = new ArrayList<>();
    columns.forEach(column -> values.add(column.value().apply(row)));
    return values;
  }

  private static <T> Column<T> text(String name, Function<T, @Nullable Object> value) {
    return new Column<>(name, Primitive.STRING, row -> Objects.toString(value.apply(row), null));
  }

  private static <T> Column<T> time(String name, Function<T, @Nullable Object> value) {
    return new Column<>(name, Primitive.TIMESTAMP, value);
  }

  private static Column<LifecycleReport> figure(
      String name, Primitive type, Function<LifecycleReport.Storage, @Nullable Object> value) {
    return new Column<>(
        name, type, row -> row.storage() == null ? null : value.apply(row.storage()));
  }

  private static @Nullable String clones(List<String> names) {
    return joined(names.stream().map(name -> "clone " + name).toList());
  }

  private static @Nullable String joined(List<?> items) {
    return items.isEmpty()
        ? null
        : items.stream().map(Object::toString).collect(Collectors.joining("; "));
  }
}
