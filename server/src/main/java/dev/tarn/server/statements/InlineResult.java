package dev.tarn.server.statements;

import com.google.common.base.Utf8;
import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.executor.Rows;
import dev.tarn.server.statements.StatementReply.Chunk;
import dev.tarn.server.statements.StatementReply.Extent;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A whole result as chunks of JSON. It stays in memory, so that no file outlives an erasure. */
final class InlineResult {
  static final long MAX_BYTES = 25L << 20;
  private static final int CHUNK_CHARACTERS = 1 << 20;

  /** Where the sender wants the result cut short. */
  record Limits(long rows, long bytes) {}

  private final StructType columns;
  private final List<Extent> extents = new ArrayList<>();
  private final List<String> chunks = new ArrayList<>();
  private long rowCount;
  private long bytes;
  private boolean truncated;

  private InlineResult(StructType columns) {
    this.columns = columns;
  }

  static InlineResult read(Rows rows, Limits limits) {
    InlineResult result = new InlineResult(rows.columns());
    result.fill(rows, limits);
    return result;
  }

  private void fill(Rows rows, Limits limits) {
    StringJoiner chunk = newChunk();
    long offset = 0;
    for (List<@Nullable Object> row = rows.next(); row != null; row = rows.next()) {
      String json = CellText.row(columns, row);
      long grown = bytes + Utf8.encodedLength(json) + 1;
      if (rowCount == limits.rows() || grown > limits.bytes()) {
        truncated = true;
        break;
      }
      if (grown > MAX_BYTES) {
        throw GeneralError.LIMIT_EXCEEDED.with(
            "The result is over 25 MiB. Set row_limit or byte_limit, or read it through JDBC.");
      }
      if (chunk.length() >= CHUNK_CHARACTERS) {
        add(chunk, offset);
        chunk = newChunk();
        offset = rowCount;
      }
      chunk.add(json);
      bytes = grown;
      rowCount++;
    }
    add(chunk, offset);
  }

  private static StringJoiner newChunk() {
    return new StringJoiner(",", "[", "]");
  }

  private void add(StringJoiner chunk, long offset) {
    extents.add(new Extent(chunks.size(), offset, rowCount - offset));
    chunks.add(chunk.toString());
  }

  long bytes() {
    return bytes;
  }

  StatementReply.Manifest manifest() {
    return new StatementReply.Manifest(
        "JSON_ARRAY",
        StatementReply.Schema.of(columns),
        chunks.size(),
        List.copyOf(extents),
        rowCount,
        truncated);
  }

  Chunk chunk(UUID statement, int index) {
    if (index >= chunks.size()) {
      throw StatementError.CHUNK_NOT_FOUND.with(
          "The result's last chunk is %d, so it has no chunk %d."
              .formatted(chunks.size() - 1, index));
    }
    Integer next = index + 1 < chunks.size() ? index + 1 : null;
    return new Chunk(
        extents.get(index),
        chunks.get(index),
        next,
        next == null ? null : StatementsResource.PATH + "/" + statement + "/result/chunks/" + next);
  }
}
