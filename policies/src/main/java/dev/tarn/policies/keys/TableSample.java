package dev.tarn.policies.keys;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.policies.layout.LayoutFile;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Rows drawn evenly from a table, with the columns that queries filter on.
 *
 * @param files those that the rows were drawn from
 */
public record TableSample(List<ColumnPath> columns, List<Row> rows, List<LayoutFile> files) {
  /** {@code file} is the {@link LayoutFile#id} of the file that holds the row. */
  public record Row(String file, List<@Nullable Object> values) {}

  /** The part that was drawn from these files. */
  TableSample within(List<LayoutFile> some) {
    Set<String> ids = some.stream().map(LayoutFile::id).collect(Collectors.toSet());
    return new TableSample(
        columns, rows.stream().filter(row -> ids.contains(row.file())).toList(), some);
  }
}
