package dev.tarn.server.lifecycle;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.metastore.Entry;
import dev.tarn.model.names.Names;
import dev.tarn.model.names.ObjectName;
import dev.tarn.model.names.SchemaName;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.lifecycle.LifecycleConfiguration;
import dev.tarn.operations.lifecycle.LifecyclePreview;
import dev.tarn.operations.lifecycle.LifecycleReports;
import dev.tarn.operations.lifecycle.Lifecycles;
import dev.tarn.operations.lifecycle.OwnRules;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.operations.tables.TableLookup;
import dev.tarn.operations.tags.GovernanceChange;
import dev.tarn.policies.lifecycle.Age;
import dev.tarn.policies.lifecycle.Effect;
import dev.tarn.policies.lifecycle.LifecycleSettings;
import dev.tarn.server.catalog.CatalogApi;
import dev.tarn.server.catalog.Paging;
import dev.tarn.server.http.Requests;
import dev.tarn.server.signin.SignedInUser;
import dev.tarn.sql.engine.SqlEngine;
import dev.tarn.sql.lifecycle.LifecycleRequests;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Life cycles. Policies and tags have routes of their own. */
@Path("/api/tarn/1.0/lifecycle")
public class LifecycleResource {
  private final CatalogApi api;
  private final SqlEngine engine;
  private final SignedInUser user;

  /** A fraction must be refused, not cut off, so the amount is read as it was sent. */
  public record NewRule(
      @Nullable BigDecimal amount, @Nullable String unit, @Nullable String column) {}

  public record NewErasure(@Nullable String where) {}

  public record NewPreview(@Nullable String statement) {}

  public record Settings(
      @Nullable Long gracePeriodSeconds, @Nullable Double hotPrice, @Nullable Double archivePrice) {
    static Settings of(LifecycleSettings settings) {
      return new Settings(
          settings.gracePeriod().toSeconds(), settings.hotPrice(), settings.archivePrice());
    }
  }

  LifecycleResource(CatalogApi api, SqlEngine engine, SignedInUser user) {
    this.api = api;
    this.engine = engine;
    this.user = user;
  }

  @GET
  @Path("tables")
  public Map<String, Object> list(
      @QueryParam("catalog_name") @Nullable String catalogName,
      @QueryParam("schema_name") @Nullable String schemaName,
      @BeanParam Paging paging) {

    return api.call(
        context -> {
          LifecycleReports reports = new LifecycleReports(context);
          List<Entry> tables =
              reports.tables().stream()
                  .filter(table -> lies(reports.nameOf(table).parent(), catalogName, schemaName))
                  .toList();
          return paging.among(
              "tables",
              tables,
              table -> reports.nameOf(table).toString(),
              table -> LifecycleInfo.of(reports.of(table)));
        });
  }

  @GET
  @Path("tables/{full_name}")
  public LifecycleInfo get(@PathParam("full_name") String fullName) {
    return api.call(context -> describe(context, name(fullName)));
  }

  @GET
  @Path("tables/{full_name}/removals")
  public Map<String, Object> removals(@PathParam("full_name") String fullName) {
    return api.call(
        context -> {
          LifecycleReports reports = new LifecycleReports(context);
          return Map.of(
              "removals",
              reports.removals(reports.table(name(fullName))).stream()
                  .map(removal -> RemovalInfo.of(removal, reports.clones(removal)))
                  .toList());
        });
  }

  @GET
  @Path("tables/{full_name}/preview")
  public PreviewInfo.Table due(@PathParam("full_name") String fullName) {
    return api.call(
        context ->
            PreviewInfo.Table.of(
                LifecyclePreview.of(
                    context, TableLookup.byName(context, name(fullName), Privilege.BROWSE))));
  }

  @PUT
  @Path("tables/{full_name}/rules/{rule}")
  public LifecycleInfo setRule(
      @PathParam("full_name") String fullName,
      @PathParam("rule") String rule,
      @Nullable NewRule body) {
    NewRule given = Requests.required("a body", body);
    OwnRules.Clause clause =
        new OwnRules.Clause(
            effect(rule),
            Age.of(
                whole(Requests.required("amount", given.amount())),
                unit(Requests.required("unit", given.unit()))),
            LifecycleRequests.column(Requests.required("column", given.column())));
    return change(fullName, (context, table) -> OwnRules.set(context, table, clause));
  }

  @DELETE
  @Path("tables/{full_name}/rules/{rule}")
  public LifecycleInfo dropRule(
      @PathParam("full_name") String fullName, @PathParam("rule") String rule) {
    Effect effect = effect(rule);
    return change(fullName, (context, table) -> OwnRules.drop(context, table, effect));
  }

  @POST
  @Path("tables/{full_name}/erasures")
  public Map<String, Object> erase(
      @PathParam("full_name") String fullName, @Nullable NewErasure body) {
    String where = Requests.required("where", Requests.required("a body", body).where());
    return LifecycleRequests.erase(engine.openSession(user.name()), name(fullName), where);
  }

  @POST
  @Path("previews")
  public PreviewInfo preview(@Nullable NewPreview body) {
    String statement =
        Requests.required("statement", Requests.required("a body", body).statement());
    return PreviewInfo.of(LifecycleRequests.preview(engine.openSession(user.name()), statement));
  }

  @GET
  @Path("settings")
  public Settings settings() {
    return Settings.of(Lifecycles.settings(engine.lakehouse()));
  }

  @PATCH
  @Path("settings")
  public Settings changeSettings(@Nullable Settings body) {
    Settings given = Requests.required("a body", body);
    LifecycleSettings old = Lifecycles.settings(engine.lakehouse());
    LifecycleSettings wanted =
        new LifecycleSettings(
            Optional.ofNullable(given.gracePeriodSeconds())
                .map(Duration::ofSeconds)
                .orElse(old.gracePeriod()),
            Objects.requireNonNullElse(given.hotPrice(), old.hotPrice()),
            Objects.requireNonNullElse(given.archivePrice(), old.archivePrice()));
    return api.call(context -> Settings.of(LifecycleConfiguration.choose(context, wanted)));
  }

  @DELETE
  @Path("settings")
  public Settings resetSettings() {
    return api.call(context -> Settings.of(LifecycleConfiguration.choose(context, null)));
  }

  private LifecycleInfo change(
      String fullName, BiFunction<OperationContext, TableHandle, GovernanceChange> change) {
    ObjectName name = name(fullName);
    return api.call(
        context -> {
          change.apply(context, TableLookup.byName(context, name, Privilege.MODIFY)).run(context);
          return describe(context, name);
        });
  }

  private static LifecycleInfo describe(OperationContext context, ObjectName name) {
    LifecycleReports reports = new LifecycleReports(context);
    return LifecycleInfo.of(reports.of(reports.table(name)));
  }

  private static boolean lies(
      SchemaName schema, @Nullable String catalogName, @Nullable String schemaName) {
    return (catalogName == null || schema.catalog().equals(Names.fold(catalogName)))
        && (schemaName == null || schema.schema().equals(Names.fold(schemaName)));
  }

  private static ObjectName name(String fullName) {
    return CatalogApi.object(fullName, "table");
  }

  private static Effect effect(String rule) {
    return switch (rule) {
      case "deletion" -> Effect.DELETE;
      case "archival" -> Effect.ARCHIVE;
      default ->
          throw GeneralError.INVALID_PARAMETER_VALUE.with(
              "A table's rules are deletion and archival, not '" + rule + "'.");
    };
  }

  private static long whole(BigDecimal amount) {
    try {
      return amount.longValueExact();
    } catch (ArithmeticException e) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with("The amount must be a whole number.", e);
    }
  }

  private static Age.Unit unit(String text) {
    return Stream.of(Age.Unit.values())
        .filter(unit -> unit.name().equalsIgnoreCase(text))
        .findAny()
        .orElseThrow(
            () ->
                GeneralError.INVALID_PARAMETER_VALUE.with(
                    "The unit must be DAYS, MONTHS or YEARS, not '" + text + "'."));
  }
}
