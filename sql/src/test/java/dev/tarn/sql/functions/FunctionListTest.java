package dev.tarn.sql.functions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tarn.model.errors.TarnException;
import dev.tarn.model.types.TypedValue;
import dev.tarn.sql.parser.TypeParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class FunctionListTest {
  private static final List<String> NAMED =
      Functions.names().stream()
          .filter(name -> name.matches("\\w+") && !name.equals("case"))
          .toList();

  @Test
  void theManualListsEveryFunctionAndNoOther() throws IOException {
    String manual = Files.readString(Path.of("../docs/functions.md"));
    String table =
        manual.substring(manual.indexOf("| Family |"), manual.indexOf("Aggregates take"));
    assertThat(Pattern.compile("`(\\w+)`").matcher(table).results().map(name -> name.group(1)))
        .containsExactlyInAnyOrderElementsOf(NAMED);
  }

  /** Whatever the number and types of its arguments, a function gives SQL or a user's error. */
  @Test
  void noArgumentsCrashAFunction() {
    List<Expr> values =
        new ArrayList<>(List.of(Expr.of(TypedValue.NULL), Expr.of("x"), Expr.of(-1)));
    for (String type :
        List.of(
            "int",
            "decimal(38,38)",
            "double",
            "string",
            "date",
            "interval day",
            "array<int>",
            "map<int,int>",
            "struct<a:int>")) {
      values.add(new Expr(TypeParser.parse(type), "c0"));
    }
    List<List<Expr>> calls = new ArrayList<>(List.of(List.of()));
    for (Expr first : values) {
      calls.add(List.of(first));
      values.forEach(
          second -> calls.addAll(List.of(List.of(first, second), List.of(first, second, second))));
    }
    Map<String, String> crashes = new TreeMap<>();
    for (String name : Functions.names()) {
      for (List<Expr> arguments : calls) {
        Throwable thrown = catchThrowable(() -> apply(name, arguments));
        if (thrown != null && !(thrown instanceof TarnException)) {
          crashes.putIfAbsent(name, arguments.stream().map(Expr::type).toList() + " " + thrown);
        }
      }
    }
    assertThat(crashes).isEmpty();
  }

  private static void apply(String name, List<Expr> arguments) {
    CallContext context = CallContext.TYPES_ONLY;
    Functions.scalar(name).ifPresent(function -> function.apply(arguments, context));
    Functions.generator(name).ifPresent(function -> function.apply(arguments, context));
    Functions.aggregate(name)
        .ifPresent(
            function ->
                function.apply(arguments, new Invocation(false, false, null, null), context));
  }
}
