package dev.tarn.policies.filemap;

import java.util.List;

/**
 * Where files lie over two columns: one file, or several that would be drawn alike.
 *
 * @param readFiles how many of them a filter would read
 */
public record FileBox(Axis.Span x, Axis.Span y, int files, long bytes, int readFiles) {
  /** As many as a browser draws at once, and more than an eye tells apart. */
  public static final int MAX_BOXES = 1_000;

  /** At most {@link #MAX_BOXES} boxes, each enclosing those that it stands for. */
  public static List<FileBox> merged(List<FileBox> boxes) {
    List<double[]> corners =
        List.of(
            boxes.stream().mapToDouble(box -> box.x.from()).toArray(),
            boxes.stream().mapToDouble(box -> box.x.to()).toArray(),
            boxes.stream().mapToDouble(box -> box.y.from()).toArray(),
            boxes.stream().mapToDouble(box -> box.y.to()).toArray());
    return Grouping.of(corners, MAX_BOXES).stream()
        .map(group -> group.stream().map(boxes::get).reduce(FileBox::union).orElseThrow())
        .toList();
  }

  private FileBox union(FileBox other) {
    return new FileBox(
        x.union(other.x),
        y.union(other.y),
        files + other.files,
        bytes + other.bytes,
        readFiles + other.readFiles);
  }
}
