package dev.tarn.server.load;

import com.fasterxml.jackson.annotation.JsonRawValue;
import dev.tarn.server.statements.CellText;
import dev.tarn.sql.load.Upload;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The first rows that a load would read.
 *
 * @param rows a JSON array, with cells as in a statement's result
 */
public record PreviewReply(
    boolean tableExists, List<PreviewReply.Heading> columns, @JsonRawValue String rows) {
  public record Heading(String name, String typeText) {}

  static PreviewReply of(Upload.Preview preview) {
    return new PreviewReply(
        preview.tableExists(),
        preview.columns().fields().stream()
            .map(field -> new Heading(field.name(), field.type().toString()))
            .toList(),
        preview.rows().stream()
            .map(row -> CellText.row(preview.columns(), row))
            .collect(Collectors.joining(",", "[", "]")));
  }
}
