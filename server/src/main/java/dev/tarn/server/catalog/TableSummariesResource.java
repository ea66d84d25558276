package dev.tarn.server.catalog;

import dev.tarn.model.names.SchemaName;
import dev.tarn.operations.catalogs.Browse;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A schema's tables without their columns, for which no table's log has to be opened. */
@Path(CatalogApi.ROOT + "/table-summaries")
public class TableSummariesResource {
  private static final int MAX_PAGE = 10_000;

  public record TableSummary(String name, String fullName, String tableType, String owner) {}

  private final CatalogApi api;

  TableSummariesResource(CatalogApi api) {
    this.api = api;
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
                "tables",
                MAX_PAGE,
                page -> Browse.relations(context, schema, page),
                entry ->
                    new TableSummary(
                        entry.name(),
                        schema.child(entry.name()).toString(),
                        TableInfo.type(entry),
                        entry.owner())));
  }
}
