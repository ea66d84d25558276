package dev.tarn.operations.load;

import dev.tarn.model.names.Names;
import java.util.List;
import java.util.stream.Stream;

/** The options of the file readers, each with its name first and then Spark's other names. */
enum ReadOption {
  FORMAT("format"),
  SCHEMA("schema"),
  SCHEMA_HINTS("schemaHints"),
  INFER_TYPES("inferColumnTypes", "inferSchema"),
  HEADER("header"),
  DELIMITER("delimiter", "sep"),
  QUOTE("quote"),
  ESCAPE("escape"),
  COMMENT("comment"),
  ENCODING("encoding", "charset"),
  SKIP_ROWS("skipRows"),
  SKIP_FOOTER("skipFooter"),
  TRIM("trim", "ignoreLeadingWhiteSpace", "ignoreTrailingWhiteSpace"),
  NULL_VALUE("nullValue"),
  DECIMAL_SEPARATOR("decimalSeparator"),
  DATE_FORMAT("dateFormat"),
  TIMESTAMP_FORMAT("timestampFormat"),
  FILE_NAME_PATTERN("fileNamePattern", "pathGlobFilter"),
  RECURSIVE("recursiveFileLookup"),
  MERGE_SCHEMA("mergeSchema"),
  MULTI_LINE("multiLine"),
  MODE("mode"),
  SCHEMA_EVOLUTION_MODE("schemaEvolutionMode");

  private final List<String> names;

  ReadOption(String... names) {
    this.names = List.of(names);
  }

  static ReadOption named(String name) {
    for (ReadOption option : values()) {
      if (option.names.stream().anyMatch(name::equalsIgnoreCase)) {
        return option;
      }
    }
    List<String> known = Stream.of(values()).map(ReadOption::toString).toList();
    throw LoadError.INVALID_OPTIONS.with(
        "The option %s is not supported.%s"
            .formatted(Names.quote(name), Names.suggestion(name, known)));
  }

  @Override
  public String toString() {
    return names.get(0);
  }
}
