package dev.tarn.server.catalog;

import dev.tarn.model.metastore.FunctionDefinition;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.StructType;
import dev.tarn.server.http.Requests;
import dev.tarn.sql.parser.TypeParser;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A function's parameters, or a table function's columns, in requests and in replies. */
public record FunctionParameters(@Nullable List<Parameter> parameters) {
  public record Parameter(
      @Nullable String name,
      @Nullable String typeText,
      @Nullable String typeJson,
      @Nullable String typeName,
      @Nullable Integer typePrecision,
      @Nullable Integer typeScale,
      @Nullable Integer position,
      @Nullable String parameterType,
      @Nullable String parameterDefault,
      @Nullable String comment) {

    private Field toField() {
      return new Field(Requests.required("a parameter's name", name), type())
          .withMetadata(FunctionDefinition.DEFAULT, parameterDefault)
          .withMetadata(Field.COMMENT, comment);
    }

    private DataType type() {
      return TypeParser.parse(Requests.required("type_text for '" + name + "'", typeText));
    }
  }

  /**
   * @param kind PARAM or COLUMN
   */
  static FunctionParameters of(StructType fields, String kind) {
    List<Parameter> described = new ArrayList<>();
    for (ColumnInfo column : ColumnInfo.of(fields, List.of())) {
      described.add(
          new Parameter(
              column.name(),
              column.typeText(),
              column.typeJson(),
              column.typeName(),
              column.typePrecision(),
              column.typeScale(),
              column.position(),
              kind,
              fields.field(described.size()).metadataText(FunctionDefinition.DEFAULT),
              column.comment()));
    }
    return new FunctionParameters(described);
  }

  static StructType toFields(@Nullable FunctionParameters given) {
    List<Parameter> all = given == null || given.parameters == null ? List.of() : given.parameters;
    all.forEach(parameter -> Requests.required("a parameter", parameter));
    return new StructType(
        all.stream()
            .sorted(Comparator.comparing(it -> Objects.requireNonNullElse(it.position(), 0)))
            .map(Parameter::toField)
            .toList());
  }
}
