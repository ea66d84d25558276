package dev.tarn.sql.parser;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.errors.TarnException;
import dev.tarn.model.types.TypedValue;
import dev.tarn.sql.binding.BindingError;
import dev.tarn.sql.syntax.Relation;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A cursor over a statement's tokens. Keywords match in any case, and none is reserved here. */
public final class Tokens {
  /** The most characters in a statement. */
  public static final int MAX_LENGTH = 16 * 1024 * 1024;

  /** The deepest nesting of expressions, queries and types. */
  public static final int MAX_DEPTH = 200;

  private final String text;
  private final List<Token> tokens;
  private final Function<Tokens, @Nullable Relation> commands;
  private final Map<Integer, Integer> parameterIndexes = new HashMap<>();
  private final List<TypedValue> namedValues = new ArrayList<>();
  private Map<String, TypedValue> named = Map.of();
  private int index;
  private int depth;

  public Tokens(String text) {
    this(text, tokens -> null);
  }

  /** {@code commands} reads a DESCRIBE or SHOW that stands as a subquery, or gives null. */
  public Tokens(String text, Function<Tokens, @Nullable Relation> commands) {
    if (text.length() > MAX_LENGTH) {
      throw GeneralError.LIMIT_EXCEEDED.with(
          "The statement has %d characters; the limit is %d.".formatted(text.length(), MAX_LENGTH));
    }
    this.text = text;
    this.tokens = Lexer.split(text);
    this.commands = commands;
    for (Token token : tokens) {
      if (token.is("?")) {
        parameterIndexes.put(token.start(), parameterIndexes.size());
      }
    }
  }

  /** Gives the values of {@code :name} markers, before anything is read. */
  public Tokens withNamedParameters(Map<String, TypedValue> values) {
    named = Map.copyOf(values);
    return this;
  }

  /** The value of each {@code :name} marker that was read, by its parameter's index. */
  public List<TypedValue> namedValues() {
    return List.copyOf(namedValues);
  }

  public Token peek() {
    return peek(0);
  }

  public Token peek(int ahead) {
    return tokens.get(Math.min(index + ahead, tokens.size() - 1));
  }

  public Token next() {
    Token token = peek();
    index = Math.min(index + 1, tokens.size() - 1);
    return token;
  }

  /** Whether these keywords or symbols come next, in this order. */
  public boolean at(String... sequence) {
    for (int i = 0; i < sequence.length; i++) {
      if (!peek(i).is(sequence[i])) {
        return false;
      }
    }
    return true;
  }

  /** Passes over these keywords or symbols if they all come next. */
  public boolean accept(String... sequence) {
    boolean found = at(sequence);
    if (found) {
      index += sequence.length;
    }
    return found;
  }

  /** Passes over one of these keywords or symbols if it comes next. */
  public boolean acceptAny(String... choices) {
    return Arrays.stream(choices).anyMatch(this::accept);
  }

  public void expect(String... sequence) {
    for (String expected : sequence) {
      if (!accept(expected)) {
        throw expected(Character.isLetter(expected.charAt(0)) ? expected : "'" + expected + "'");
      }
    }
  }

  /** Whether only semicolons are left. */
  public boolean atEnd() {
    int ahead = 0;
    while (peek(ahead).is(";")) {
      ahead++;
    }
    return peek(ahead).kind() == Token.Kind.END;
  }

  public void expectEnd() {
    if (!atEnd()) {
      throw expected("the end of the statement");
    }
  }

  public String name() {
    if (!peek().isName() || peek().text().isEmpty()) {
      throw expected("a name");
    }
    return next().text();
  }

  /** A name with dots, or one given as {@code IDENTIFIER('a.b')}. */
  public List<String> dottedName() {
    if (at("IDENTIFIER", "(") && (peek(2).kind() == Token.Kind.STRING || peek(2).is(":"))) {
      expect("IDENTIFIER", "(");
      Tokens inner = new Tokens(string());
      expect(")");
      List<String> parts = nested(inner::dottedName);
      inner.expectEnd();
      return parts;
    }
    List<String> parts = new ArrayList<>(List.of(name()));
    while (at(".") && peek(1).isName()) {
      next();
      parts.add(name());
    }
    return List.copyOf(parts);
  }

  public boolean atString() {
    return peek().kind() == Token.Kind.STRING;
  }

  /** A string literal, or a named parameter that is one; adjacent literals are joined. */
  public String string() {
    if (atNamedParameter()) {
      String name = peek(1).text();
      if (namedValue().value() instanceof String value) {
        return value;
      }
      throw GeneralError.INVALID_PARAMETER_VALUE.with(
          "The parameter :" + name + " must be a string.");
    }
    if (!atString()) {
      throw expected("a string");
    }
    StringBuilder joined = new StringBuilder();
    while (atString()) {
      joined.append(next().text());
    }
    return joined.toString();
  }

  /** A whole number, with an optional sign. */
  public long integer() {
    String sign = at("-") || at("+") ? next().text() : "";
    if (peek().kind() != Token.Kind.NUMBER
        || !peek().text().matches("\\d{1,19}")
        || new BigInteger(sign + peek().text()).bitLength() >= Long.SIZE) {
      throw expected("a whole number");
    }
    return Long.parseLong(sign + next().text());
  }

  /** One or more items with commas between. */
  public <T> List<T> list(Supplier<T> item) {
    List<T> items = new ArrayList<>();
    do {
      items.add(item.get());
    } while (accept(","));
    return List.copyOf(items);
  }

  /** One or more items in parentheses. */
  public <T> List<T> enclosedList(Supplier<T> item) {
    expect("(");
    List<T> items = list(item);
    expect(")");
    return items;
  }

  /** The cursor's place, for {@link #reset} and {@link #textSince}. */
  public int mark() {
    return index;
  }

  public void reset(int mark) {
    index = mark;
  }

  /** The source of all that was read since the mark. */
  public String textSince(int mark) {
    return index == mark
        ? ""
        : text.substring(tokens.get(mark).start(), tokens.get(index - 1).end());
  }

  public int parameterCount() {
    return parameterIndexes.size();
  }

  /** A syntax error at the next token. */
  public TarnException expected(String what) {
    Token token = peek();
    String found =
        token.kind() == Token.Kind.END
            ? "the end of the statement"
            : "'" + text.substring(token.start(), Math.min(token.end(), token.start() + 40)) + "'";
    return SyntaxError.PARSE_SYNTAX_ERROR.with(
        "Syntax error%s: expected %s but found %s."
            .formatted(token.position().suffix(), what, found));
  }

  int parameter() {
    return Objects.requireNonNull(parameterIndexes.get(next().start()));
  }

  boolean atNamedParameter() {
    return at(":") && peek(1).kind() == Token.Kind.WORD && peek(1).start() == peek().end();
  }

  int namedParameter() {
    int start = peek().start();
    TypedValue value = namedValue();
    // A parser that backs up reads a marker again.
    if (parameterIndexes.putIfAbsent(start, parameterIndexes.size()) == null) {
      namedValues.add(value);
    }
    return Objects.requireNonNull(parameterIndexes.get(start));
  }

  private TypedValue namedValue() {
    next();
    Token name = next();
    TypedValue value = named.get(name.text());
    if (value == null) {
      throw BindingError.UNBOUND_SQL_PARAMETER.with(
          "The parameter :%s%s has no value.".formatted(name.text(), name.position().suffix()));
    }
    return value;
  }

  Optional<Relation> command() {
    return nested(() -> Optional.ofNullable(commands.apply(this)));
  }

  <T> T nested(Supplier<T> part) {
    int outer = depth;
    deepen();
    try {
      return part.get();
    } finally {
      depth = outer;
    }
  }

  /** Counts one more level until the enclosing {@link #nested} ends, for chains such as a+b+c. */
  void deepen() {
    if (++depth > MAX_DEPTH) {
      throw GeneralError.LIMIT_EXCEEDED.with(
          "The statement is nested more than %d levels deep%s."
              .formatted(MAX_DEPTH, peek().position().suffix()));
    }
  }
}
