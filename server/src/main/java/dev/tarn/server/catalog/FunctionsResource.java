package dev.tarn.server.catalog;

import dev.tarn.model.names.ObjectName;
import dev.tarn.model.names.SchemaName;
import dev.tarn.operations.catalogs.Browse;
import dev.tarn.operations.routines.DropFunction;
import dev.tarn.server.http.Requests;
import dev.tarn.sql.definition.DefinitionsInParts;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Path(CatalogApi.ROOT + "/functions")
public class FunctionsResource {
  public record NewFunction(@Nullable FunctionRequest functionInfo) {}

  private final CatalogApi api;

  FunctionsResource(CatalogApi api) {
    this.api = api;
  }

  @POST
  public FunctionInfo create(@Nullable NewFunction body) {
    FunctionRequest function =
        Requests.required("function_info", Requests.required("a body", body).functionInfo());
    ObjectName name = function.objectName();
    api.define(
        "FUNCTION",
        name,
        DefinitionsInParts.function(name, function.definition(), function.details()));
    return read(name);
  }

  @GET
  public Map<String, Object> list(
      @QueryParam("catalog_name") @Nullable String catalogName,
      @QueryParam("schema_name") @Nullable String schemaName,
      @BeanParam Paging paging) {
    SchemaName schema = CatalogApi.schema(catalogName, schemaName);
    return api.call(
        context ->
            paging.list(
                "functions",
                page -> Browse.functions(context, schema, page),
                entry -> FunctionInfo.of(schema, entry)));
  }

  @GET
  @Path("{fullName}")
  public FunctionInfo get(@PathParam("fullName") String fullName) {
    return read(CatalogApi.object(fullName, "function"));
  }

  @DELETE
  @Path("{fullName}")
  public Map<String, Object> delete(@PathParam("fullName") String fullName) {
    return api.run(context -> DropFunction.run(context, CatalogApi.object(fullName, "function")));
  }

  private FunctionInfo read(ObjectName name) {
    return FunctionInfo.of(name.parent(), api.call(context -> Browse.function(context, name)));
  }
}
