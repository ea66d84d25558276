package dev.tarn.operations.locations;

import dev.tarn.model.errors.GeneralError;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns what users write into paths that can be compared. */
public final class LocalPaths {
  private static final Pattern FILE_URL = Pattern.compile("(?is)file:(?://|(?=/[^/]))(/.*)");

  private LocalPaths() {}

  /** The {@code file:} URL of a folder, as results show it. */
  public static String url(Path path) {
    String url = path.toUri().toString();
    return url.endsWith("/") && path.getParent() != null ? url.substring(0, url.length() - 1) : url;
  }

  public static boolean overlap(Path left, Path right) {
    return left.startsWith(right) || right.startsWith(left);
  }

  /** Reads a {@code file:} URL, whose escapes are decoded, or an absolute path, which has none. */
  public static Path parse(String text) {
    Matcher url = FILE_URL.matcher(text);
    if (!url.matches() && !text.startsWith("/")) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with(
          "'%s' is neither a file:/// URL nor an absolute path.".formatted(text));
    }
    try {
      return Path.of(
          url.matches()
              ? URLDecoder.decode(url.group(1).replace("+", "%2B"), StandardCharsets.UTF_8)
              : text);
    } catch (IllegalArgumentException malformed) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with(
          "'%s' is not a valid path: %s".formatted(text, malformed.getMessage()), malformed);
    }
  }

  /** The path without {@code ..} and links. Its last parts need not exist. */
  public static Path real(Path path) throws IOException {
    Path whole = path.toAbsolutePath().normalize();
    Path existing = whole;
    while (!Files.exists(existing, LinkOption.NOFOLLOW_LINKS)) {
      existing = Objects.requireNonNull(existing.getParent());
    }
    return existing.toRealPath().resolve(existing.relativize(whole));
  }
}
