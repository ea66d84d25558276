package dev.tarn.model.metastore;

import dev.tarn.model.names.SchemaName;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.StructType;

/**
 * A function written in SQL.
 *
 * @param parameters each may have a comment, and the text of a default under {@link #DEFAULT}
 * @param returns the value's type; for a table function, the struct of its columns
 * @param body what follows RETURN, as its author wrote it: an expression or a query
 * @param madeIn the schema against which the body's names resolve
 */
public record FunctionDefinition(
    StructType parameters, DataType returns, boolean returnsTable, String body, SchemaName madeIn)
    implements Definition {
  public static final String DEFAULT = "default";

  @Override
  public Namespace namespace() {
    return Namespace.FUNCTION;
  }
}
