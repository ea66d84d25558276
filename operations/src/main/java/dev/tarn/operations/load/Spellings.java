package dev.tarn.operations.load;

import dev.tarn.model.names.Names;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Primitive;
import java.util.List;
import java.util.stream.Stream;

/** The readings that a text file's columns may have under some options. */
final class Spellings {
  private static final Spelling TRUE_OR_FALSE = Spelling.cast(Primitive.BOOLEAN, "(?i)true|false");

  private final NumberSpellings numbers;
  private final DateSpellings dates;

  Spellings(ReadOptions options, String delimiter) {
    numbers = new NumberSpellings(options, delimiter);
    dates = new DateSpellings(options);
  }

  /** For a column of unknown type, most likely first. The last fits anything. */
  List<Spelling> inferred(String column) {
    return Stream.of(
            List.of(Spelling.NOTHING, TRUE_OR_FALSE),
            dates.serial(column),
            numbers.inferred(column),
            dates.of(Primitive.DATE),
            dates.of(Primitive.TIMESTAMP),
            List.of(Spelling.TEXT))
        .flatMap(List::stream)
        .toList();
  }

  List<Spelling> declared(String column, DataType type) {
    if (type.isNumeric()) {
      return numbers.declared(type);
    }
    if (type.isDatetime()) {
      return dates.of(type);
    }
    if (type == Primitive.BOOLEAN) {
      return List.of(Spelling.cast(type, "(?i)true|false|t|f|yes|no|y|n|1|0"));
    }
    if (type == Primitive.BINARY) {
      return List.of(Spelling.of(type, Spelling.ANYTHING, text -> "encode(" + text + ")"));
    }
    if (type == Primitive.STRING) {
      return List.of(Spelling.TEXT);
    }
    throw LoadError.UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE.with(
        "The column %s is %s, which this file format cannot hold."
            .formatted(Names.quote(column), type));
  }
}
