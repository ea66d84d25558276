package dev.tarn.model.types;

/** Values are a {@link java.util.List} of elements. */
public record ArrayType(DataType element, boolean containsNull) implements DataType {
  public ArrayType(DataType element) {
    this(element, true);
  }

  @Override
  public String toString() {
    return "array<" + element + ">";
  }
}
