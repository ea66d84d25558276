package dev.tarn.model.types;

import org.jspecify.annotations.Nullable;

/** A constant or a bound parameter: a value in the Java class that its type names. */
public record TypedValue(DataType type, @Nullable Object value) {
  public static final TypedValue NULL = new TypedValue(Primitive.VOID, null);

  public static TypedValue of(String text) {
    return new TypedValue(Primitive.STRING, text);
  }

  public static TypedValue of(int number) {
    return new TypedValue(Primitive.INT, number);
  }

  public static TypedValue of(boolean truth) {
    return new TypedValue(Primitive.BOOLEAN, truth);
  }
}
