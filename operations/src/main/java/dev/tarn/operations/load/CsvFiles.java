package dev.tarn.operations.load;

import dev.tarn.model.errors.TarnException;
import dev.tarn.model.names.Names;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.executor.ExecutorSql;
import dev.tarn.operations.executor.FileSql;
import dev.tarn.operations.executor.Query;
import dev.tarn.operations.load.CsvLines.Line;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads CSV files: plain ones where they are, and the others from a {@link CsvCopy}. */
final class CsvFiles implements TextRows {
  private static final int SAMPLED_FILES = 5;

  /** What files must share to be read in one call. */
  private record Dialect(
      String delimiter, boolean header, String extraOption, List<String> names) {}

  /** A file, and what the executor reads in its place. */
  private record Part(int place, CsvLayout layout, Path path, Dialect dialect) {}

  private final OperationContext context;
  private final List<SourceFile> files;
  private final ReadOptions options;
  private final Map<Integer, Part> parts = new TreeMap<>();
  private final List<String> names = new ArrayList<>();
  private final Map<String, List<String>> examples = new HashMap<>();

  private CsvFiles(OperationContext context, List<SourceFile> files, ReadOptions options) {
    this.context = context;
    this.files = files;
    this.options = options;
  }

  static Query read(OperationContext context, List<SourceFile> files, ReadOptions options) {
    CsvFiles csv = new CsvFiles(context, files, options);
    for (int place = 0; place < files.size(); place++) {
      context.cancellation().check();
      csv.survey(place);
    }
    if (csv.parts.isEmpty()) {
      throw LoadError.UNABLE_TO_INFER_SCHEMA.with(files.get(0) + " is empty.");
    }
    csv.byDialect().forEach(csv::copyUntidy);
    List<TextColumn> columns = csv.columns();
    TextTyping typing = new TextTyping(context.execution(), csv);
    typing.settle(columns);
    boolean hasHeader = options.flag(ReadOption.HEADER, true);
    return typing.query(
        columns.stream().filter(column -> !hasHeader || !isPadding(column)).toList());
  }

  /** A column with neither a name nor a value comes from a stray separator. */
  private static boolean isPadding(TextColumn column) {
    return column.name().matches("_c\\d+") && column.contenders().contains(Spelling.NOTHING);
  }

  private void survey(int place) {
    SourceFile file = files.get(place);
    CsvHead head = CsvHead.of(file, options);
    CsvLayout layout = CsvLayout.of(file, head, options);
    if (layout == null) {
      return;
    }
    List<String> own = columnNames(file, layout);
    own.stream().filter(name -> indexOf(names, name) < 0).forEach(names::add);
    FileScan.checkWidth(file, names.size());
    List<Line> data = head.lines().stream().filter(layout::isData).toList();
    // The last lines of a short file may be a footer that is to be left out.
    int sampled = place < SAMPLED_FILES ? data.size() - options.count(ReadOption.SKIP_FOOTER) : 0;
    for (Line line : data.subList(0, Math.max(0, sampled))) {
      for (int i = 0; i < own.size(); i++) {
        String text = line.cell(i);
        if (!text.isEmpty() && !text.equals(options.text(ReadOption.NULL_VALUE))) {
          examples.computeIfAbsent(Names.fold(own.get(i)), name -> new ArrayList<>()).add(text);
        }
      }
    }
    Dialect dialect =
        new Dialect(layout.delimiter(), layout.headerLine() > 0, file.compressionSql(), own);
    Part part = new Part(place, layout, file.path(), dialect);
    boolean plain =
        layout.headerLine() <= 1
            && Stream.of(
                    ReadOption.QUOTE,
                    ReadOption.ESCAPE,
                    ReadOption.COMMENT,
                    ReadOption.ENCODING,
                    ReadOption.SKIP_ROWS,
                    ReadOption.SKIP_FOOTER)
                .noneMatch(options::has);
    parts.put(place, plain ? part : copied(part));
  }

  /**
   * A schema picks columns by name if the header has them all, and otherwise names them in turn.
   */
  private List<String> columnNames(SourceFile file, CsvLayout layout) {
    List<String> own = IntStream.range(0, layout.names().size()).mapToObj(layout::name).toList();
    StructType schema = options.schema();
    if (schema == null) {
      return own;
    }
    List<String> wanted =
        schema.names().stream().filter(name -> !file.partitions().containsKey(name)).toList();
    if (wanted.stream().allMatch(name -> indexOf(own, name) >= 0)) {
      return own;
    }
    boolean moved =
        wanted.stream().anyMatch(it -> !List.of(-1, wanted.indexOf(it)).contains(indexOf(own, it)));
    if (wanted.size() != own.size() || moved) {
      throw LoadError.CANNOT_MERGE_SCHEMAS.with(
          "The columns of %s, %s, match %s neither by name nor by position."
              .formatted(file, own, wanted));
    }
    return wanted;
  }

  /** Reads the files once, strictly, to find those that need more than the executor does. */
  private void copyUntidy(List<Part> group) {
    List<Part> direct = group.stream().filter(it -> it.path.equals(file(it.place).path())).toList();
    if (direct.isEmpty()) {
      return;
    }
    StringJoiner untidy = new StringJoiner(" OR ");
    untidy.add("regexp_full_match(f0, " + ExecutorSql.string(CsvCopy.TOTAL) + ")");
    for (int i = 0; i < direct.get(0).dialect.names.size(); i++) {
      untidy.add("ascii(f%d) <= 32 OR suffix(f%d, ' ') OR suffix(f%d, chr(9))".formatted(i, i, i));
    }
    String sql =
        "SELECT DISTINCT CAST(file_index AS INTEGER) AS c0 FROM %s WHERE %s"
            .formatted(reader(direct), untidy);
    List<Part> toCopy;
    try {
      toCopy =
          context
              .execution()
              .fetch(new Query(sql, StructType.of(new Field("file", Primitive.INT))))
              .stream()
              .map(row -> direct.get((Integer) Objects.requireNonNull(row.get(0))))
              .toList();
    } catch (TarnException refused) {
      // Copying either mends the files or names the line that is wrong.
      context.cancellation().check();
      toCopy = direct;
    }
    toCopy.forEach(part -> parts.put(part.place, copied(part)));
  }

  private Part copied(Part part) {
    Path copy = CsvCopy.write(context, file(part.place), part.layout, options);
    return new Part(
        part.place,
        part.layout,
        copy,
        new Dialect(",", false, "new_line = '\\n'", part.dialect.names));
  }

  private List<TextColumn> columns() {
    boolean semicolons = parts.values().stream().anyMatch(it -> it.layout.delimiter().equals(";"));
    Spellings spellings =
        new Spellings(
            options, semicolons ? ";" : parts.values().iterator().next().layout.delimiter());
    StructType schema = options.schema();

    List<TextColumn> columns = new ArrayList<>();
    for (String name : schema == null ? names : schema.names()) {
      int position = indexOf(names, name);
      String cell = position < 0 ? "CAST(NULL AS VARCHAR)" : "t" + position;
      DataType type = options.declaredType(name);
      List<Spelling> candidates =
          type != null
              ? spellings.declared(name, type)
              : options.flag(ReadOption.INFER_TYPES, true)
                  ? spellings.inferred(name)
                  : List.of(Spelling.NOTHING, Spelling.TEXT);
      TextColumn column =
          new TextColumn(name, options.withoutNullValue(cell), type != null, candidates);
      examples.getOrDefault(Names.fold(name), List.of()).forEach(column::see);
      columns.add(column);
    }
    return columns;
  }

  @Override
  public String sql() {
    return byDialect().stream().map(this::sql).collect(Collectors.joining(" UNION ALL "));
  }

  @Override
  public String sql(int file) {
    return sql(List.of(Objects.requireNonNull(parts.get(file))));
  }

  private String sql(List<Part> group) {
    List<String> own = group.get(0).dialect.names;
    StringJoiner cells = new StringJoiner(", ");
    for (int i = 0; i < names.size(); i++) {
      int position = indexOf(own, names.get(i));
      cells.add((position < 0 ? "CAST(NULL AS VARCHAR)" : "f" + position) + " AS t" + i);
    }
    return "SELECT %s, %s FROM %s WHERE coalesce(%s) IS NOT NULL"
        .formatted(
            cells,
            FileScan.fileColumn(group.stream().map(Part::place).toList()),
            reader(group),
            fields(own.size(), ""));
  }

  @Override
  public SourceFile file(int file) {
    return files.get(file);
  }

  @Override
  public long line(int file, long record) {
    CsvLayout layout = Objects.requireNonNull(parts.get(file)).layout;
    try (CsvLines lines = new CsvLines(file(file), layout.delimiter(), options)) {
      long seen = 0;
      for (Line line = lines.next(); line != null; line = lines.next()) {
        if (layout.isData(line) && ++seen == record) {
          return line.number();
        }
      }
      return seen;
    }
  }

  private List<List<Part>> byDialect() {
    return List.copyOf(
        parts.values().stream()
            .collect(Collectors.groupingBy(Part::dialect, LinkedHashMap::new, Collectors.toList()))
            .values());
  }

  private static String reader(List<Part> group) {
    Dialect dialect = group.get(0).dialect;
    return ("read_csv(%s, columns = {%s}, delim = %s, header = %s, %s, quote = '\"', escape = '\"',"
            + " auto_detect = false, strict_mode = true, hive_partitioning = false)")
        .formatted(
            FileSql.paths(group.stream().map(Part::path).toList()),
            fields(dialect.names.size(), ": 'VARCHAR'"),
            ExecutorSql.string(dialect.delimiter),
            dialect.header,
            dialect.extraOption);
  }

  private static String fields(int count, String suffix) {
    return IntStream.range(0, count)
        .mapToObj(i -> "f" + i + suffix)
        .collect(Collectors.joining(", "));
  }

  private static int indexOf(List<String> names, String name) {
    return IntStream.range(0, names.size())
        .filter(i -> names.get(i).equalsIgnoreCase(name))
        .findFirst()
        .orElse(-1);
  }
}
