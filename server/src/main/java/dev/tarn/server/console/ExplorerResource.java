package dev.tarn.server.console;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.names.ObjectName;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.access.Rights;
import dev.tarn.operations.access.Securable;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.executor.Cancellation;
import dev.tarn.operations.explorer.SearchCatalog;
import dev.tarn.operations.explorer.TableFiles;
import dev.tarn.server.http.Requests;
import dev.tarn.server.signin.SignedInUser;
import dev.tarn.sql.engine.Inspection;
import dev.tarn.sql.engine.SqlEngine;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.sql.explorer.FilteredFiles;
import dev.tarn.storage.actions.DataFile;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What the console needs beyond the catalog's routes and statements. */
@Path("/api/tarn/1.0")
public class ExplorerResource {
  private static final int DEFAULT_RESULTS = 100;
  private static final int MAX_RESULTS = 10_000;

  public record Me(String userName, boolean managesMetastore) {}

  /** A page of matches, and how many there are in all. */
  public record Matches(List<SearchCatalog.Match> objects, int total) {}

  private final SqlEngine engine;
  private final SignedInUser user;
  private final RoutingContext request;

  ExplorerResource(SqlEngine engine, SignedInUser user, RoutingContext request) {
    this.request = request;
    this.engine = engine;
    this.user = user;
  }

  @GET
  @Path("me")
  public Me me() {
    return inspect(
        context -> {
          OperationContext operation = context.operation();
          return new Me(
              operation.user(),
              Rights.of(operation).may(Privilege.MANAGE, Securable.metastore(operation)));
        });
  }

  @GET
  @Path("search")
  public Matches search(
      @QueryParam("query") @Nullable String text,
      @QueryParam("tag") @Nullable String tag,
      @QueryParam("parent") @Nullable String parent,
      @QueryParam("type") @Nullable String type,
      @QueryParam("with_policies") @Nullable String withPolicies,
      @QueryParam("offset") @Nullable String offset,
      @QueryParam("max_results") @Nullable String maxResults) {
    if (type != null && !type.matches("CATALOG|SCHEMA|TABLE|VIEW")) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with(
          "type must be CATALOG, SCHEMA, TABLE or VIEW, not '" + type + "'.");
    }
    long skipped = wholeNumber("offset", offset);
    long asked = wholeNumber("max_results", maxResults);
    SearchCatalog search =
        new SearchCatalog(
            Objects.requireNonNullElse(text, ""),
            tag,
            parent,
            Requests.flag("with_policies", withPolicies));
    List<SearchCatalog.Match> matches =
        inspect(context -> search.run(context.operation())).stream()
            .filter(match -> type == null || match.type().name().equals(type))
            .toList();
    long limit = asked == 0 ? DEFAULT_RESULTS : Math.min(asked, MAX_RESULTS);
    return new Matches(matches.stream().skip(skipped).limit(limit).toList(), matches.size());
  }

  @GET
  @Path("tables/{fullName}/file-map")
  public FileMapReply fileMap(
      @PathParam("fullName") String fullName,
      @QueryParam("x") @Nullable String x,
      @QueryParam("y") @Nullable String y,
      @QueryParam("filter") @Nullable String filter) {
    ObjectName name = tableName(fullName);
    return inspect(
        context -> {
          TableFiles files = TableFiles.open(context.operation(), name);
          Predicate<DataFile> isRead =
              filter == null || filter.isBlank()
                  ? file -> true
                  : FilteredFiles.of(context, name, files.snapshot(), filter)::contains;
          return FileMapReply.of(files, files.layout(x, y, isRead), isRead);
        });
  }

  @GET
  @Path("tables/{fullName}/file-sizes")
  public TableFiles.Sizes fileSizes(@PathParam("fullName") String fullName) {
    ObjectName name = tableName(fullName);
    return inspect(context -> TableFiles.open(context.operation(), name).sizes());
  }

  private <T> T inspect(Function<StatementContext, T> work) {
    // Planning a filter may run its subqueries, and the next keystroke abandons the request.
    Cancellation cancellation = new Cancellation();
    request.addEndHandler(ended -> cancellation.cancel("The client went away."));
    return Inspection.run(engine.openSession(user.name()), cancellation, work);
  }

  private static ObjectName tableName(String fullName) {
    List<String> parts = List.of(fullName.split("\\.", -1));
    if (parts.size() != 3) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with(
          "'" + fullName + "' is not a name of the form catalog.schema.table.");
    }
    return ObjectName.of(parts.get(0), parts.get(1), parts.get(2));
  }

  private static long wholeNumber(String name, @Nullable String text) {
    if (text != null && !text.matches("\\d{1,10}")) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with(
          name + " must be 0 or a greater whole number, not '" + text + "'.");
    }
    return text == null ? 0 : Long.parseLong(text);
  }
}
