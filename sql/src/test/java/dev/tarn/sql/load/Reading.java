package dev.tarn.sql.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.model.errors.TarnException;
import dev.tarn.model.metastore.InMemoryMetastore;
import dev.tarn.operations.context.Caller;
import dev.tarn.operations.context.ExpressionCompiler;
import dev.tarn.operations.context.Lakehouse;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.executor.Cancellation;
import dev.tarn.operations.executor.ExecutorSettings;
import dev.tarn.operations.executor.ExecutorSql;
import dev.tarn.operations.executor.Query;
import dev.tarn.operations.load.FileScan;
import dev.tarn.operations.load.ReadOptions;
import dev.tarn.operations.load.SourceFile;
import dev.tarn.sql.parser.TypeParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Clock;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Reads a test's files as {@code read_files} does, without the planner. */
final class Reading {
  private static final Lakehouse LAKEHOUSE =
      Lakehouse.open(
          newFolder(), new InMemoryMetastore(), Clock.systemUTC(), ExecutorSettings.defaults());

  private final List<SourceFile> files = new ArrayList<>();
  private final List<Map.Entry<String, String>> options = new ArrayList<>();

  static Reading csv(String text) {
    return new Reading().file("a.csv", text);
  }

  static Reading json(String text) {
    return new Reading().file("a.json", text);
  }

  Reading file(String name, String text) {
    return file(name, text.getBytes(StandardCharsets.UTF_8));
  }

  Reading file(String name, byte[] bytes) {
    try {
      Path path = Files.write(newFile(name), bytes, StandardOpenOption.CREATE_NEW);
      files.add(SourceFile.of(path, name, Map.of()));
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A file that the executor writes from its own SQL. */
  Reading parquet(String name, String executorSql) {
    Path path = newFile(name);
    try (OperationContext context = LAKEHOUSE.begin("admin")) {
      context
          .execution()
          .execute("COPY (" + executorSql + ") TO " + ExecutorSql.string(path.toString()));
    }
    files.add(SourceFile.of(path, name, Map.of()));
    return this;
  }

  Reading with(String option, String value) {
    options.add(Map.entry(option, value));
    return this;
  }

  /** The columns and their types, and then each row. */
  List<String> lines() {
    Caller inTokyo = new Caller("admin", ZoneId.of("Asia/Tokyo"), Map.of());
    try (OperationContext context =
        LAKEHOUSE.begin(inTokyo, new Cancellation(), ExpressionCompiler.NONE)) {
      Query query = FileScan.of(context, files, ReadOptions.of(options, TypeParser::parseColumns));
      int shown = query.columns().size() - 1;
      List<String> lines = new ArrayList<>();
      lines.add(
          query.columns().fields().subList(0, shown).stream()
              .map(field -> field.name() + " " + field.type())
              .collect(Collectors.joining(", ")));
      for (List<?> row : context.execution().fetch(query)) {
        lines.add(
            row.subList(0, shown).stream().map(String::valueOf).collect(Collectors.joining("|")));
      }
      return lines;
    }
  }

  void gives(String... expected) {
    assertThat(lines()).containsExactly(expected);
  }

  void fails(String... messageParts) {
    assertThatThrownBy(this::lines)
        .isInstanceOf(TarnException.class)
        .hasMessageContainingAll(messageParts);
  }

  private static Path newFile(String name) {
    return newFolder().resolve(name);
  }

  private static Path newFolder() {
    try {
      Path parent = Files.createDirectories(Path.of("target", "reading"));
      return Files.createTempDirectory(parent, "x=").toRealPath();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
