package dev.tarn.server.metastore;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.errors.TarnException;
import dev.tarn.storage.files.DurableFiles;
import io.quarkus.narayana.jta.QuarkusTransaction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import javax.sql.DataSource;

/** Plain SQL on the metastore's database, in the thread's transaction if it has one. */
final class Database {
  private final DataSource source;

  /** Shared by all use of the database, and exclusive while it is closed to be rewritten. */
  private final ReadWriteLock open = new ReentrantReadWriteLock();

  Database(DataSource source) {
    this.source = source;
  }

  interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  /** Runs the work in a transaction of its own. */
  <T> T inTransaction(Callable<T> work) {
    open.readLock().lock();
    try {
      return QuarkusTransaction.requiringNew().call(work);
    } finally {
      open.readLock().unlock();
    }
  }

  <T> List<T> query(String sql, List<?> values, RowReader<T> reader) {
    open.readLock().lock();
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
    } finally {
      open.readLock().unlock();
    }
  }

  /** Runs a statement once for each list of values. */
  void update(String sql, List<? extends List<?>> batch) {
    open.readLock().lock();
    try (Connection connection = source.getConnection();
        PreparedStatement statement = connection.prepareStatement(sql)) {
      for (List<?> values : batch) {
        bind(statement, values);
        statement.addBatch();
      }
      statement.executeBatch();
    } catch (SQLException e) {
      throw failure("The metastore could not be written", e);
    } finally {
      open.readLock().unlock();
    }
  }

  /** H2 hands a commit to the operating system, which a power cut could still lose. */
  void forceToDisk() {
    open.readLock().lock();
    try (Connection connection = source.getConnection();
        Statement statement = connection.createStatement()) {
      statement.execute("CHECKPOINT SYNC");
    } catch (SQLException e) {
      throw failure("The change was made, but could not be forced to disk", e);
    } finally {
      open.readLock().unlock();
    }
  }

  /**
   * H2 leaves old pages in its file until it needs their room. This copies the live ones into a new
   * file, which takes the old one's place in one step. The next connection opens it.
   */
  void rewriteFile() {
    open.writeLock().lock();
    try {
      // A database in memory has no path.
      query("SELECT DATABASE_PATH()", List.of(), row -> Optional.ofNullable(row.getString(1)))
          .get(0)
          .ifPresent(name -> rewrite(Path.of(name + ".mv.db")));
    } finally {
      open.writeLock().unlock();
    }
  }

  private void rewrite(Path file) {
    try (Connection connection = source.getConnection();
        Statement statement = connection.createStatement()) {
      Object old = identity(file);
      statement.execute("SHUTDOWN COMPACT");
      if (identity(file).equals(old)) {
        throw new IOException("H2 kept the old file; the disk may be full");
      }
      DurableFiles.sync(DurableFiles.parent(file));
    } catch (SQLException e) {
      throw failure("The metastore's file could not be rewritten", e);
    } catch (IOException e) {
      throw DurableFiles.failure("rewrite", file, e);
    }
  }

  private static Object identity(Path file) throws IOException {
    return Files.readAttributes(file, BasicFileAttributes.class).fileKey();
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
