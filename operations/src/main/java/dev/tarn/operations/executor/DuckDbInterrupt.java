package dev.tarn.operations.executor;

import dev.tarn.model.errors.GeneralError;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import org.duckdb.DuckDBConnection;

/**
 * DuckDB's own interrupt, reached past its driver. Statement.cancel does nothing once rows stream,
 * and Connection.close waits for the very fetch that has to be stopped.
 */
final class DuckDbInterrupt {
  private static final Field HANDLE;
  private static final Method INTERRUPT;

  static {
    try {
      HANDLE = DuckDBConnection.class.getDeclaredField("connRef");
      HANDLE.setAccessible(true);
      INTERRUPT =
          Class.forName("org.duckdb.DuckDBNative")
              .getDeclaredMethod("duckdb_jdbc_interrupt", ByteBuffer.class);
      INTERRUPT.setAccessible(true);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This DuckDB driver cannot interrupt a connection.", e);
    }
  }

  private DuckDbInterrupt() {}

  /** The caller must keep the connection from closing meanwhile. */
  static void send(DuckDBConnection connection) {
    try {
      INTERRUPT.invoke(null, HANDLE.get(connection));
    } catch (ReflectiveOperationException e) {
      throw GeneralError.INTERNAL_ERROR.with("The executor could not be interrupted.", e);
    }
  }
}
