package dev.tarn.server.maintenance;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.operations.access.Securable;
import dev.tarn.operations.access.SecurableType;
import dev.tarn.operations.context.Lakehouse;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.maintenance.Columns;
import dev.tarn.operations.maintenance.Scopes;
import dev.tarn.server.http.Requests;
import dev.tarn.server.signin.SignedInUser;
import dev.tarn.sql.session.Settings;
import jakarta.enterprise.context.RequestScoped;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the routes of maintenance share. */
@RequestScoped
class MaintenanceApi {
  static final String ROOT = "/api/tarn/1.0/maintenance";

  private static final int DEFAULT_RESULTS = 100;
  private static final int MOST_RESULTS = 10_000;

  private final Lakehouse lakehouse;
  private final SignedInUser user;

  MaintenanceApi(Lakehouse lakehouse, SignedInUser user) {
    this.lakehouse = lakehouse;
    this.user = user;
  }

  /** Runs operations as the signed-in user. */
  <T> T call(Function<OperationContext, T> work) {
    try (OperationContext context = lakehouse.begin(user.name())) {
      return work.apply(context);
    }
  }

  /** The metastore, if neither is given. */
  static Securable scope(OperationContext context, @Nullable String type, @Nullable String name) {
    if (name == null && (type == null || type.equalsIgnoreCase(SecurableType.METASTORE.name()))) {
      return Securable.metastore(context);
    }
    SecurableType kind =
        oneOf(
            "securable_type",
            type,
            List.of(SecurableType.CATALOG, SecurableType.SCHEMA, SecurableType.TABLE));
    return Scopes.named(
        context, kind, List.of(Requests.required("securable_name", name).split("\\.", -1)));
  }

  static <E extends Enum<E>> E oneOf(String member, @Nullable String text, List<E> choices) {
    String given = Requests.required(member, text);
    return choices.stream()
        .filter(choice -> choice.name().equalsIgnoreCase(given))
        .findAny()
        .orElseThrow(
            () ->
                GeneralError.INVALID_PARAMETER_VALUE.with(
                    "%s must be one of %s, not '%s'.".formatted(member, choices, given)));
  }

  static int limit(@Nullable String maxResults) {
    if (maxResults != null && !maxResults.matches("\\d{1,9}")) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with(
          "max_results must be a whole number that is not negative, not '%s'."
              .formatted(maxResults));
    }
    int asked = maxResults == null ? 0 : Integer.parseInt(maxResults);
    return asked == 0 ? DEFAULT_RESULTS : Math.min(asked, MOST_RESULTS);
  }

  static ZoneId zone(@Nullable String name) {
    return Settings.zone(Objects.requireNonNullElse(name, "UTC"));
  }

  static List<String> texts(String member, @Nullable List<String> given) {
    return given == null
        ? List.of()
        : given.stream().map(text -> Requests.required("a value in " + member, text)).toList();
  }

  static <T> List<Map<String, Object>> json(Columns<T> columns, List<T> items) {
    return items.stream().map(item -> json(columns, item)).toList();
  }

  /** The same members as SQL has columns, with times in milliseconds since 1970. */
  static <T> Map<String, Object> json(Columns<T> columns, T item) {
    Map<String, Object> members = columns.named(item);
    members.replaceAll(
        (name, value) -> value instanceof Instant time ? time.toEpochMilli() : value);
    return members;
  }
}
