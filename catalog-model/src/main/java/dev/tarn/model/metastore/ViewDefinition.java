package dev.tarn.model.metastore;

import dev.tarn.model.names.SchemaName;
import dev.tarn.model.types.StructType;

/**
 * A view.
 *
 * @param text the query as its author wrote it
 * @param madeIn the schema against which the query's names resolve
 * @param columns the view's columns when it was made, with their comments
 * @param renamesColumns whether the author listed the columns, which then name the query's by
 *     position; otherwise they pick the query's columns by name
 */
public record ViewDefinition(
    String text, SchemaName madeIn, StructType columns, boolean renamesColumns)
    implements Definition {
  @Override
  public Namespace namespace() {
    return Namespace.RELATION;
  }
}
