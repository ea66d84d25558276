package dev.tarn.operations.tables;

import dev.tarn.operations.context.OperationContext;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Sets or removes a table's comment. */
public final class CommentOnTable {
  private CommentOnTable() {}

  public static void run(OperationContext context, TableHandle table, @Nullable String comment) {
    AlterTable.amend(
        context,
        table,
        "SET TBLPROPERTIES",
        Map.of("properties", Map.of("comment", Objects.requireNonNullElse(comment, ""))),
        transaction -> transaction.updateMetadata(transaction.metadata().withDescription(comment)));
  }
}
