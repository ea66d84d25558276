package dev.tarn.model.types;

/** Values are a {@link java.util.Map} that keeps its entries' order. */
public record MapType(DataType key, DataType value, boolean valueContainsNull) implements DataType {
  public MapType(DataType key, DataType value) {
    this(key, value, true);
  }

  @Override
  public String toString() {
    return "map<" + key + "," + value + ">";
  }
}
