package dev.tarn.server.statements;

import com.fasterxml.jackson.annotation.JsonRawValue;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.tarn.model.errors.ErrorClass;
import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.errors.TarnException;
import dev.tarn.model.metastore.QueryRecord;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.DecimalType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.StructType;
import dev.tarn.server.http.ErrorReply;
import dev.tarn.server.http.TypeNames;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A statement's state, and the start of its result if it has one. */
public record StatementReply(
    UUID statementId,
    Status status,
    @Nullable Manifest manifest,
    @Nullable Chunk result,
    @Nullable Metrics metrics,
    @Nullable List<String> warnings) {

  public enum State {
    PENDING,
    RUNNING,
    SUCCEEDED,
    FAILED,
    CANCELED,
    /** It succeeded, and its result is no longer kept. */
    CLOSED
  }

  public record Status(State state, @Nullable Failure error, @Nullable String sqlState) {
    static Status of(State state) {
      return new Status(state, null, null);
    }

    static Status of(TarnException failure) {
      ErrorClass kind = failure.errorClass();
      if (kind == GeneralError.QUERY_CANCELED) {
        return of(State.CANCELED);
      }
      ErrorReply reply = ErrorReply.of(failure);
      String code =
          reply.status() >= 500
              ? "INTERNAL_ERROR"
              : reply.code().equals("ABORTED") ? "ABORTED" : "BAD_REQUEST";
      Failure error = new Failure(code, String.valueOf(failure.getMessage()), kind.label());
      return new Status(State.FAILED, error, kind.sqlState());
    }
  }

  public record Failure(String errorCode, String message, String errorClass) {}

  public record Manifest(
      String format,
      Schema schema,
      int totalChunkCount,
      List<Extent> chunks,
      long totalRowCount,
      boolean truncated) {}

  public record Schema(int columnCount, List<Column> columns) {
    static Schema of(StructType columns) {
      List<Column> described = new ArrayList<>();
      for (Field field : columns.fields()) {
        DataType type = field.type();
        described.add(
            new Column(
                field.name(),
                TypeNames.sql(type),
                TypeNames.kind(type),
                described.size(),
                type instanceof DecimalType decimal ? decimal.precision() : null,
                type instanceof DecimalType decimal ? decimal.scale() : null));
      }
      return new Schema(described.size(), described);
    }
  }

  public record Column(
      String name,
      String typeText,
      String typeName,
      int position,
      @Nullable Integer typePrecision,
      @Nullable Integer typeScale) {}

  /** Which rows a chunk holds. */
  public record Extent(int chunkIndex, long rowOffset, long rowCount) {}

  public record Chunk(
      @JsonUnwrapped Extent extent,
      @JsonRawValue String dataArray,
      @Nullable Integer nextChunkIndex,
      @Nullable String nextChunkInternalLink) {}

  /** What the statement's row in the query history says. */
  public record Metrics(
      long readFiles, long prunedFiles, long readBytes, long producedRows, long totalDurationMs) {
    static Metrics of(QueryRecord query) {
      QueryRecord.Work work = query.work();
      return new Metrics(
          work.readFiles(),
          work.prunedFiles(),
          work.readBytes(),
          work.producedRows(),
          query.durationMillis());
    }
  }

  static StatementReply accepted(UUID id) {
    return new StatementReply(id, Status.of(State.PENDING), null, null, null, null);
  }
}
