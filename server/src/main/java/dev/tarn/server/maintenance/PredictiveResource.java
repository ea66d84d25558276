package dev.tarn.server.maintenance;

import dev.tarn.model.metastore.Entry;
import dev.tarn.operations.access.Securable;
import dev.tarn.operations.access.SecurableType;
import dev.tarn.operations.advice.HealthHistory;
import dev.tarn.operations.advice.Recommendations;
import dev.tarn.operations.context.Lakehouse;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.maintenance.ActionHistory;
import dev.tarn.operations.maintenance.Decisions;
import dev.tarn.operations.maintenance.FigureAccess;
import dev.tarn.operations.maintenance.PredictiveSetting;
import dev.tarn.operations.maintenance.Reports;
import dev.tarn.operations.maintenance.RunPredictiveOptimization;
import dev.tarn.operations.maintenance.Scopes;
import dev.tarn.server.http.Requests;
import dev.tarn.sql.engine.SessionContexts;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Predictive optimization: its setting, its passes, its reasons and its recommendations. */
@Path(MaintenanceApi.ROOT)
public class PredictiveResource {
  public record NewSetting(@Nullable String value) {}

  public record SettingInfo(
      PredictiveSetting.Mode value,
      PredictiveSetting.Mode effectiveValue,
      @Nullable SecurableType inheritedFromType,
      @Nullable String inheritedFromName) {
    static SettingInfo of(OperationContext context, Securable scope) {
      PredictiveSetting setting = PredictiveSetting.of(context.lakehouse().metastore(), scope);
      Securable above = setting.inherited() ? setting.source() : null;
      return new SettingInfo(
          setting.inherited() ? PredictiveSetting.Mode.INHERIT : setting.effective(),
          setting.effective(),
          above == null ? null : above.type(),
          above == null ? null : above.fullName());
    }
  }

  public record NewPass(
      @Nullable String securableType, @Nullable String securableName, boolean dryRun) {}

  public record TableMaintenance(
      @Nullable SettingInfo setting,
      List<Map<String, Object>> evaluations,
      List<Map<String, Object>> operations,
      List<Map<String, Object>> recommendations,
      List<Map<String, Object>> fileSizes) {}

  private final MaintenanceApi api;

  PredictiveResource(MaintenanceApi api) {
    this.api = api;
  }

  @GET
  @Path("settings/{securableType}/{fullName}")
  public SettingInfo setting(
      @PathParam("securableType") String type, @PathParam("fullName") String name) {
    return api.call(context -> SettingInfo.of(context, MaintenanceApi.scope(context, type, name)));
  }

  @PUT
  @Path("settings/{securableType}/{fullName}")
  public SettingInfo set(
      @PathParam("securableType") String type,
      @PathParam("fullName") String name,
      @Nullable NewSetting body) {
    PredictiveSetting.Mode mode =
        MaintenanceApi.oneOf(
            "value",
            Requests.required("a body", body).value(),
            List.of(PredictiveSetting.Mode.values()));
    return api.call(
        context -> {
          Securable scope = MaintenanceApi.scope(context, type, name);
          PredictiveSetting.set(context, scope, mode);
          return SettingInfo.of(context, scope);
        });
  }

  @POST
  @Path("passes")
  public Map<String, Object> run(@Nullable NewPass body) {
    NewPass pass = Requests.required("a body", body);
    return api.call(
        context -> {
          Securable scope =
              MaintenanceApi.scope(context, pass.securableType(), pass.securableName());
          List<RunPredictiveOptimization.Row> rows =
              RunPredictiveOptimization.run(
                  context, SessionContexts.within(context), scope, pass.dryRun());
          return Map.of("decisions", MaintenanceApi.json(Reports.PASS, rows));
        });
  }

  @GET
  @Path("tables/{fullName}")
  public TableMaintenance table(
      @PathParam("fullName") String name, @QueryParam("max_results") @Nullable String maxResults) {
    int limit = MaintenanceApi.limit(maxResults);
    return api.call(
        context -> {
          Lakehouse lakehouse = context.lakehouse();
          Securable scope = MaintenanceApi.scope(context, SecurableType.TABLE.name(), name);
          Entry table = lakehouse.metastore().get(scope.id()).orElseThrow();
          FigureAccess access = new FigureAccess(context);
          return new TableMaintenance(
              Scopes.isManaged(table) ? SettingInfo.of(context, scope) : null,
              MaintenanceApi.json(Reports.DECISION, Decisions.of(context, table)),
              MaintenanceApi.json(
                  Reports.actions(lakehouse),
                  ActionHistory.newest(access, lakehouse, table.id(), limit)),
              MaintenanceApi.json(
                  Reports.RECOMMENDATION, Recommendations.in(context, scope, access)),
              MaintenanceApi.json(
                  Reports.FILE_HEALTH, HealthHistory.newest(access, lakehouse, table.id(), limit)));
        });
  }

  @GET
  @Path("operations")
  public Map<String, Object> operations(@QueryParam("max_results") @Nullable String maxResults) {
    int limit = MaintenanceApi.limit(maxResults);
    return api.call(
        context -> {
          Lakehouse lakehouse = context.lakehouse();
          List<ActionHistory.Row> rows =
              ActionHistory.newest(new FigureAccess(context), lakehouse, null, limit);
          return Map.of("operations", MaintenanceApi.json(Reports.actions(lakehouse), rows));
        });
  }

  @GET
  @Path("recommendations")
  public Map<String, Object> recommendations(
      @QueryParam("securable_type") @Nullable String type,
      @QueryParam("securable_name") @Nullable String name) {
    return api.call(
        context -> {
          List<Recommendations.Row> rows =
              Recommendations.in(
                  context, MaintenanceApi.scope(context, type, name), new FigureAccess(context));
          return Map.of("recommendations", MaintenanceApi.json(Reports.RECOMMENDATION, rows));
        });
  }
}
