package dev.tarn.server.catalog;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.metastore.FunctionDefinition;
import dev.tarn.model.names.ObjectName;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.catalogs.Details;
import dev.tarn.server.http.Requests;
import dev.tarn.sql.parser.TypeParser;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A function to create. Whether it is deterministic, and what it reads, follow from its body. */
public record FunctionRequest(
    @Nullable String name,
    @Nullable String catalogName,
    @Nullable String schemaName,
    @Nullable FunctionParameters inputParams,
    @Nullable String dataType,
    @Nullable String fullDataType,
    @Nullable FunctionParameters returnParams,
    @Nullable String routineBody,
    @Nullable String routineDefinition,
    @Nullable String comment,
    @Nullable String properties) {
  static final String TABLE_TYPE = "TABLE_TYPE";
  private static final ObjectMapper JSON = new ObjectMapper();

  ObjectName objectName() {
    return CatalogApi.schema(catalogName, schemaName).child(Requests.required("name", name));
  }

  FunctionDefinition definition() {
    if (routineBody != null && !routineBody.equals("SQL")) {
      throw GeneralError.UNSUPPORTED_FEATURE.with(
          "Functions are written in SQL, so the routine_body cannot be " + routineBody + ".");
    }
    boolean table = TABLE_TYPE.equals(dataType);
    String typeText = fullDataType == null || fullDataType.isEmpty() ? dataType : fullDataType;
    StructType columns = table ? FunctionParameters.toFields(returnParams) : StructType.of();
    if (table && columns.size() == 0) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with(
          "A table function needs its columns in return_params.");
    }
    return new FunctionDefinition(
        FunctionParameters.toFields(inputParams),
        table ? columns : TypeParser.parse(Requests.required("full_data_type", typeText)),
        table,
        Requests.required("routine_definition", routineDefinition),
        objectName().parent());
  }

  Details details() {
    if (properties == null || properties.isEmpty()) {
      return CatalogApi.details(comment, null);
    }
    try {
      return CatalogApi.details(
          comment, JSON.readValue(properties, new TypeReference<Map<String, String>>() {}));
    } catch (JsonProcessingException e) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with(
          "A function's properties are a string that holds a JSON object of strings.", e);
    }
  }
}
