package dev.tarn.operations.information;

import dev.tarn.model.metastore.FunctionDefinition;
import dev.tarn.model.metastore.Namespace;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.DecimalType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.information.InformationView.Row;
import dev.tarn.operations.information.Sight.Seen;
import dev.tarn.operations.tables.ColumnKeys;
import dev.tarn.storage.schema.TableMetadata;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The views of tables' columns and of functions' parameters. Positions count from 1. */
final class ColumnViews {
  private static final String TYPE =
      "full_data_type, data_type, character_maximum_length LONG, numeric_precision INT, numeric_scale INT";
  private static final Pattern LIMITED_TEXT = Pattern.compile("(?i)(?:var)?char\\((\\d+)\\)");

  static final List<InformationView> ALL =
      List.of(
          new InformationView(
              "columns",
              ObjectViews.TABLE
                  + ", column_name, ordinal_position INT, column_default, is_nullable, "
                  + TYPE
                  + ", is_identity, is_generated, generation_expression, partition_index INT, comment",
              sight -> sight.all(Namespace.RELATION).flatMap(relation -> columns(sight, relation))),
          new InformationView(
              "parameters",
              ObjectViews.ROUTINE
                  + ", ordinal_position INT, parameter_mode, parameter_name, "
                  + TYPE
                  + ", parameter_default, comment",
              sight -> sight.all(Namespace.FUNCTION).flatMap(ColumnViews::parameters)));

  private ColumnViews() {}

  /** The type without its parameters, as the catalog's REST API names it. */
  static String simpleName(DataType type) {
    return type instanceof Primitive primitive && !type.isInterval()
        ? primitive.name()
        : type.toString().replaceFirst("(?s)[(< ].*", "").toUpperCase(Locale.ROOT);
  }

  private static Stream<Row> columns(Sight sight, Seen relation) {
    StructType columns = sight.columns(relation);
    List<String> partitions =
        sight.metadata(relation).map(TableMetadata::partitionColumns).orElse(List.of());
    return IntStream.range(0, columns.size())
        .mapToObj(
            position -> {
              Field column = columns.field(position);
              String generation = column.metadataText(ColumnKeys.GENERATED);
              int partition = partitions.indexOf(column.name());
              Row start =
                  relation
                      .names()
                      .and(
                          column.name(),
                          position + 1,
                          column.metadataText(ColumnKeys.DEFAULT),
                          InformationView.yesOrNo(column.nullable()));
              return typed(start, column)
                  .and(
                      InformationView.yesOrNo(
                          column.metadata().containsKey(ColumnKeys.IDENTITY_START)),
                      InformationView.yesOrNo(generation != null),
                      generation,
                      partition < 0 ? null : partition + 1,
                      column.metadataText(Field.COMMENT));
            });
  }

  private static Stream<Row> parameters(Seen routine) {
    StructType parameters = ((FunctionDefinition) routine.entry().definition()).parameters();
    return IntStream.range(0, parameters.size())
        .mapToObj(
            position -> {
              Field parameter = parameters.field(position);
              return typed(routine.names().and(position + 1, "IN", parameter.name()), parameter)
                  .and(
                      parameter.metadataText(FunctionDefinition.DEFAULT),
                      parameter.metadataText(Field.COMMENT));
            });
  }

  private static Row typed(Row start, Field field) {
    String declared =
        Objects.toString(field.metadataText(ColumnKeys.DECLARED_TYPE), field.type().toString());
    Matcher limited = LIMITED_TEXT.matcher(declared);
    Row named =
        start.and(
            declared,
            simpleName(field.type()),
            limited.matches() ? Long.valueOf(limited.group(1)) : null);
    return field.type() instanceof DecimalType decimal
        ? named.and(decimal.precision(), decimal.scale())
        : named.and(null, null);
  }
}
