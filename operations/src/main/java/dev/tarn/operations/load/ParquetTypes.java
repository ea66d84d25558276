package dev.tarn.operations.load;

import dev.tarn.model.errors.TarnException;
import dev.tarn.model.types.ArrayType;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.DecimalType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.MapType;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the executor's name for the type of a Parquet column. */
final class ParquetTypes {
  private static final Pattern FIELD_NAME = Pattern.compile("\"((?:[^\"]|\"\")*+)\" |([^ ]+) ");
  private static final Pattern DECIMAL = Pattern.compile("DECIMAL\\((\\d+),(\\d+)\\)");
  private static final Pattern LEAF = Pattern.compile("[A-Z_\" ]+");

  private final String text;
  private final Iterator<?> instants;
  private final String column;
  private int position;

  /**
   * @param instants for each of the file's leaf columns in turn, whether it is a legacy timestamp
   * @param column the start of an error's message
   */
  ParquetTypes(String text, Iterator<?> instants, String column) {
    this.text = text;
    this.instants = instants;
    this.column = column;
  }

  DataType type() {
    DataType type = element();
    while (accept("[]")) {
      type = new ArrayType(type);
    }
    return type;
  }

  private DataType element() {
    if (accept("STRUCT(")) {
      List<Field> fields = new ArrayList<>();
      do {
        Matcher name = match(FIELD_NAME);
        String quoted = name.group(1);
        fields.add(
            new Field(quoted == null ? name.group(2) : quoted.replace("\"\"", "\""), type()));
      } while (accept(", "));
      accept(")");
      return new StructType(fields);
    }
    if (accept("MAP(")) {
      DataType key = type();
      accept(", ");
      DataType value = type();
      accept(")");
      return new MapType(key, value);
    }
    boolean instant = Boolean.TRUE.equals(instants.next());
    if (text.startsWith("DECIMAL(", position)) {
      Matcher decimal = match(DECIMAL);
      return new DecimalType(
          Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2)));
    }
    return switch (match(LEAF).group()) {
      case "\"NULL\"", "NULL" -> Primitive.VOID;
      case "BOOLEAN" -> Primitive.BOOLEAN;
      case "TINYINT" -> Primitive.BYTE;
      case "SMALLINT", "UTINYINT" -> Primitive.SHORT;
      case "INTEGER", "USMALLINT" -> Primitive.INT;
      case "BIGINT", "UINTEGER" -> Primitive.LONG;
      case "UBIGINT" -> new DecimalType(20, 0);
      case "FLOAT" -> Primitive.FLOAT;
      case "DOUBLE" -> Primitive.DOUBLE;
      case "VARCHAR", "JSON", "UUID", "TIME", "TIME_NS", "TIME WITH TIME ZONE" -> Primitive.STRING;
      case "BLOB" -> Primitive.BINARY;
      case "DATE" -> Primitive.DATE;
      case "TIMESTAMP WITH TIME ZONE", "TIMESTAMPTZ_NS" -> Primitive.TIMESTAMP;
      case "TIMESTAMP", "TIMESTAMP_S", "TIMESTAMP_MS", "TIMESTAMP_NS" ->
          instant ? Primitive.TIMESTAMP : Primitive.TIMESTAMP_NTZ;
      default -> throw unsupported();
    };
  }

  private boolean accept(String expected) {
    boolean found = text.startsWith(expected, position);
    position += found ? expected.length() : 0;
    return found;
  }

  private Matcher match(Pattern pattern) {
    Matcher matcher = pattern.matcher(text).region(position, text.length());
    if (!matcher.lookingAt()) {
      throw unsupported();
    }
    position = matcher.end();
    return matcher;
  }

  private TarnException unsupported() {
    return LoadError.UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE.with(
        column + " has the type " + text + ", which Tarn cannot read.");
  }
}
