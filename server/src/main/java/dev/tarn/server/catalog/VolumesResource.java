package dev.tarn.server.catalog;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.VolumeDefinition;
import dev.tarn.model.names.ObjectName;
import dev.tarn.model.names.SchemaName;
import dev.tarn.operations.catalogs.Browse;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.locations.LocalPaths;
import dev.tarn.operations.volumes.AlterVolume;
import dev.tarn.operations.volumes.CreateVolume;
import dev.tarn.operations.volumes.DropVolume;
import dev.tarn.operations.volumes.VolumeFiles;
import dev.tarn.server.http.Requests;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

@Path(CatalogApi.ROOT + "/volumes")
public class VolumesResource {
  public record NewVolume(
      @Nullable String name,
      @Nullable String catalogName,
      @Nullable String schemaName,
      @Nullable String volumeType,
      @Nullable String storageLocation,
      @Nullable String comment) {}

  public record VolumeInfo(
      String name,
      String catalogName,
      String schemaName,
      String fullName,
      UUID volumeId,
      String volumeType,
      String storageLocation,
      @Nullable String comment,
      @JsonUnwrapped Ownership ownership) {}

  private final CatalogApi api;

  VolumesResource(CatalogApi api) {
    this.api = api;
  }

  @POST
  public VolumeInfo create(@Nullable NewVolume body) {
    NewVolume volume = Requests.required("a body", body);
    SchemaName schema = CatalogApi.schema(volume.catalogName(), volume.schemaName());
    ObjectName name = schema.child(Requests.required("name", volume.name()));
    String url = CatalogApi.location("volume_type", volume.volumeType(), volume.storageLocation());
    return api.call(
        context -> info(context, schema, CreateVolume.run(context, name, url, volume.comment())));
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
                "volumes",
                page -> Browse.volumes(context, schema, page),
                entry -> info(context, schema, entry)));
  }

  @GET
  @Path("{fullName}")
  public VolumeInfo get(@PathParam("fullName") String fullName) {
    ObjectName name = CatalogApi.object(fullName, "volume");
    return api.call(context -> info(context, name.parent(), Browse.volume(context, name)));
  }

  @PATCH
  @Path("{fullName}")
  public VolumeInfo update(@PathParam("fullName") String fullName, @Nullable Update body) {
    ObjectName name = CatalogApi.object(fullName, "volume");
    Update update = Requests.required("a body", body).withoutProperties("A volume");
    return api.call(
        context ->
            info(context, name.parent(), AlterVolume.run(context, name, update.edit(context))));
  }

  @DELETE
  @Path("{fullName}")
  public Map<String, Object> delete(@PathParam("fullName") String fullName) {
    return api.run(context -> DropVolume.run(context, CatalogApi.object(fullName, "volume")));
  }

  private static VolumeInfo info(OperationContext context, SchemaName schema, Entry entry) {
    return new VolumeInfo(
        entry.name(),
        schema.catalog(),
        schema.schema(),
        schema.child(entry.name()).toString(),
        entry.id(),
        ((VolumeDefinition) entry.definition()).managed() ? "MANAGED" : "EXTERNAL",
        LocalPaths.url(VolumeFiles.folder(context, entry)),
        entry.comment(),
        Ownership.of(entry));
  }
}
