package dev.tarn.sql.algebra;

import dev.tarn.model.types.DataType;
import dev.tarn.model.types.DecimalType;
import dev.tarn.model.types.Primitive;
import dev.tarn.operations.executor.ExecutorSql;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeSystemImpl;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;
import org.apache.calcite.sql.type.SqlTypeName;

/** Spark's types as Calcite sees them. Nested values are opaque to it, and all are nullable. */
public final class CalciteTypes {
  public static final RelDataTypeFactory FACTORY = new SqlTypeFactoryImpl(new SparkLimits());

  private CalciteTypes() {}

  public static RelDataType of(DataType type) {
    return FACTORY.createTypeWithNullability(notNull(type), true);
  }

  /** A row whose fields are named by position. */
  public static RelDataType row(List<DataType> types) {
    RelDataTypeFactory.Builder row = FACTORY.builder();
    for (int i = 0; i < types.size(); i++) {
      row.add(ExecutorSql.column(i), of(types.get(i)));
    }
    return row.build();
  }

  private static RelDataType notNull(DataType type) {
    if (type instanceof DecimalType decimal) {
      return FACTORY.createSqlType(SqlTypeName.DECIMAL, decimal.precision(), decimal.scale());
    }
    if (!(type instanceof Primitive primitive)) {
      return FACTORY.createSqlType(SqlTypeName.ANY);
    }
    return switch (primitive) {
      case BOOLEAN -> FACTORY.createSqlType(SqlTypeName.BOOLEAN);
      case BYTE -> FACTORY.createSqlType(SqlTypeName.TINYINT);
      case SHORT -> FACTORY.createSqlType(SqlTypeName.SMALLINT);
      case INT, VOID -> FACTORY.createSqlType(SqlTypeName.INTEGER);
      case LONG -> FACTORY.createSqlType(SqlTypeName.BIGINT);
      case FLOAT -> FACTORY.createSqlType(SqlTypeName.REAL);
      case DOUBLE -> FACTORY.createSqlType(SqlTypeName.DOUBLE);
      case STRING -> FACTORY.createSqlType(SqlTypeName.VARCHAR);
      case BINARY -> FACTORY.createSqlType(SqlTypeName.VARBINARY);
      case DATE -> FACTORY.createSqlType(SqlTypeName.DATE);
      case TIMESTAMP, TIMESTAMP_NTZ -> FACTORY.createSqlType(SqlTypeName.TIMESTAMP);
      case YEAR_MONTH_INTERVAL -> interval(org.apache.calcite.avatica.util.TimeUnit.MONTH);
      case DAY_TIME_INTERVAL -> interval(org.apache.calcite.avatica.util.TimeUnit.SECOND);
    };
  }

  private static RelDataType interval(org.apache.calcite.avatica.util.TimeUnit unit) {
    return FACTORY.createSqlIntervalType(new SqlIntervalQualifier(unit, null, SqlParserPos.ZERO));
  }

  private static final class SparkLimits extends RelDataTypeSystemImpl {
    @Override
    public int getMaxPrecision(SqlTypeName name) {
      return name == SqlTypeName.DECIMAL ? DecimalType.MAX_PRECISION : super.getMaxPrecision(name);
    }

    @Override
    public int getMaxScale(SqlTypeName name) {
      return name == SqlTypeName.DECIMAL ? DecimalType.MAX_PRECISION : super.getMaxScale(name);
    }
  }
}
