package dev.tarn.server.maintenance;

import dev.tarn.operations.access.Securable;
import dev.tarn.operations.catalogs.IfExists;
import dev.tarn.operations.maintenance.QuietWindows;
import dev.tarn.operations.maintenance.Reports;
import dev.tarn.operations.maintenance.ScopedNames;
import dev.tarn.policies.maintenance.QuietHours;
import dev.tarn.server.http.Requests;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Path(MaintenanceApi.ROOT + "/quiet-windows")
public class QuietWindowsResource {
  public record NewWindow(
      @Nullable String name,
      @Nullable String securableType,
      @Nullable String securableName,
      @Nullable String fromTime,
      @Nullable String toTime,
      @Nullable List<String> days,
      @Nullable String timeZone) {}

  private final MaintenanceApi api;

  QuietWindowsResource(MaintenanceApi api) {
    this.api = api;
  }

  @POST
  public Map<String, Object> create(@Nullable NewWindow body) {
    NewWindow window = Requests.required("a body", body);
    String name = Requests.required("name", window.name());
    QuietHours hours =
        QuietHours.parse(
            Requests.required("from_time", window.fromTime()),
            Requests.required("to_time", window.toTime()),
            MaintenanceApi.texts("days", window.days()),
            MaintenanceApi.zone(window.timeZone()));
    return api.call(
        context -> {
          Securable scope =
              MaintenanceApi.scope(context, window.securableType(), window.securableName());
          ScopedNames.Named<QuietHours> created =
              QuietWindows.NAMES.create(
                  context, new ScopedNames.Named<>(name, scope, hours), IfExists.FAIL);
          return MaintenanceApi.json(Reports.QUIET_WINDOW, created);
        });
  }

  @GET
  public Map<String, Object> list() {
    List<ScopedNames.Named<QuietHours>> windows = api.call(QuietWindows.NAMES::visible);
    return Map.of("quiet_windows", MaintenanceApi.json(Reports.QUIET_WINDOW, windows));
  }

  @DELETE
  @Path("{name}")
  public Map<String, Object> delete(@PathParam("name") String name) {
    return api.call(
        context -> {
          QuietWindows.NAMES.drop(context, name, false);
          return Map.of();
        });
  }
}
