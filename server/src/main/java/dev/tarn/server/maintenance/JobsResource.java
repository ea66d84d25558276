package dev.tarn.server.maintenance;

import dev.tarn.operations.catalogs.IfExists;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.jobs.Job;
import dev.tarn.operations.jobs.JobStep;
import dev.tarn.operations.jobs.Jobs;
import dev.tarn.operations.maintenance.FigureAccess;
import dev.tarn.operations.maintenance.Reports;
import dev.tarn.operations.maintenance.ScopedNames;
import dev.tarn.server.http.Requests;
import dev.tarn.sql.engine.SessionContexts;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Path(MaintenanceApi.ROOT + "/jobs")
public class JobsResource {
  public record JobUpdate(@Nullable Boolean paused) {}

  private final MaintenanceApi api;

  JobsResource(MaintenanceApi api) {
    this.api = api;
  }

  @POST
  public Map<String, Object> create(@Nullable NewJob body) {
    NewJob job = Requests.required("a body", body);
    return api.call(
        context -> info(context, Jobs.create(context, job.spec(context), IfExists.FAIL)));
  }

  @GET
  public Map<String, Object> list() {
    return api.call(
        context ->
            Map.of(
                "jobs",
                Jobs.NAMES.visible(context).stream().map(job -> info(context, job)).toList()));
  }

  @GET
  @Path("{name}")
  public Map<String, Object> get(@PathParam("name") String name) {
    return api.call(context -> info(context, Jobs.NAMES.get(context, name)));
  }

  @PATCH
  @Path("{name}")
  public Map<String, Object> update(@PathParam("name") String name, @Nullable JobUpdate body) {
    boolean paused = Requests.required("paused", Requests.required("a body", body).paused());
    return api.call(context -> info(context, Jobs.setPaused(context, name, paused)));
  }

  @DELETE
  @Path("{name}")
  public Map<String, Object> delete(@PathParam("name") String name) {
    return api.call(
        context -> {
          Jobs.NAMES.drop(context, name, false);
          return Map.of();
        });
  }

  @POST
  @Path("{name}/runs")
  public Map<String, Object> run(@PathParam("name") String name) {
    return steps(api.call(context -> Jobs.runNow(context, SessionContexts.within(context), name)));
  }

  @GET
  @Path("{name}/runs")
  public Map<String, Object> runs(
      @PathParam("name") String name, @QueryParam("max_results") @Nullable String maxResults) {
    int limit = MaintenanceApi.limit(maxResults);
    return steps(
        api.call(
            context ->
                JobStep.newest(
                    new FigureAccess(context),
                    context.lakehouse(),
                    Jobs.NAMES.get(context, name).value().id(),
                    limit)));
  }

  private static Map<String, Object> steps(List<JobStep> steps) {
    return Map.of("steps", MaintenanceApi.json(Reports.JOB_STEP, steps));
  }

  private static Map<String, Object> info(OperationContext context, ScopedNames.Named<Job> job) {
    return MaintenanceApi.json(Reports.JOB, Reports.PlannedJob.of(context, job));
  }
}
