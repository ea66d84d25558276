package dev.tarn.server.metastore;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.errors.TarnException;
import io.quarkus.narayana.jta.QuarkusTransaction;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import javax.sql.DataSource;

/** Plain SQL on the metastore's database, in the thread's transaction if it has one. */
record Database(DataSource source) {
  interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  /** Runs the work in a transaction of its own. */
  <T> T inTransaction(Callable<T> work) {
    return QuarkusTransaction.requiringNew().call(work);
  }

  <T> List<T> query(String sql, List<?> values, RowReader<T> reader) {
    try (Connection connection = source.getConnection();
        PreparedStatement statement = connection.prepareStatement(sql)) {
      bind(statement, values);
      List<T> read = new ArrayList<>();
      try (ResultSet rows = statement.executeQuery()) {
        while (rows.next()) {
          read.add(reader.read(rows));
        }
      }
      return read;
    } catch (SQLException e) {
      throw failure("The metastore could not be read", e);
    }
  }

  /** Runs a statement once for each list of values. */
  void update(String sql, List<? extends List<?>> batch) {
    try (Connection connection = source.getConnection();
        PreparedStatement statement = connection.prepareStatement(sql)) {
      for (List<?> values : batch) {
        bind(statement, values);
        statement.addBatch();
      }
      statement.executeBatch();
    } catch (SQLException e) {
      throw failure("The metastore could not be written", e);
    }
  }

  /** H2 hands a commit to the operating system, which a power cut could still lose. */
  void forceToDisk() {
    try (Connection connection = source.getConnection();
        Statement statement = connection.createStatement()) {
      statement.execute("CHECKPOINT SYNC");
    } catch (SQLException e) {
      throw failure("The change was made, but could not be forced to disk", e);
    }
  }

  private static void bind(PreparedStatement statement, List<?> values) throws SQLException {
    for (int i = 0; i < values.size(); i++) {
      statement.setObject(i + 1, values.get(i));
    }
  }

  private static TarnException failure(String what, SQLException cause) {
    return GeneralError.IO_ERROR.with(what + ": " + cause.getMessage(), cause);
  }
}
