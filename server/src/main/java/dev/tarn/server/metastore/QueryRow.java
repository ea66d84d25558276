package dev.tarn.server.metastore;

import dev.tarn.model.metastore.QueryRecord;
import dev.tarn.model.metastore.Stamp;
import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A {@link QueryRecord} as it is stored. */
@Entity
@Table(name = "query_history")
class QueryRow extends PanacheEntityBase {
  @Id
  @GeneratedValue(strategy = GenerationType.IDENTITY)
  private long ordinal;

  private UUID statementId;
  private String statementText;
  private String executedBy;
  private long startedAt;
  private long durationMillis;
  private String status;
  private @Nullable String error;
  private long readFiles;
  private long prunedFiles;
  private long readBytes;
  private long producedRows;

  @SuppressWarnings("NullAway.Init") // Hibernate fills the fields.
  QueryRow() {}

  QueryRow(QueryRecord query) {
    statementId = query.id();
    statementText = query.text();
    executedBy = query.started().by();
    startedAt = query.started().at().toEpochMilli();
    durationMillis = query.durationMillis();
    status = query.status().name();
    error = query.error();
    readFiles = query.work().readFiles();
    prunedFiles = query.work().prunedFiles();
    readBytes = query.work().readBytes();
    producedRows = query.work().producedRows();
  }

  void redact(UnaryOperator<QueryRecord> edit) {
    QueryRecord edited = edit.apply(toRecord());
    statementText = edited.text();
    error = edited.error();
  }

  long ordinal() {
    return ordinal;
  }

  QueryRecord toRecord() {
    return new QueryRecord(
        statementId,
        statementText,
        new Stamp(executedBy, Instant.ofEpochMilli(startedAt)),
        durationMillis,
        QueryRecord.Status.valueOf(status),
        error,
        new QueryRecord.Work(readFiles, prunedFiles, readBytes, producedRows));
  }
}
