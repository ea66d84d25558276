package dev.tarn.operations.load;

import dev.tarn.model.names.Names;
import java.util.List;
import java.util.stream.Stream;

/** The kinds of file that Tarn reads. */
enum FileFormat {
  CSV("csv", "tsv", "txt", "csv.gz", "tsv.gz"),
  JSON("json", "jsonl", "ndjson", "json.gz", "jsonl.gz"),
  PARQUET("parquet", "parq", "pq");

  private final List<String> extensions;

  FileFormat(String... extensions) {
    this.extensions = List.of(extensions);
  }

  /** The format that the option names, or else the one that all the files' names show. */
  static FileFormat of(List<SourceFile> files, ReadOptions options) {
    String named = options.text(ReadOption.FORMAT);
    if (named != null) {
      return Stream.of(values())
          .filter(format -> format.name().equalsIgnoreCase(named))
          .findAny()
          .orElseThrow(
              () ->
                  LoadError.INVALID_OPTIONS.with(
                      "The format '%s' is not one of csv, json and parquet.".formatted(named)));
    }
    FileFormat first = byExtension(files.get(0));
    for (SourceFile file : files) {
      if (byExtension(file) != first) {
        throw LoadError.UNABLE_TO_INFER_SCHEMA.with(
            "%s and %s have different formats. Read one format at a time."
                .formatted(files.get(0), file));
      }
    }
    return first;
  }

  private static FileFormat byExtension(SourceFile file) {
    String name = Names.fold(file.name());
    return Stream.of(values())
        .filter(format -> format.extensions.stream().anyMatch(end -> name.endsWith("." + end)))
        .findAny()
        .orElseThrow(
            () ->
                LoadError.UNABLE_TO_INFER_SCHEMA.with(
                    "The name of %s shows no format. Set the option format to csv, json or parquet."
                        .formatted(file)));
  }
}
