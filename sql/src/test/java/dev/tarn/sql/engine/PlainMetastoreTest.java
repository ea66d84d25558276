package dev.tarn.sql.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.model.metastore.InMemoryMetastore;
import dev.tarn.model.metastore.Metastore;
import dev.tarn.model.metastore.MetastoreWriter;
import dev.tarn.operations.catalogs.Bootstrap;
import dev.tarn.operations.context.Lakehouse;
import dev.tarn.operations.executor.ExecutorSettings;
import dev.tarn.sql.testing.TestSession;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.time.Clock;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A metastore that implements only the methods that have no default, and so has no attachments. */
class PlainMetastoreTest {
  @Test
  void tablesWorkAndGovernanceIsRefused(@TempDir Path folder) {
    Metastore plain = withDefaults(Metastore.class, new InMemoryMetastore());
    try (Lakehouse lakehouse =
        Lakehouse.open(folder, plain, Clock.systemUTC(), new ExecutorSettings(256L << 20, 1))) {
      Bootstrap.run(lakehouse);
      SqlEngine engine = new SqlEngine(lakehouse);
      TestSession sql = new TestSession(engine, engine.openSession("admin"));
      sql.run(
          "CREATE TABLE t (a INT, b INT) TBLPROPERTIES ('delta.columnMapping.mode' = 'name')",
          "INSERT INTO t VALUES (1, 1)",
          "INSERT INTO t VALUES (2, 2)",
          "OPTIMIZE t",
          "OPTIMIZE t ZORDER BY (a)",
          "DELETE FROM t WHERE a = 1",
          "RESTORE TABLE t TO VERSION AS OF 2",
          "ALTER TABLE t RENAME COLUMN b TO c",
          "ALTER TABLE t CLUSTER BY (a)",
          "CREATE TABLE u SHALLOW CLONE t",
          "CREATE OR REPLACE TABLE t AS SELECT 3 AS a",
          "VACUUM t",
          "ALTER TABLE u RENAME TO w",
          "DROP TABLE w",
          "UNDROP TABLE w",
          "CREATE FUNCTION twice(n INT) RETURN 2 * n",
          "CREATE VIEW v AS SELECT twice(c) AS n FROM w");
      assertThat(sql.lines("SELECT n FROM v ORDER BY n")).containsExactly("2", "4");
      assertThatThrownBy(() -> sql.run("ALTER TABLE t SET TAGS ('pii' = 'yes')"))
          .hasMessageContaining("This metastore cannot keep");
    }
  }

  private static <T> T withDefaults(Class<T> type, T real) {
    InvocationHandler handler =
        (proxy, method, arguments) -> {
          if (method.isDefault()) {
            return InvocationHandler.invokeDefault(proxy, method, arguments);
          }
          if (!method.getName().equals("transact")) {
            return method.invoke(real, arguments);
          }
          @SuppressWarnings("unchecked") // The one parameter of transact.
          var work = (Function<MetastoreWriter, Object>) arguments[0];
          return ((Metastore) real)
              .transact(writer -> work.apply(withDefaults(MetastoreWriter.class, writer)));
        };
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
  }
}
