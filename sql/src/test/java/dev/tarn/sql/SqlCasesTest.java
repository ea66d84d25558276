package dev.tarn.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.sql.testing.CaseScript;
import dev.tarn.sql.testing.TestEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs the scripts in {@code cases/}; {@code -Dcases=a,b} picks some by name. */
class SqlCasesTest {
  private static TestEngine engine;

  @BeforeAll
  static void start(@TempDir Path folder) {
    engine = new TestEngine(folder);
  }

  @AfterAll
  static void stop() {
    engine.close();
  }

  @TestFactory
  Stream<DynamicTest> cases() throws IOException {
    String names = System.getProperty("cases", "*");
    List<CaseScript> cases = new ArrayList<>();
    try (var files =
        Files.newDirectoryStream(Path.of("src/test/resources/cases"), "{" + names + "}.sql")) {
      for (Path file : files) {
        cases.addAll(CaseScript.read(file));
      }
    }
    assertThat(cases).isNotEmpty();
    return cases.stream()
        .map(
            script ->
                DynamicTest.dynamicTest(
                    script.title(), () -> script.check(engine.session()::table)));
  }
}
