package dev.tarn.operations.catalogs;

import dev.tarn.model.names.Names;
import java.util.regex.Pattern;

/** Unity Catalog's rules for the name of a catalog, schema, table, view, function or location. */
public final class NameRules {
  static final int MAX_LENGTH = 255;

  private static final Pattern FORBIDDEN = Pattern.compile("[. /\\p{Cntrl}\\p{Cs}]");

  private NameRules() {}

  /** The name as it is stored, if it is allowed. */
  public static String checked(String name) {
    String folded = Names.fold(name);
    if (folded.isEmpty() || folded.length() > MAX_LENGTH) {
      throw CatalogError.INVALID_SCHEMA_OR_RELATION_NAME.with(
          "A name must have 1 to %d characters, not %d.".formatted(MAX_LENGTH, folded.length()));
    }
    if (FORBIDDEN.matcher(folded).find()) {
      throw CatalogError.INVALID_SCHEMA_OR_RELATION_NAME.with(
          Names.quote(name)
              + " is not a valid name: it may not hold a period, space, slash or control"
              + " character.");
    }
    return folded;
  }
}
