package dev.tarn.server.statements;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.server.http.Requests;
import dev.tarn.server.signin.SignedInUser;
import io.smallrye.common.annotation.Blocking;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Databricks' statement execution API. A request that waits holds no thread. */
@Path(StatementsResource.PATH)
@Blocking
public class StatementsResource {
  static final String PATH = "/api/2.0/sql/statements";
  private static final Duration STOP_WAIT = Duration.ofSeconds(5);

  private final Statements statements;
  private final SignedInUser user;

  StatementsResource(Statements statements, SignedInUser user) {
    this.statements = statements;
    this.user = user;
  }

  @POST
  public CompletionStage<StatementReply> execute(@Nullable StatementRequest body) {
    StatementRequest request = Requests.required("a body", body);
    Duration wait = StatementRequest.waitOf(request.waitTimeout(), Duration.ofSeconds(10));
    boolean cancelWhenLate = request.cancelsWhenLate() && !wait.isZero();
    SubmittedStatement statement = statements.submit(user.name(), request.job());
    if (wait.isZero()) {
      return CompletableFuture.completedFuture(StatementReply.accepted(statement.id()));
    }
    return statement
        .endOr(wait)
        .thenComposeAsync(
            same -> cancelWhenLate ? stop(statement) : CompletableFuture.completedFuture(same))
        .thenApply(SubmittedStatement::reply);
  }

  @GET
  @Path("{id}")
  public CompletionStage<StatementReply> get(
      @PathParam("id") String id, @QueryParam("wait_timeout") @Nullable String waitTimeout) {
    return statements
        .find(user.name(), id)
        .endOr(StatementRequest.waitOf(waitTimeout, Duration.ZERO))
        .thenApply(SubmittedStatement::reply);
  }

  @GET
  @Path("{id}/result/chunks/{index}")
  public StatementReply.Chunk chunk(@PathParam("id") String id, @PathParam("index") String index) {
    SubmittedStatement statement = statements.find(user.name(), id);
    if (!index.matches("\\d{1,9}")) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with(
          "A chunk's index is a whole number from 0, not '" + index + "'.");
    }
    return statement.chunk(Integer.parseInt(index));
  }

  @POST
  @Path("{id}/cancel")
  public CompletionStage<Map<String, Object>> cancel(@PathParam("id") String id) {
    return stop(statements.find(user.name(), id)).thenApply(stopped -> Map.of());
  }

  /** Waits a little, so that the next reply can tell whether the cancel came in time. */
  private CompletionStage<SubmittedStatement> stop(SubmittedStatement statement) {
    statements.cancel(statement);
    return statement.endOr(STOP_WAIT);
  }
}
