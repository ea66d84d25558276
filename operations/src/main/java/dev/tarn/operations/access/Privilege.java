package dev.tarn.operations.access;

/** What an operation needs of the object that it names. */
public enum Privilege {
  /** Seeing that it exists, and its definition. */
  BROWSE(false),
  /** Reading its rows or files, or calling it. */
  SELECT(false),
  /** Making it. */
  CREATE(true),
  /** Changing its rows or files. */
  MODIFY(true),
  /** Altering, renaming or dropping it. */
  MANAGE(true);

  private final boolean changes;

  Privilege(boolean changes) {
    this.changes = changes;
  }

  boolean changes() {
    return changes;
  }
}
