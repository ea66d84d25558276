package dev.tarn.server.console;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.operations.explorer.TableFiles;
import dev.tarn.policies.filemap.Axis;
import dev.tarn.policies.filemap.FileBox;
import dev.tarn.storage.actions.DataFile;
import dev.tarn.storage.table.Snapshot;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A table's files as boxes. The axes are absent if no column can be one. */
public record FileMapReply(
    long version,
    List<String> columns,
    List<String> keys,
    @Nullable AxisInfo x,
    @Nullable AxisInfo y,
    List<Box> boxes,
    long files,
    long bytes,
    long readFiles,
    long readBytes) {

  public record AxisInfo(String column, Axis.Scale scale, int ranks, List<String> labels) {
    static AxisInfo of(Axis axis) {
      return new AxisInfo(axis.column().toString(), axis.scale(), axis.ranks(), axis.labels());
    }
  }

  public record Span(double from, double to, @Nullable String min, @Nullable String max) {
    static Span of(Axis.Span span) {
      return new Span(
          span.from(),
          span.to(),
          Objects.toString(span.min(), null),
          Objects.toString(span.max(), null));
    }
  }

  public record Box(Span x, Span y, int files, long bytes, int readFiles) {
    static Box of(FileBox box) {
      return new Box(Span.of(box.x()), Span.of(box.y()), box.files(), box.bytes(), box.readFiles());
    }
  }

  static FileMapReply of(
      TableFiles table, Optional<TableFiles.Layout> layout, Predicate<DataFile> isRead) {
    Snapshot snapshot = table.snapshot();
    LongSummaryStatistics read =
        snapshot.files().stream().filter(isRead).mapToLong(DataFile::size).summaryStatistics();
    return new FileMapReply(
        snapshot.version(),
        table.columns().keySet().stream().map(ColumnPath::toString).toList(),
        table.keys().stream().map(ColumnPath::toString).toList(),
        layout.map(drawn -> AxisInfo.of(drawn.x())).orElse(null),
        layout.map(drawn -> AxisInfo.of(drawn.y())).orElse(null),
        layout.stream().flatMap(drawn -> drawn.boxes().stream()).map(Box::of).toList(),
        snapshot.files().size(),
        snapshot.sizeInBytes(),
        read.getCount(),
        read.getSum());
  }
}
