package dev.tarn.operations.statistics;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.operations.context.Lakehouse;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.operations.workload.ColumnNames;
import dev.tarn.operations.workload.TableScan;
import dev.tarn.operations.workload.Workloads;
import dev.tarn.storage.schema.TableMetadata;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** How many of a table's recent scans filtered and joined on each column. */
record ColumnUse(
    Map<ColumnPath, Integer> filters, Map<ColumnPath, Integer> joins, int scans, long readBytes) {
  private static final int LOOKED_AT = 1_000;

  static ColumnUse of(Lakehouse lakehouse, TableHandle table, TableMetadata metadata) {
    List<TableScan> scans =
        table.entry() == null ? List.of() : Workloads.newest(lakehouse, table.id(), LOOKED_AT);
    ColumnNames names = new ColumnNames(metadata);
    return new ColumnUse(
        counted(scans, TableScan::filterColumns, names),
        counted(scans, TableScan::joinColumns, names),
        scans.size(),
        scans.stream().mapToLong(TableScan::readBytes).sum());
  }

  private static Map<ColumnPath, Integer> counted(
      List<TableScan> scans, Function<TableScan, List<String>> columns, ColumnNames names) {
    Map<ColumnPath, Integer> counts = new LinkedHashMap<>();
    scans.stream()
        .flatMap(scan -> names.logical(columns.apply(scan)).stream())
        .filter(column -> !names.type(column).isNested())
        .forEach(column -> counts.merge(column, 1, Integer::sum));
    return counts;
  }

  List<ColumnPath> filtered(int atLeast) {
    return filters.entrySet().stream()
        .filter(use -> use.getValue() >= atLeast)
        .map(Map.Entry::getKey)
        .toList();
  }

  List<ColumnPath> columns() {
    return Stream.concat(joins.keySet().stream(), filters.keySet().stream()).distinct().toList();
  }
}
