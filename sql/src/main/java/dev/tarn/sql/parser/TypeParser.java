package dev.tarn.sql.parser;

import dev.tarn.model.types.ArrayType;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.DecimalType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.MapType;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import java.util.List;

/** Reads a data type. */
public final class TypeParser {
  private TypeParser() {}

  public static DataType parse(String text) {
    Tokens tokens = new Tokens(text);
    DataType type = type(tokens);
    tokens.expectEnd();
    return type;
  }

  /** Columns written as {@code a INT, b STRING} or as {@code STRUCT<…>}. */
  public static StructType parseColumns(String text) {
    Tokens tokens = new Tokens(text);
    StructType columns =
        tokens.at("STRUCT", "<")
            ? (StructType) type(tokens)
            : new StructType(tokens.list(() -> field(tokens)));
    tokens.expectEnd();
    return columns;
  }

  /** CHAR(n) and VARCHAR(n) are STRING; {@link Tokens#textSince} gives their spelling. */
  public static DataType type(Tokens tokens) {
    return tokens.nested(() -> read(tokens));
  }

  private static DataType read(Tokens tokens) {
    Token token = tokens.peek();
    if (token.kind() != Token.Kind.WORD) {
      throw tokens.expected("a data type");
    }
    return switch (tokens.next().keyword()) {
      case "BOOLEAN" -> Primitive.BOOLEAN;
      case "TINYINT", "BYTE" -> Primitive.BYTE;
      case "SMALLINT", "SHORT" -> Primitive.SHORT;
      case "INT", "INTEGER" -> Primitive.INT;
      case "BIGINT", "LONG" -> Primitive.LONG;
      case "FLOAT", "REAL" -> Primitive.FLOAT;
      case "DOUBLE" -> Primitive.DOUBLE;
      case "STRING" -> Primitive.STRING;
      case "VARCHAR", "CHAR", "CHARACTER" -> {
        tokens.expect("(");
        tokens.integer();
        tokens.expect(")");
        yield Primitive.STRING;
      }
      case "BINARY" -> Primitive.BINARY;
      case "DATE" -> Primitive.DATE;
      case "TIMESTAMP", "TIMESTAMP_LTZ" -> Primitive.TIMESTAMP;
      case "TIMESTAMP_NTZ" -> Primitive.TIMESTAMP_NTZ;
      case "VOID" -> Primitive.VOID;
      case "DECIMAL", "DEC", "NUMERIC" -> decimal(tokens);
      case "INTERVAL" -> IntervalParser.type(tokens);
      case "ARRAY" -> {
        tokens.expect("<");
        DataType element = type(tokens);
        tokens.expect(">");
        yield new ArrayType(element);
      }
      case "MAP" -> {
        tokens.expect("<");
        DataType key = type(tokens);
        tokens.expect(",");
        DataType value = type(tokens);
        tokens.expect(">");
        yield new MapType(key, value);
      }
      case "STRUCT" -> {
        tokens.expect("<");
        List<Field> fields = tokens.list(() -> field(tokens));
        tokens.expect(">");
        yield new StructType(fields);
      }
      default ->
          throw SyntaxError.UNSUPPORTED_DATATYPE.with(
              "Unsupported data type " + token.keyword() + token.position().suffix() + ".");
    };
  }

  private static DataType decimal(Tokens tokens) {
    if (!tokens.accept("(")) {
      return new DecimalType(10, 0);
    }
    int precision = digits(tokens);
    int scale = tokens.accept(",") ? digits(tokens) : 0;
    tokens.expect(")");
    return new DecimalType(precision, scale);
  }

  private static int digits(Tokens tokens) {
    return (int) Math.max(-1, Math.min(tokens.integer(), Integer.MAX_VALUE));
  }

  private static Field field(Tokens tokens) {
    String name = tokens.name();
    tokens.accept(":");
    Field field = new Field(name, type(tokens)).withNullable(!tokens.accept("NOT", "NULL"));
    return tokens.accept("COMMENT") ? field.withMetadata(Field.COMMENT, tokens.string()) : field;
  }
}
