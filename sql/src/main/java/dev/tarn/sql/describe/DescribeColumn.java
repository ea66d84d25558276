package dev.tarn.sql.describe;

import dev.tarn.model.types.Field;
import dev.tarn.operations.executor.Rows;
import dev.tarn.operations.tables.ColumnRules;
import dev.tarn.sql.definition.RelationName;
import dev.tarn.sql.engine.Listing;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.storage.schema.TableMetadata;
import java.util.List;
import java.util.Objects;

/** DESCRIBE of one column or struct field. */
record DescribeColumn(RelationName table, List<String> column) implements Listing {
  @Override
  public Rows rows(StatementContext context) {
    TableMetadata columns = TableMetadata.of(table.columns(context));
    Field field =
        Objects.requireNonNull(columns.fieldsByPath().get(ColumnRules.resolve(columns, column)));
    return Report.of("info_name STRING, info_value STRING")
        .add("col_name", field.name())
        .add("data_type", DescribeRelation.typeText(field))
        .add("comment", Objects.requireNonNullElse(field.metadataText(Field.COMMENT), "NULL"))
        .rows();
  }
}
