package dev.tarn.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.sql.functions.Probe;
import dev.tarn.sql.functions.ProbeFile;
import dev.tarn.system.Jdbc;
import dev.tarn.system.TarnServer;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The recorded answers to the function probes are Spark's, and Tarn gives them over JDBC. */
class FunctionsIT {
  private static final Path SQL_MODULE = TarnServer.HOME.resolve("sql");

  /** With {@code -Dtarn.record=true}, first writes Spark's answer under each new probe. */
  @BeforeAll
  static void recordNewProbes() throws IOException {
    if (Boolean.getBoolean("tarn.record")) {
      Probe.Engine spark = spark();
      for (ProbeFile file : ProbeFile.all(SQL_MODULE)) {
        file.record(spark);
      }
    }
  }

  @TestFactory
  Stream<DynamicTest> sparkGivesTheRecordedAnswers() {
    return tests(spark());
  }

  @TestFactory
  Stream<DynamicTest> tarnGivesTheRecordedAnswers() throws SQLException {
    Connection connection = TarnServer.shared().connect();
    return tests(probe -> onTarn(connection, probe));
  }

  private static Stream<DynamicTest> tests(Probe.Engine engine) {
    return ProbeFile.all(SQL_MODULE).stream()
        .map(
            file ->
                DynamicTest.dynamicTest(
                    file.path().getFileName().toString(),
                    () -> assertThat(String.join("\n", file.differences(engine))).isEmpty()));
  }

  private static Probe.Engine spark() {
    SparkSession session = Spark.session().newSession();
    return new Probe.Engine() {
      @Override
      public boolean classifiesEveryError() {
        return false;
      }

      @Override
      public List<Probe.Cell> evaluate(Probe probe) {
        session.conf().set("spark.sql.session.timeZone", probe.zone());
        try {
          return session.sql(probe.query()).collectAsList().stream()
              .map(row -> new Probe.Cell(row.getString(1), row.getString(2)))
              .toList();
        } catch (Exception failure) {
          throw new Probe.Failure(failure);
        }
      }
    };
  }

  private static List<Probe.Cell> onTarn(Connection connection, Probe probe) {
    try (Statement statement = connection.createStatement()) {
      Jdbc.run(connection, "SET TIME ZONE '" + probe.zone() + "'");
      Map<Integer, Probe.Cell> cells = new TreeMap<>();
      ResultSet rows = statement.executeQuery(probe.query());
      while (rows.next()) {
        cells.put(rows.getInt(1), new Probe.Cell(rows.getString(2), rows.getString(3)));
      }
      return List.copyOf(cells.values());
    } catch (SQLException failure) {
      throw new Probe.Failure(failure);
    }
  }
}
