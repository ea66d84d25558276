package dev.tarn.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptTest {
  private static List<String> texts(String script) {
    return Script.split("test", script).stream().map(Script.Step::text).toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT 'a;b'",
        "SELECT 'it\\'s;'",
        "SELECT 'it''s;'",
        "SELECT \"a;\\\"b\"",
        "SELECT `a;'b`",
        "SELECT r'\\'",
        "SELECT 1 /* ;' */ + 2",
        "SELECT 1 -- ;'\n + 2",
        "SELECT 1\n!= 2"
      })
  void aSemicolonInQuotesOrACommentEndsNothing(String statement) {
    assertThat(texts(statement + "; SELECT 0;")).containsExactly(statement, "SELECT 0");
  }

  @Test
  void stepsKnowTheirLinesAndGapsAreSkipped() {
    assertThat(
            Script.split("f", "\uFEFF-- a\n;; /* b\n */ SELECT\n1;\n!tables\r\nSELECT 2; -- end"))
        .containsExactly(
            new Script.Step("f", 3, "SELECT\n1"),
            new Script.Step("f", 5, "!tables"),
            new Script.Step("f", 6, "SELECT 2"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"SELECT 'a; SELECT 2", "SELECT `a; b", "/* a; b", "SELECT 'a\\"})
  void whatIsUnclosedIsKeptForTheServerToReport(String script) {
    assertThat(texts(script)).containsExactly(script);
  }

  @Test
  void aHugeStatementIsOneStep() {
    String insert =
        "INSERT INTO t VALUES "
            + "(1, 'a\\';'), ".repeat(50_000)
            + "('"
            + "\\n".repeat(50_000)
            + "')";
    assertThat(texts(insert + ";")).containsExactly(insert);
  }
}
