package dev.tarn.operations.tables;

/** The keys of Delta's column metadata that a table's definition sets. */
public final class ColumnKeys {
  public static final String DEFAULT = "CURRENT_DEFAULT";
  public static final String GENERATED = "delta.generationExpression";
  public static final String IDENTITY_START = "delta.identity.start";
  public static final String IDENTITY_STEP = "delta.identity.step";
  public static final String IDENTITY_ALLOWS_VALUES = "delta.identity.allowExplicitInsert";
  public static final String IDENTITY_HIGH_WATER_MARK = "delta.identity.highWaterMark";
  public static final String TYPE_CHANGES = "delta.typeChanges";

  /** The type as declared, where it holds a CHAR(n) or VARCHAR(n). */
  public static final String DECLARED_TYPE = "__CHAR_VARCHAR_TYPE_STRING";

  private ColumnKeys() {}
}
