package dev.tarn.server.governance;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.metastore.Metastore;
import dev.tarn.model.names.ObjectName;
import dev.tarn.operations.access.SecurableType;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.tags.AssignTags;
import dev.tarn.operations.tags.Taggable;
import dev.tarn.operations.tags.Tags;
import dev.tarn.server.catalog.CatalogApi;
import dev.tarn.server.catalog.Paging;
import dev.tarn.server.http.Requests;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The tags on catalogs, schemas, tables, columns and volumes. */
@Path(CatalogApi.ROOT + "/entity-tag-assignments")
public class TagAssignmentsResource {
  private static final String TAGS = "{entityType}/{entityName}/tags";
  private static final String TAG = TAGS + "/{tagKey}";
  private static final String COLUMNS = "columns";
  private static final Map<String, SecurableType> TYPES =
      Map.of(
          "catalogs", SecurableType.CATALOG,
          "schemas", SecurableType.SCHEMA,
          "tables", SecurableType.TABLE,
          "volumes", SecurableType.VOLUME);

  public record TagAssignment(
      @Nullable String entityType,
      @Nullable String entityName,
      @Nullable String tagKey,
      @Nullable String tagValue,
      @Nullable Boolean inherited) {}

  private final CatalogApi api;
  private final Metastore metastore;

  TagAssignmentsResource(CatalogApi api, Metastore metastore) {
    this.api = api;
    this.metastore = metastore;
  }

  @POST
  public TagAssignment create(@Nullable TagAssignment body) {
    TagAssignment tag = Requests.required("a body", body);
    return set(
        Requests.required("entity_type", tag.entityType()),
        Requests.required("entity_name", tag.entityName()),
        Map.entry(
            Requests.required("tag_key", tag.tagKey()),
            Objects.requireNonNullElse(tag.tagValue(), "")),
        AssignTags.Expecting.ABSENT);
  }

  @GET
  @Path(TAGS)
  public Map<String, Object> list(
      @PathParam("entityType") String type,
      @PathParam("entityName") String name,
      @QueryParam("include_inherited") @Nullable String inherited,
      @BeanParam Paging paging) {
    Map<String, TagAssignment> tags =
        api.call(context -> assignments(target(context, type, name), type, name, inherited));
    return paging.among("tag_assignments", tags.entrySet(), Map.Entry::getKey, Map.Entry::getValue);
  }

  @GET
  @Path(TAG)
  public TagAssignment get(
      @PathParam("entityType") String type,
      @PathParam("entityName") String name,
      @PathParam("tagKey") String key,
      @QueryParam("include_inherited") @Nullable String inherited) {
    return api.call(
        context -> {
          Taggable target = target(context, type, name);
          return Optional.ofNullable(assignments(target, type, name, inherited).get(key))
              .orElseThrow(() -> AssignTags.notFound(context, target, key));
        });
  }

  @PATCH
  @Path(TAG)
  public TagAssignment update(
      @PathParam("entityType") String type,
      @PathParam("entityName") String name,
      @PathParam("tagKey") String key,
      @QueryParam("update_mask") @Nullable String updateMask,
      @Nullable TagAssignment body) {
    String value = Requests.required("a body", body).tagValue();
    if (!UpdateMask.of(updateMask, Set.of("tag_value")).changes("tag_value", value)) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with("The request lacks tag_value.");
    }
    return set(
        type,
        name,
        Map.entry(key, Objects.requireNonNullElse(value, "")),
        AssignTags.Expecting.PRESENT);
  }

  @DELETE
  @Path(TAG)
  public Map<String, Object> delete(
      @PathParam("entityType") String type,
      @PathParam("entityName") String name,
      @PathParam("tagKey") String key) {
    return api.run(
        context ->
            AssignTags.unset(
                    context,
                    target(context, type, name),
                    List.of(key),
                    AssignTags.Expecting.PRESENT)
                .run(context));
  }

  private TagAssignment set(
      String type, String name, Map.Entry<String, String> tag, AssignTags.Expecting expecting) {
    api.run(
        context ->
            AssignTags.set(context, target(context, type, name), Map.ofEntries(tag), expecting)
                .run(context));
    return new TagAssignment(type, name, tag.getKey(), tag.getValue(), false);
  }

  private Map<String, TagAssignment> assignments(
      Taggable target, String type, String name, @Nullable String inherited) {
    Map<String, String> own = target.tags(metastore);
    boolean inherits = Requests.flag("include_inherited", inherited) && target.column() == null;
    Map<String, TagAssignment> tags = new HashMap<>();
    (inherits ? Tags.effective(metastore, target.entry()) : own)
        .forEach(
            (key, value) ->
                tags.put(key, new TagAssignment(type, name, key, value, !own.containsKey(key))));
    return tags;
  }

  private static Taggable target(OperationContext context, String type, String name) {
    if (type.equals(COLUMNS)) {
      // Only a column's name may hold a period.
      String[] parts = name.split("\\.", 4);
      if (parts.length < 4) {
        throw GeneralError.INVALID_PARAMETER_VALUE.with(
            "'%s' is not a name of the form catalog.schema.table.column.".formatted(name));
      }
      return Taggable.column(context, ObjectName.of(parts[0], parts[1], parts[2]), parts[3]);
    }
    SecurableType kind = TYPES.get(type);
    if (kind == null) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with(
          "entity_type must be catalogs, schemas, tables, columns or volumes, not '%s'."
              .formatted(type));
    }
    return Taggable.named(context, kind, List.of(name.split("\\.", -1)));
  }
}
