package dev.tarn.storage.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.model.errors.ErrorClass;
import dev.tarn.model.errors.TarnException;
import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.predicates.Predicate;
import dev.tarn.model.predicates.Term;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.storage.actions.DataFile;
import dev.tarn.storage.json.LogJson;
import dev.tarn.storage.kernel.DeltaKernel;
import dev.tarn.storage.log.CommitStore;
import dev.tarn.storage.schema.TableMetadata;
import dev.tarn.storage.statistics.ColumnSummary;
import dev.tarn.storage.statistics.StoredStatistics;
import dev.tarn.storage.vectors.DeletedRows;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A table of one column, {@code id}, with real Parquet files and a clock that tests move. */
abstract class TableTestBase {
  static final ColumnPath ID = ColumnPath.of("id");
  static final StructType SCHEMA = StructType.of(new Field("id", Primitive.LONG));
  static final CommitDescription WRITE = CommitDescription.of("WRITE", "ann");

  @TempDir Path folder;
  volatile Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
  final Clock clock =
      new Clock() {
        @Override
        public Instant instant() {
          return now;
        }

        @Override
        public ZoneId getZone() {
          return ZoneOffset.UTC;
        }

        @Override
        public Clock withZone(ZoneId zone) {
          return this;
        }
      };
  private final List<DeltaTables> processes = new ArrayList<>();
  DeltaTable table;

  @BeforeEach
  void openTable() {
    table = inAnotherProcess();
  }

  @AfterEach
  void finishBackgroundWork() {
    processes.forEach(DeltaTables::close);
  }

  /** The same folder, sharing no memory and no locks with {@link #table}. */
  DeltaTable inAnotherProcess() {
    return through(CommitStore.LOCAL);
  }

  DeltaTable through(CommitStore store) {
    DeltaTables tables = new DeltaTables(clock, store);
    processes.add(tables);
    return tables.open(folder.resolve("a table 100%"));
  }

  /** Properties are given as keys and values in turn. */
  Snapshot create(String... properties) {
    TableMetadata metadata = TableMetadata.of(SCHEMA);
    for (int i = 0; i < properties.length; i += 2) {
      metadata = metadata.withProperty(properties[i], properties[i + 1]);
    }
    try (Transaction transaction = table.create(metadata)) {
      return transaction.commit(CommitDescription.of("CREATE TABLE", "ann"));
    }
  }

  Snapshot alter(UnaryOperator<TableMetadata> change) {
    return table.alter(
        transaction -> {
          transaction.updateMetadata(change.apply(transaction.metadata()));
          return transaction.commit(WRITE);
        });
  }

  /** A new file with the ids from one number to another, inclusive. */
  DataFile file(long from, long to) {
    TableMetadata metadata = table.latest().metadata();
    StructType physical = metadata.columnMapping().physicalSchema(metadata.schema());
    Path path = table.location().resolve("part " + UUID.randomUUID() + ".parquet");
    try {
      DeltaKernel.writeParquet(
          path,
          physical,
          LongStream.rangeClosed(from, to)
              .mapToObj(id -> LogJson.write(Map.of(physical.field(0).name(), id)))
              .iterator());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return DataFile.written(
        table.location(),
        path,
        Map.of(),
        StoredStatistics.of(metadata, to - from + 1, Map.of(ID, new ColumnSummary(from, to, 0))));
  }

  DataFile append(long from, long to) {
    DataFile file = file(from, to);
    commit(table, transaction -> transaction.add(List.of(file)));
    return file;
  }

  static Snapshot commit(DeltaTable target, Consumer<Transaction> changes) {
    try (Transaction transaction = target.begin(target.latest())) {
      changes.accept(transaction);
      return transaction.commit(WRITE);
    }
  }

  /** Deletes one id as DELETE does, from whichever file holds it. */
  static void delete(Transaction transaction, long id) {
    transaction.readRowByRow(idIs(id));
    Snapshot snapshot = transaction.snapshot();
    for (DataFile file : snapshot.files(idIs(id))) {
      int position = stored(snapshot, file).indexOf(id);
      if (position >= 0 && !snapshot.deletedRows(file).contains(position)) {
        transaction.deleteRows(file, DeletedRows.of(position));
      }
    }
  }

  static Predicate idIs(long id) {
    return new Predicate.Compare(Term.of(ID), Predicate.Comparison.EQUAL, id);
  }

  static List<Long> ids(Snapshot snapshot) {
    List<Long> ids = new ArrayList<>();
    for (DataFile file : snapshot.files()) {
      List<Long> stored = stored(snapshot, file);
      DeletedRows deleted = snapshot.deletedRows(file);
      IntStream.range(0, stored.size())
          .filter(position -> !deleted.contains(position))
          .forEach(position -> ids.add(stored.get(position)));
    }
    return ids.stream().sorted().toList();
  }

  private static List<Long> stored(Snapshot snapshot, DataFile file) {
    List<Long> ids = new ArrayList<>();
    try {
      DeltaKernel.readParquet(
          snapshot.locate(file), SCHEMA, row -> ids.add(row.get("id").asLong()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return ids;
  }

  /** Writes the next commit as another engine would; single quotes stand for double ones. */
  void outsideCommit(String... lines) throws IOException {
    Path file =
        table.log().commitFile(table.log().commits().stream().max(Long::compare).orElseThrow() + 1);
    Files.writeString(file, String.join("\n", lines).replace('\'', '"'));
  }

  static void assertFails(ErrorClass expected, String messagePart, ThrowingCallable call) {
    assertThatThrownBy(call)
        .isInstanceOfSatisfying(
            TarnException.class, e -> assertThat(e.errorClass()).isEqualTo(expected))
        .hasMessageContaining(messagePart);
  }
}
