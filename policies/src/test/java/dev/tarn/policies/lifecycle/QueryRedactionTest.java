package dev.tarn.policies.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class QueryRedactionTest {
  @Test
  void keepsTheShapeAndNoValue() {
    Map.of(
            "SELECT c1 FROM t2 WHERE a = 'it\\'s' AND b = 12.5e3",
            "SELECT c1 FROM t2 WHERE a = '?' AND b = ?",
            "SELECT `it's`, \"x\", r'\\', 'y'",
            "SELECT `it's`, '?', '?', '?'",
            "SELECT a -- it's 7\n, 'x' /* ' */, 'y'",
            "SELECT a \n, '?' , '?'",
            "SELECT a /* /* */ ' */, 'x'",
            "SELECT a ",
            "INSERT INTO t VALUES ('cut off",
            "INSERT INTO t VALUES ('?'",
            "SELECT '" + "ab\\'".repeat(50_000) + "'",
            "SELECT '?'")
        .forEach((sql, shape) -> assertThat(QueryRedaction.withoutValues(sql)).isEqualTo(shape));
  }

  @Test
  void findsWholeNamesInAnyCase() {
    Pattern name = QueryRedaction.mentionOf(List.of("old", "people"));
    assertThat(name.matcher("FROM main.s.`People`").find()).isTrue();
    assertThat(name.matcher("FROM people_2").find()).isFalse();
  }
}
