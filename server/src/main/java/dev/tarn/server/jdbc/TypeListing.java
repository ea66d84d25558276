package dev.tarn.server.jdbc;

import dev.tarn.model.types.ArrayType;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.DecimalType;
import dev.tarn.model.types.MapType;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.executor.Rows;
import java.sql.DatabaseMetaData;
import java.util.Map;
import java.util.stream.Stream;

/** The types that a column can have. */
final class TypeListing {
  private static final Map<DataType, String> LITERAL_PREFIXES =
      Map.of(
          Primitive.STRING, "'",
          Primitive.BINARY, "X'",
          Primitive.DATE, "DATE '",
          Primitive.TIMESTAMP, "TIMESTAMP '",
          Primitive.TIMESTAMP_NTZ, "TIMESTAMP_NTZ '");

  private TypeListing() {}

  static Rows make() {
    Sheet sheet =
        new Sheet(
            """
            TYPE_NAME DATA_TYPE:int PRECISION:int LITERAL_PREFIX LITERAL_SUFFIX CREATE_PARAMS
            NULLABLE:short CASE_SENSITIVE:boolean SEARCHABLE:short UNSIGNED_ATTRIBUTE:boolean
            FIXED_PREC_SCALE:boolean AUTO_INCREMENT:boolean LOCAL_TYPE_NAME MINIMUM_SCALE:short
            MAXIMUM_SCALE:short SQL_DATA_TYPE:int SQL_DATETIME_SUB:int NUM_PREC_RADIX:int""");
    Stream.of(Primitive.values())
        .filter(type -> type != Primitive.VOID && !type.isInterval())
        .forEach(type -> add(sheet, type));
    add(sheet, new DecimalType(DecimalType.MAX_PRECISION, DecimalType.MAX_PRECISION));
    add(sheet, new ArrayType(Primitive.VOID));
    add(sheet, new MapType(Primitive.VOID, Primitive.VOID));
    add(sheet, StructType.of());
    return sheet.orderedBy("DATA_TYPE");
  }

  private static void add(Sheet sheet, DataType type) {
    JdbcType jdbc = JdbcType.of(type);
    String prefix = LITERAL_PREFIXES.get(type);
    int searchable =
        type == Primitive.STRING
            ? DatabaseMetaData.typeSearchable
            : type instanceof MapType
                ? DatabaseMetaData.typePredNone
                : DatabaseMetaData.typePredBasic;
    sheet.add(
        jdbc.name().replaceFirst("<.*", ""),
        jdbc.code(),
        jdbc.precision() == 0 ? null : jdbc.precision(),
        prefix,
        prefix == null ? null : "'",
        type instanceof DecimalType ? "precision,scale" : null,
        DatabaseMetaData.typeNullable,
        type == Primitive.STRING,
        searchable,
        false,
        type instanceof DecimalType,
        type == Primitive.LONG,
        null,
        0,
        jdbc.scale(),
        null,
        null,
        type.isNumeric() ? 10 : null);
  }
}
