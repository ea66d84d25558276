package dev.tarn.server.catalog;

import dev.tarn.model.metastore.Metastore;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.UUID;

@Path(CatalogApi.ROOT + "/metastore_summary")
public class MetastoreResource {
  public record Summary(UUID metastoreId) {}

  private final Metastore metastore;

  MetastoreResource(Metastore metastore) {
    this.metastore = metastore;
  }

  @GET
  public Summary get() {
    return new Summary(metastore.id());
  }
}
