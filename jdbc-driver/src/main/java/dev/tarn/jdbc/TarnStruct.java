package dev.tarn.jdbc;

import java.sql.Struct;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A STRUCT value. */
final class TarnStruct implements Struct {
  private final ColumnType type;
  private final List<?> fields;
  private final ZoneId zone;

  TarnStruct(ColumnType type, List<?> fields, ZoneId zone) {
    this.type = type;
    this.fields = fields;
    this.zone = zone;
  }

  TarnStruct(ColumnType type, List<?> fields) {
    this(type, fields, ZoneId.systemDefault());
  }

  /** The fields in a form that can be bound without loss. */
  List<@Nullable Object> fields() {
    List<@Nullable Object> exact = new ArrayList<>();
    fields.forEach(field -> exact.add(type.part(exact.size()).toBindable(field, zone)));
    return exact;
  }

  @Override
  public String getSQLTypeName() {
    return type.name;
  }

  @Override
  public @Nullable Object[] getAttributes() {
    @Nullable Object[] attributes = new Object[fields.size()];
    for (int i = 0; i < attributes.length; i++) {
      attributes[i] = type.part(i).toJdbc(fields.get(i), zone);
    }
    return attributes;
  }

  @Override
  public @Nullable Object[] getAttributes(Map<String, Class<?>> types) {
    return getAttributes();
  }

  @Override
  public String toString() {
    return ValueText.struct(type, fields, zone);
  }
}
