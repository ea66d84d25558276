package dev.tarn.operations.explorer;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.names.Names;
import dev.tarn.model.names.ObjectName;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Field;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.guards.Guards;
import dev.tarn.operations.layout.TableLayout;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.operations.tables.TableLookup;
import dev.tarn.policies.filemap.Axis;
import dev.tarn.policies.filemap.FileBox;
import dev.tarn.policies.filemap.SizePoint;
import dev.tarn.policies.layout.TargetFileSize;
import dev.tarn.storage.actions.DataFile;
import dev.tarn.storage.statistics.FileStatistics;
import dev.tarn.storage.table.Snapshot;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files of a table's newest version, for a caller who may know what they hold. */
public final class TableFiles {
  /** Files as boxes over two columns. */
  public record Layout(Axis x, Axis y, List<FileBox> boxes) {}

  /** Files by time and size. A file below half the target is small. */
  public record Sizes(
      long targetBytes, long files, long bytes, long smallFiles, List<SizePoint> points) {}

  private final Snapshot snapshot;

  private TableFiles(Snapshot snapshot) {
    this.snapshot = snapshot;
  }

  /** Statistics are values of rows, so they need SELECT, and no row filter or mask. */
  public static TableFiles open(OperationContext context, ObjectName name) {
    TableHandle table = TableLookup.byName(context, name, Privilege.SELECT);
    Guards.requireUnrestricted(context, table, "A view of a table's files");
    context.trail().read(table, null);
    return new TableFiles(table.table().latest());
  }

  public Snapshot snapshot() {
    return snapshot;
  }

  /** The clustering keys, or the partition columns. */
  public List<ColumnPath> keys() {
    return Stream.concat(
            TableLayout.keys(snapshot).stream(),
            snapshot.metadata().partitionColumns().stream().map(ColumnPath::of))
        .toList();
  }

  /** What can be an axis, keys first. */
  public Map<ColumnPath, DataType> columns() {
    Map<ColumnPath, Field> fields = snapshot.metadata().fieldsByPath();
    Map<ColumnPath, DataType> columns = new LinkedHashMap<>();
    for (ColumnPath path : Stream.concat(keys().stream(), fields.keySet().stream()).toList()) {
      Field field = fields.get(path);
      if (field != null && Axis.canShow(field.type())) {
        columns.put(path, field.type());
      }
    }
    return columns;
  }

  /**
   * Empty if no column can be an axis. An axis that is not named gets the first other column.
   *
   * @param isRead whether a filter would read the file
   */
  public Optional<Layout> layout(
      @Nullable String x, @Nullable String y, Predicate<DataFile> isRead) {
    if (columns().isEmpty()) {
      return Optional.empty();
    }
    List<DataFile> files = List.copyOf(snapshot.files());
    List<FileStatistics> statistics = files.stream().map(snapshot::statistics).toList();
    Axis across = axis(column(x, y), statistics);
    Axis up = axis(column(y, across.column().toString()), statistics);
    List<FileBox> boxes = new ArrayList<>(files.size());
    for (int i = 0; i < files.size(); i++) {
      DataFile file = files.get(i);
      boxes.add(
          new FileBox(
              across.spans().get(i), up.spans().get(i), 1, file.size(), isRead.test(file) ? 1 : 0));
    }
    return Optional.of(new Layout(across, up, FileBox.merged(boxes)));
  }

  public Sizes sizes() {
    long target = TargetFileSize.of(snapshot.properties(), snapshot.sizeInBytes());
    List<SizePoint> points =
        snapshot.files().stream()
            .map(
                file ->
                    new SizePoint(
                        file.modificationTime(), file.size(), 1, file.size() * 2 < target))
            .toList();
    long small = points.stream().filter(SizePoint::small).count();
    return new Sizes(
        target, points.size(), snapshot.sizeInBytes(), small, SizePoint.merged(points));
  }

  private Map.Entry<ColumnPath, DataType> column(
      @Nullable String name, @Nullable String otherAxis) {
    List<Map.Entry<ColumnPath, DataType>> columns = List.copyOf(columns().entrySet());
    if (name == null) {
      return columns.stream()
          .filter(column -> !column.getKey().toString().equalsIgnoreCase(otherAxis))
          .findFirst()
          .orElse(columns.get(0));
    }
    return columns.stream()
        .filter(column -> column.getKey().toString().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(
            () ->
                GeneralError.UNRESOLVED_COLUMN.with(
                    "The table has no column %s that can be an axis.%s"
                        .formatted(
                            Names.quote(name),
                            Names.suggestion(
                                name,
                                columns.stream()
                                    .map(column -> column.getKey().toString())
                                    .toList()))));
  }

  private static Axis axis(Map.Entry<ColumnPath, DataType> column, List<FileStatistics> files) {
    return Axis.of(
        column.getKey(),
        column.getValue(),
        files.stream().map(file -> file.range(column.getKey())).toList());
  }
}
