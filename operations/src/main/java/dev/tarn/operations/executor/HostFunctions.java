package dev.tarn.operations.executor;

import dev.tarn.model.errors.ErrorClass;
import dev.tarn.model.errors.TarnException;
import dev.tarn.model.types.Primitive;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.ServiceLoader;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBReadableVector;
import org.duckdb.DuckDBScalarFunctionBuilder;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/** Makes every provided {@link HostFunction} callable in a DuckDB database. */
public final class HostFunctions {
  private static final List<HostFunction> ALL =
      ServiceLoader.load(HostFunction.Provider.class, HostFunctions.class.getClassLoader()).stream()
          .flatMap(provider -> provider.get().functions().stream())
          .toList();

  private HostFunctions() {}

  /** Call once for each database; its other connections see the functions too. */
  public static void register(Connection connection) throws SQLException {
    for (HostFunction function : ALL) {
      try (DuckDBScalarFunctionBuilder builder = DuckDBFunctions.scalarFunction()) {
        for (Primitive parameter : function.parameters()) {
          builder.withParameter(columnType(parameter));
        }
        builder
            .withName(function.name())
            .withReturnType(columnType(function.result()))
            .withVectorizedFunction((input, output) -> apply(function, input, output))
            .register(connection);
      }
    }
  }

  private static void apply(
      HostFunction function, DuckDBDataChunkReader input, DuckDBWritableVector output) {
    Primitive[] types = function.parameters().toArray(Primitive[]::new);
    DuckDBReadableVector[] columns = new DuckDBReadableVector[types.length];
    for (int i = 0; i < types.length; i++) {
      columns[i] = input.vector(i);
    }
    Object[] arguments = new Object[types.length];
    try {
      for (long row = 0; row < input.rowCount(); row++) {
        int known = 0;
        while (known < types.length && !columns[known].isNull(row)) {
          arguments[known] = read(columns[known], types[known], row);
          known++;
        }
        write(output, row, known < types.length ? null : function.body().apply(arguments));
      }
    } catch (TarnException failure) {
      // Only its printed form crosses the executor, so that is made to match ExecutorSql.raise.
      ErrorClass kind = failure.errorClass();
      RuntimeException printed =
          new RuntimeException(
              "[" + kind.label() + "|" + kind.sqlState() + "] " + failure.detail());
      printed.setStackTrace(new StackTraceElement[0]);
      throw printed;
    }
  }

  private static Object read(DuckDBReadableVector column, Primitive type, long row) {
    return switch (type) {
      case BOOLEAN -> column.getBoolean(row);
      case INT -> column.getInt(row);
      case LONG -> column.getLong(row);
      case FLOAT -> column.getFloat(row);
      case DOUBLE -> column.getDouble(row);
      default -> column.getString(row);
    };
  }

  private static void write(DuckDBWritableVector output, long row, @Nullable Object value) {
    if (value == null) {
      output.setNull(row);
    } else if (value instanceof String text) {
      output.setString(row, text);
    } else if (value instanceof Long number) {
      output.setLong(row, number);
    } else if (value instanceof Integer number) {
      output.setInt(row, number);
    } else if (value instanceof Double number) {
      output.setDouble(row, number);
    } else if (value instanceof Float number) {
      output.setFloat(row, number);
    } else {
      output.setBoolean(row, (Boolean) value);
    }
  }

  private static DuckDBColumnType columnType(Primitive type) {
    return DuckDBColumnType.valueOf(ExecutorSql.type(type));
  }
}
