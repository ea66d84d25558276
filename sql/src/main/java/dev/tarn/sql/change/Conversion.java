package dev.tarn.sql.change;

import dev.tarn.model.errors.ErrorClass;
import dev.tarn.model.errors.TarnException;
import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.names.Names;
import dev.tarn.model.types.ArrayType;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.MapType;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.executor.ExecutorSql;
import dev.tarn.operations.executor.NestedSql;
import dev.tarn.sql.functions.CallContext;
import dev.tarn.sql.functions.Casts;
import dev.tarn.sql.functions.Expr;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Converts values for storing in a column, matching the fields of structs by name.
 *
 * @param fillsMissing whether a field that the value lacks keeps its old value or becomes NULL
 * @param mismatch the error for a struct with other fields than the column's
 */
record Conversion(CallContext context, boolean fillsMissing, ErrorClass mismatch) {
  /** {@code old} is the SQL of the value that is replaced, if there is one. */
  String convert(Expr value, DataType type, @Nullable String old, ColumnPath path) {
    DataType from = value.type();
    if (from.equals(type)) {
      return value.sql();
    }
    if (from instanceof StructType given && type instanceof StructType struct) {
      return struct(value.sql(), given, struct, old, path);
    }
    if (from instanceof ArrayType given
        && type instanceof ArrayType array
        && NestedSql.holdsStruct(type)) {
      return NestedSql.eachElement(value.sql(), inside(given.element(), array.element(), path));
    }
    if (from instanceof MapType given
        && type instanceof MapType map
        && NestedSql.holdsStruct(type)) {
      return NestedSql.eachEntry(
          value.sql(),
          inside(given.key(), map.key(), path),
          inside(given.value(), map.value(), path));
    }
    try {
      return Casts.assign(value, type, context).sql();
    } catch (TarnException e) {
      throw e.errorClass()
          .with("Cannot write the column " + Names.quote(path.parts()) + ". " + e.detail(), e);
    }
  }

  private UnaryOperator<String> inside(DataType from, DataType to, ColumnPath path) {
    return sql -> convert(new Expr(from, sql), to, null, path);
  }

  private String struct(
      String sql, StructType given, StructType struct, @Nullable String old, ColumnPath path) {
    // As in struct(1, 2), whose fields have no names of the user's.
    boolean unnamed =
        given.size() == struct.size()
            && given.names().stream().allMatch(name -> struct.indexOf(name) < 0);
    StructType named = unnamed ? renamed(given, struct) : given;
    for (int i = 0; i < named.size(); i++) {
      String name = named.field(i).name();
      if (struct.indexOf(name) < 0 || named.indexOf(name) != i) {
        throw differs(given, struct, path);
      }
    }
    Map<String, String> fields = new LinkedHashMap<>();
    for (Field field : struct.fields()) {
      int position = named.indexOf(field.name());
      String before = old == null ? null : NestedSql.field(old, fields.size());
      String value;
      if (position >= 0) {
        Expr source = new Expr(named.field(position).type(), NestedSql.field(sql, position));
        value = convert(source, field.type(), before, path.child(field.name()));
      } else if (fillsMissing) {
        value = before == null ? ExecutorSql.literal(field.type(), null) : before;
      } else {
        throw differs(given, struct, path);
      }
      fields.put(ExecutorSql.field(fields.size()), value);
    }
    return NestedSql.repack(sql, fields);
  }

  private TarnException differs(StructType given, StructType struct, ColumnPath path) {
    return mismatch.with(
        "The column %s is %s, but the value is %s. Fields are added or left out only WITH SCHEMA EVOLUTION."
            .formatted(Names.quote(path.parts()), struct, given));
  }

  /** Gives each field, at every depth, the name that the field at its position has in the table. */
  static StructType renamed(StructType given, StructType stored) {
    List<Field> fields = new ArrayList<>(given.fields());
    for (int i = 0; i < Math.min(given.size(), stored.size()); i++) {
      fields.set(
          i,
          new Field(
              stored.field(i).name(), renamed(given.field(i).type(), stored.field(i).type())));
    }
    return new StructType(fields);
  }

  private static DataType renamed(DataType given, DataType stored) {
    if (given instanceof ArrayType array && stored instanceof ArrayType other) {
      return new ArrayType(renamed(array.element(), other.element()));
    }
    if (given instanceof MapType map && stored instanceof MapType other) {
      return new MapType(renamed(map.key(), other.key()), renamed(map.value(), other.value()));
    }
    return given instanceof StructType struct && stored instanceof StructType other
        ? renamed(struct, other)
        : given;
  }
}
