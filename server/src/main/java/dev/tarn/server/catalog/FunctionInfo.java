package dev.tarn.server.catalog;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.FunctionDefinition;
import dev.tarn.model.names.SchemaName;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.StructType;
import dev.tarn.server.http.TypeNames;
import dev.tarn.storage.json.LogJson;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A function as Unity Catalog describes it. */
public record FunctionInfo(
    String name,
    String catalogName,
    String schemaName,
    String fullName,
    UUID functionId,
    @JsonUnwrapped Signature signature,
    @JsonUnwrapped Routine routine,
    @Nullable String comment,
    String properties,
    @JsonUnwrapped Ownership ownership) {

  public record Signature(
      FunctionParameters inputParams,
      String dataType,
      String fullDataType,
      @Nullable FunctionParameters returnParams) {

    static Signature of(FunctionDefinition function) {
      FunctionParameters inputs = FunctionParameters.of(function.parameters(), "PARAM");
      DataType returns = function.returns();
      return function.returnsTable()
          ? new Signature(
              inputs,
              FunctionRequest.TABLE_TYPE,
              TypeNames.sql(returns),
              FunctionParameters.of((StructType) returns, "COLUMN"))
          : new Signature(inputs, TypeNames.kind(returns), TypeNames.sql(returns), null);
    }
  }

  public record Routine(
      String routineBody,
      String routineDefinition,
      String parameterStyle,
      String securityType,
      String specificName) {}

  static FunctionInfo of(SchemaName schema, Entry entry) {
    FunctionDefinition function = (FunctionDefinition) entry.definition();
    return new FunctionInfo(
        entry.name(),
        schema.catalog(),
        schema.schema(),
        schema.child(entry.name()).toString(),
        entry.id(),
        Signature.of(function),
        new Routine("SQL", function.body(), "S", "DEFINER", entry.name()),
        entry.comment(),
        LogJson.write(entry.properties()),
        Ownership.of(entry));
  }
}
