package dev.tarn.server.governance;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.metastore.Metastore;
import dev.tarn.operations.tags.GovernTag;
import dev.tarn.operations.tags.GovernedTags;
import dev.tarn.policies.governance.GovernedTag;
import dev.tarn.server.catalog.CatalogApi;
import dev.tarn.server.catalog.Paging;
import dev.tarn.server.http.Requests;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Governed tags, which Databricks' routes call tag policies. */
@Path("/api/2.1/tag-policies")
public class TagPoliciesResource {
  public record TagValue(@Nullable String name) {}

  public record NewTagPolicy(
      @Nullable String tagKey,
      @Nullable String description,
      @Nullable List<@Nullable TagValue> values) {}

  public record TagPolicy(
      String tagKey,
      UUID id,
      @Nullable String description,
      List<TagValue> values,
      String createTime,
      String updateTime) {
    static TagPolicy of(GovernedTag tag) {
      return new TagPolicy(
          tag.key(),
          tag.id(),
          tag.description(),
          tag.values().stream().map(TagValue::new).toList(),
          tag.created().at().toString(),
          tag.updated().at().toString());
    }
  }

  private final CatalogApi api;
  private final Metastore metastore;

  TagPoliciesResource(CatalogApi api, Metastore metastore) {
    this.api = api;
    this.metastore = metastore;
  }

  @POST
  public TagPolicy create(@Nullable NewTagPolicy body) {
    NewTagPolicy tag = Requests.required("a body", body);
    String key = Requests.required("tag_key", tag.tagKey());
    List<String> values = Objects.requireNonNullElse(names(tag.values()), List.of());
    api.run(context -> GovernTag.create(context, key, tag.description(), values).run(context));
    return get(key);
  }

  @GET
  public Map<String, Object> list(
      @QueryParam("page_size") @Nullable String pageSize,
      @QueryParam("page_token") @Nullable String pageToken) {
    return Paging.of(pageSize, pageToken)
        .among("tag_policies", GovernedTags.all(metastore), GovernedTag::key, TagPolicy::of);
  }

  @GET
  @Path("{tagKey}")
  public TagPolicy get(@PathParam("tagKey") String key) {
    return TagPolicy.of(GovernedTags.get(metastore, key));
  }

  @PATCH
  @Path("{tagKey}")
  public TagPolicy update(
      @PathParam("tagKey") String key,
      @QueryParam("update_mask") @Nullable String updateMask,
      @Nullable NewTagPolicy body) {
    NewTagPolicy given = Requests.required("a body", body);
    if (given.tagKey() != null && !given.tagKey().equals(key)) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with("A governed tag's key cannot change.");
    }
    UpdateMask mask = UpdateMask.of(updateMask, Set.of("description", "values"));
    String description =
        mask.changes("description", given.description())
            ? Objects.requireNonNullElse(given.description(), "")
            : null;
    List<String> values =
        mask.changes("values", given.values())
            ? Objects.requireNonNullElse(names(given.values()), List.of())
            : null;
    api.run(context -> GovernTag.alter(context, key, description, values).run(context));
    return get(key);
  }

  @DELETE
  @Path("{tagKey}")
  public Map<String, Object> delete(@PathParam("tagKey") String key) {
    return api.run(context -> GovernTag.drop(context, key).run(context));
  }

  private static @Nullable List<String> names(@Nullable List<@Nullable TagValue> values) {
    return values == null
        ? null
        : values.stream()
            .map(value -> Requests.required("a value's name", value == null ? null : value.name()))
            .toList();
  }
}
