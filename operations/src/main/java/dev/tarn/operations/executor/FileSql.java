package dev.tarn.operations.executor;

import java.nio.file.Path;
import java.util.Collection;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** How the paths of files to read enter the executor's SQL. */
public final class FileSql {
  private static final Pattern GLOB_CHARACTER = Pattern.compile("[*?\\[]");

  private FileSql() {}

  /** A literal for exactly this file. The executor takes every path as a glob. */
  public static String path(Path file) {
    return ExecutorSql.string(GLOB_CHARACTER.matcher(file.toString()).replaceAll("[$0]"));
  }

  public static String paths(Collection<Path> files) {
    return files.stream().map(FileSql::path).collect(Collectors.joining(", ", "[", "]"));
  }
}
