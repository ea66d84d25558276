package dev.tarn.sql.functions;

import static dev.tarn.model.types.Primitive.BINARY;
import static dev.tarn.model.types.Primitive.INT;
import static dev.tarn.model.types.Primitive.LONG;
import static dev.tarn.model.types.Primitive.STRING;
import static dev.tarn.sql.functions.FunctionError.ARITHMETIC_OVERFLOW;
import static dev.tarn.sql.functions.FunctionError.CANNOT_DECODE_URL;
import static dev.tarn.sql.functions.FunctionError.CONVERSION_INVALID_INPUT;
import static dev.tarn.sql.functions.FunctionError.INVALID_PARAMETER_VALUE;
import static dev.tarn.sql.functions.FunctionError.INVALID_URL;
import static dev.tarn.sql.functions.FunctionError.MALFORMED_CHARACTER_CODING;

import java.math.BigInteger;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Functions between bytes and text, among number bases, and on URLs. */
final class Encodings {
  private static final Set<String> CHARSETS =
      Set.of("US-ASCII", "ISO-8859-1", "UTF-8", "UTF-16", "UTF-16BE", "UTF-16LE", "UTF-32");
  private static final BigInteger UNSIGNED_RANGE = BigInteger.ONE.shiftLeft(Long.SIZE);

  private Encodings() {}

  static void register(Registry table) {
    table.sql("hex", List.of(LONG), STRING, "hex($0)");
    table.sql("hex", List.of(BINARY), STRING, "hex($0)");
    table.sql("hex", List.of(STRING), STRING, "hex(encode($0))");
    table.sql(
        "unhex",
        List.of(STRING),
        BINARY,
        "CASE WHEN regexp_full_match($0, '[0-9a-fA-F]*') THEN unhex($0) END");
    table.sql("bin", List.of(LONG), STRING, "bin($0)");
    table.java(
        "conv",
        List.of(STRING, INT, INT),
        STRING,
        a -> convert(a.text(0).strip(), a.integer(1), a.integer(2)));
    table.java(
        "base64", List.of(BINARY), STRING, a -> Base64.getMimeEncoder().encodeToString(a.bytes(0)));
    table.java("unbase64", List.of(STRING), BINARY, a -> fromBase64(a.text(0)));
    table.java(
        "encode", List.of(STRING, STRING), BINARY, a -> encode(a.text(0), charset(a.text(1))));
    Routine decode =
        table.routines.add(
            "decode", List.of(BINARY, STRING), STRING, a -> decode(a.bytes(0), charset(a.text(1))));
    table.add(
        "decode",
        2,
        Registry.MANY,
        call ->
            call.size() == 2
                ? decode.call(call.as(0, BINARY), call.as(1, STRING))
                : Conditionals.lookUp(call));
    table.java(
        "url_encode",
        List.of(STRING),
        STRING,
        a -> URLEncoder.encode(a.text(0), StandardCharsets.UTF_8));
    table.java("url_decode", List.of(STRING), STRING, a -> urlDecode(a.text(0)));
    table.java("parse_url", List.of(STRING, STRING), STRING, a -> urlPart(a.text(0), a.text(1)));
    table.java(
        "parse_url",
        List.of(STRING, STRING, STRING),
        STRING,
        a -> {
          String query = a.text(1).equals("QUERY") ? urlPart(a.text(0), "QUERY") : null;
          return Arrays.stream(Objects.requireNonNullElse(query, "").split("&", -1))
              .filter(pair -> pair.startsWith(a.text(2) + "="))
              .map(pair -> pair.substring(a.text(2).length() + 1))
              .findFirst()
              .orElse(null);
        });
  }

  /** Reads digits up to the first that is none, as 64 bits; a negative base asks for a sign. */
  private static @Nullable String convert(String text, int from, int to) {
    int radix = Math.abs(to);
    if (text.isEmpty() || Math.min(from, radix) < 2 || Math.max(from, radix) > 36) {
      return null;
    }
    boolean negative = text.startsWith("-");
    BigInteger value = BigInteger.ZERO;
    for (int i = negative ? 1 : 0;
        i < text.length() && text.charAt(i) < 128 && Character.digit(text.charAt(i), from) >= 0;
        i++) {
      value =
          value
              .multiply(BigInteger.valueOf(from))
              .add(BigInteger.valueOf(Character.digit(text.charAt(i), from)));
      if (value.compareTo(UNSIGNED_RANGE) >= 0) {
        throw ARITHMETIC_OVERFLOW.with("The number '" + text + "' has more than 64 bits.");
      }
    }
    long bits = value.longValue();
    String digits =
        to > 0
            ? Long.toUnsignedString(!negative ? bits : bits < 0 ? -1 : -bits, radix)
            : (negative || bits < 0 ? "-" : "")
                + Long.toUnsignedString(bits < 0 ? -bits : bits, radix);
    return digits.toUpperCase(Locale.ROOT);
  }

  private static byte[] fromBase64(String text) {
    try {
      return Base64.getMimeDecoder().decode(text);
    } catch (IllegalArgumentException invalid) {
      throw CONVERSION_INVALID_INPUT.with("The value '" + text + "' is not Base64.", invalid);
    }
  }

  private static Charset charset(String name) {
    if (!CHARSETS.contains(name.toUpperCase(Locale.ROOT))) {
      throw INVALID_PARAMETER_VALUE.with(
          "The charset must be one of " + new TreeSet<>(CHARSETS) + ", but is " + name + ".");
    }
    return Charset.forName(name);
  }

  private static byte[] encode(String text, Charset charset) {
    if (!charset.newEncoder().canEncode(CharBuffer.wrap(text))) {
      throw MALFORMED_CHARACTER_CODING.with("The text cannot be written in " + charset + ".");
    }
    return text.getBytes(charset);
  }

  private static String decode(byte[] bytes, Charset charset) {
    try {
      return charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException invalid) {
      throw MALFORMED_CHARACTER_CODING.with("The bytes are not valid " + charset + ".", invalid);
    }
  }

  private static String urlDecode(String text) {
    try {
      return URLDecoder.decode(text, StandardCharsets.UTF_8);
    } catch (IllegalArgumentException invalid) {
      throw CANNOT_DECODE_URL.with("The value '" + text + "' has a malformed % escape.", invalid);
    }
  }

  private static @Nullable String urlPart(String text, String part) {
    URI url;
    try {
      url = new URI(text);
    } catch (URISyntaxException invalid) {
      throw INVALID_URL.with("The URL is invalid: " + invalid.getMessage(), invalid);
    }
    return switch (part) {
      case "HOST" -> url.getHost();
      case "PATH" -> url.getRawPath();
      case "QUERY" -> url.getRawQuery();
      case "REF" -> url.getRawFragment();
      case "PROTOCOL" -> url.getScheme();
      case "FILE" ->
          url.getRawQuery() == null ? url.getRawPath() : url.getRawPath() + "?" + url.getRawQuery();
      case "AUTHORITY" -> url.getRawAuthority();
      case "USERINFO" -> url.getRawUserInfo();
      default -> null;
    };
  }
}
