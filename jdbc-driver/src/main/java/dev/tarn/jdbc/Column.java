package dev.tarn.jdbc;

import java.sql.ResultSetMetaData;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.Meta;

/** A result's column, or a part of a nested type. */
final class Column {
  final String name;
  final ColumnType type;
  private final boolean nullable;

  Column(String name, ColumnType type, boolean nullable) {
    this.name = name;
    this.type = type;
    this.nullable = nullable;
  }

  static List<Column> all(Reply reply, String field) {
    return reply
        .parts(field)
        .map(part -> new Column(part.text("name"), ColumnType.of(part), part.flag("nullable")))
        .collect(Collectors.toList());
  }

  static Meta.Signature signature(List<Column> columns) {
    List<ColumnMetaData> described = new ArrayList<>();
    for (Column column : columns) {
      described.add(column.describe(described.size()));
    }
    return Meta.Signature.create(
        described, "", List.of(), Meta.CursorFactory.LIST, Meta.StatementType.SELECT);
  }

  private ColumnMetaData describe(int position) {
    return new ColumnMetaData(
        position,
        /* autoIncrement= */ false,
        /* caseSensitive= */ type.javaClass() == String.class,
        /* searchable= */ true,
        /* currency= */ false,
        nullable ? ResultSetMetaData.columnNullable : ResultSetMetaData.columnNoNulls,
        /* signed= */ Number.class.isAssignableFrom(type.javaClass()),
        type.displaySize,
        /* label= */ name,
        /* columnName= */ name,
        /* schemaName= */ "",
        type.precision,
        type.scale,
        /* tableName= */ "",
        /* catalogName= */ "",
        ColumnMetaData.scalar(type.jdbcType, type.name, ColumnMetaData.Rep.OBJECT),
        /* readOnly= */ true,
        /* writable= */ false,
        /* definitelyWritable= */ false,
        type.javaClass().getName());
  }
}
