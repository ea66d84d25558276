package dev.tarn.sql.syntax;

/** A place in a statement's text, counted from 1. */
public record Position(int line, int column) {
  /** For syntax that no user typed. */
  public static final Position NONE = new Position(0, 0);

  /** Words to end an error's first sentence with; empty for {@link #NONE}. */
  public String suffix() {
    return line == 0 ? "" : " at line " + line + ", column " + column;
  }
}
