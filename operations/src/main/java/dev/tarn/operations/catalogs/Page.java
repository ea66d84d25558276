package dev.tarn.operations.catalogs;

/** A part of a list in order of name: at most {@code limit} entries after the name given. */
public record Page(String after, int limit) {
  public static final Page ALL = new Page("", Integer.MAX_VALUE);
}
