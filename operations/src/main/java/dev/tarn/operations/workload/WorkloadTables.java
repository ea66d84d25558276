package dev.tarn.operations.workload;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.Metastore;
import dev.tarn.model.metastore.Stamp;
import dev.tarn.model.names.ObjectName;
import dev.tarn.model.types.ArrayType;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.Securable;
import dev.tarn.operations.catalogs.Entries;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.maintenance.FigureAccess;
import dev.tarn.operations.maintenance.Scopes;
import dev.tarn.operations.principals.Principals;
import dev.tarn.operations.system.SystemTable;
import dev.tarn.operations.tables.TableLookup;
import dev.tarn.storage.schema.TableMetadata;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables of {@code system.storage} that tell how tables are read. */
public final class WorkloadTables {
  private static final DataType NAMES = new ArrayType(Primitive.STRING);

  private static final List<Field> TABLE =
      Stream.of("catalog_name", "schema_name", "table_id", "table_name")
          .map(name -> new Field(name, Primitive.STRING))
          .toList();

  public static final SystemTable SCANS =
      table(
          "table_scans",
          WorkloadTables::scans,
          new Field("scan_time", Primitive.TIMESTAMP),
          new Field("executed_by", Primitive.STRING),
          new Field("table_version", Primitive.LONG),
          new Field("filter_columns", NAMES),
          new Field("join_columns", NAMES),
          new Field("ranges", Primitive.STRING),
          new Field("read_files", Primitive.LONG),
          new Field("pruned_files", Primitive.LONG),
          new Field("read_bytes", Primitive.LONG),
          new Field("table_bytes", Primitive.LONG),
          new Field("statement_duration_ms", Primitive.LONG));

  public static final SystemTable FILTER_HISTORY =
      table(
          "table_filter_history",
          WorkloadTables::filters,
          new Field("day", Primitive.DATE),
          new Field("filter_columns", NAMES),
          new Field("scans", Primitive.LONG),
          new Field("share", Primitive.DOUBLE),
          new Field("read_bytes", Primitive.LONG),
          new Field("pruning_rate", Primitive.DOUBLE));

  private WorkloadTables() {}

  private interface Source {
    Stream<List<@Nullable Object>> rows(OperationContext context, UUID table, ColumnNames names);
  }

  private static SystemTable table(String name, Source source, Field... columns) {
    return SystemTable.of(
        ObjectName.of(Access.SYSTEM_CATALOG, "storage", name),
        new StructType(Stream.concat(TABLE.stream(), Stream.of(columns)).toList()),
        context -> rows(context, source));
  }

  private static List<List<@Nullable Object>> rows(OperationContext context, Source source) {
    Metastore store = context.lakehouse().metastore();
    FigureAccess access = new FigureAccess(context);
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (Entry table : Scopes.tables(store, Securable.metastore(context))) {
      ObjectName name = Entries.nameOf(store, table);
      Optional<TableMetadata> metadata =
          access.allows(table.id())
              ? TableLookup.metadataIfReadable(context, name, table)
              : Optional.empty();
      List<@Nullable Object> identity =
          List.of(
              name.parent().catalog(), name.parent().schema(), table.id().toString(), name.name());
      metadata.ifPresent(
          found ->
              source
                  .rows(context, table.id(), new ColumnNames(found))
                  .forEach(
                      row -> rows.add(Stream.concat(identity.stream(), row.stream()).toList())));
    }
    return rows;
  }

  /** A scan's constants may come from a view or a policy that its user cannot read. */
  private static Stream<List<@Nullable Object>> scans(
      OperationContext context, UUID table, ColumnNames names) {
    boolean administrator = Access.isAdministrator(context.user());
    Principals principals = Principals.of(context.lakehouse().metastore());
    return Workloads.since(context.lakehouse(), table, Instant.EPOCH).stream()
        .filter(
            scan ->
                administrator || principals.did(context.user(), new Stamp(scan.user(), scan.at())))
        .map(
            scan ->
                Arrays.asList(
                    scan.at().truncatedTo(ChronoUnit.MILLIS),
                    scan.user(),
                    scan.version(),
                    names.shown(scan.filterColumns()),
                    names.shown(scan.joinColumns()),
                    Optional.ofNullable(scan.filter())
                        .filter(filter -> administrator)
                        .map(filter -> filter.ranges().text(names))
                        .orElse(null),
                    scan.readFiles(),
                    scan.prunedFiles(),
                    scan.readBytes(),
                    scan.tableBytes(),
                    scan.durationMillis()));
  }

  private static Stream<List<@Nullable Object>> filters(
      OperationContext context, UUID table, ColumnNames names) {
    return FilterHistory.of(context.lakehouse(), table).stream()
        .flatMap(
            day ->
                day.shapes().stream()
                    .map(
                        shape ->
                            Arrays.<@Nullable Object>asList(
                                day.date(),
                                names.shown(shape.columns()),
                                shape.scans(),
                                (double) shape.scans() / day.scans(),
                                shape.readBytes(),
                                shape.tableBytes() == 0
                                    ? null
                                    : 1 - (double) shape.readBytes() / shape.tableBytes())));
  }
}
