package dev.tarn.server.catalog;

import dev.tarn.model.names.Names;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.DecimalType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.StructType;
import dev.tarn.server.http.Requests;
import dev.tarn.server.http.TypeNames;
import dev.tarn.sql.parser.TypeParser;
import dev.tarn.storage.schema.SchemaJson;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A column as Unity Catalog describes it, in requests and in replies. */
public record ColumnInfo(
    @Nullable String name,
    @Nullable String typeText,
    @Nullable String typeJson,
    @Nullable String typeName,
    @Nullable Integer typePrecision,
    @Nullable Integer typeScale,
    @Nullable Integer position,
    @Nullable String comment,
    @Nullable Boolean nullable,
    @Nullable Integer partitionIndex) {

  static List<ColumnInfo> of(StructType columns, List<String> partitionColumns) {
    List<ColumnInfo> described = new ArrayList<>();
    for (Field field : columns.fields()) {
      int partition = partitionColumns.indexOf(field.name());
      DataType type = field.type();
      described.add(
          new ColumnInfo(
              field.name(),
              type.toString(),
              SchemaJson.write(field),
              TypeNames.kind(type),
              // Some clients insist on numbers here.
              type instanceof DecimalType decimal ? decimal.precision() : 0,
              type instanceof DecimalType decimal ? decimal.scale() : 0,
              described.size(),
              field.metadataText(Field.COMMENT),
              field.nullable(),
              partition < 0 ? null : partition));
    }
    return described;
  }

  Field toField() {
    String column = Requests.required("a column's name", name);
    String text = Requests.required("type_text for the column " + Names.quote(column), typeText);
    return new Field(column, TypeParser.parse(text))
        .withNullable(nullable == null || nullable)
        .withMetadata(Field.COMMENT, comment);
  }
}
