package dev.tarn.server.statements;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.names.SchemaName;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Primitive;
import dev.tarn.server.http.Requests;
import dev.tarn.sql.engine.Session;
import dev.tarn.sql.engine.Submission;
import dev.tarn.sql.parser.TypeParser;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The body of a request to run a statement. There are no warehouses, so any id will do. */
public record StatementRequest(
    @Nullable String statement,
    @Nullable String warehouseId,
    @Nullable String catalog,
    @Nullable String schema,
    @Nullable List<Parameter> parameters,
    @Nullable Long rowLimit,
    @Nullable Long byteLimit,
    @Nullable String waitTimeout,
    @Nullable String onWaitTimeout,
    @Nullable String format,
    @Nullable String disposition) {
  private static final Pattern WAIT = Pattern.compile("(0|[5-9]|[1-4]\\d|50)s");
  private static final int MAX_PARAMETERS = 1_000;

  /** The value of the marker {@code :name}; NULL if it is absent. */
  public record Parameter(@Nullable String name, @Nullable String value, @Nullable String type) {}

  /** A request that has been checked. */
  record Job(
      String sql,
      Map<String, Submission.Value> parameters,
      @Nullable String catalog,
      @Nullable String schema,
      InlineResult.Limits limits) {
    void enterSchema(Session session) {
      if (schema != null) {
        session.use(new SchemaName(catalog == null ? session.schema().catalog() : catalog, schema));
      } else if (catalog != null) {
        session.useCatalog(catalog);
      }
    }
  }

  Job job() {
    oneOf("format", format, "JSON_ARRAY");
    oneOf("disposition", disposition, "INLINE");
    return new Job(
        Requests.required("statement", statement),
        namedParameters(),
        catalog == null || catalog.isEmpty() ? null : catalog,
        schema == null || schema.isEmpty() ? null : schema,
        new InlineResult.Limits(limit("row_limit", rowLimit), limit("byte_limit", byteLimit)));
  }

  boolean cancelsWhenLate() {
    oneOf("on_wait_timeout", onWaitTimeout, "CONTINUE", "CANCEL");
    return "CANCEL".equals(onWaitTimeout);
  }

  static Duration waitOf(@Nullable String text, Duration fallback) {
    if (text == null) {
      return fallback;
    }
    Matcher seconds = WAIT.matcher(text);
    if (!seconds.matches()) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with(
          "wait_timeout must be 0s, or from 5s to 50s, not '" + text + "'.");
    }
    return Duration.ofSeconds(Integer.parseInt(seconds.group(1)));
  }

  private Map<String, Submission.Value> namedParameters() {
    List<Parameter> given = parameters == null ? List.of() : parameters;
    if (given.size() > MAX_PARAMETERS) {
      throw GeneralError.LIMIT_EXCEEDED.with(
          "A statement may have %d parameters, not %d.".formatted(MAX_PARAMETERS, given.size()));
    }
    Map<String, Submission.Value> values = new HashMap<>();
    for (Parameter parameter : given) {
      String name =
          Requests.required(
              "a parameter's name", Requests.required("a parameter", parameter).name());
      DataType type =
          parameter.type() == null ? Primitive.STRING : TypeParser.parse(parameter.type());
      if (values.put(name, new Submission.Value(parameter.value(), type)) != null) {
        throw GeneralError.INVALID_PARAMETER_VALUE.with(
            "The parameter :" + name + " is given twice.");
      }
    }
    return values;
  }

  private static long limit(String name, @Nullable Long value) {
    if (value != null && value < 0) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with(name + " cannot be negative.");
    }
    // Generated clients send 0 for a number that they were not given.
    return value == null || value == 0 ? Long.MAX_VALUE : value;
  }

  private static void oneOf(String name, @Nullable String value, String... allowed) {
    if (value != null && !List.of(allowed).contains(value)) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with(
          "%s must be %s, not '%s'.".formatted(name, String.join(" or ", allowed), value));
    }
  }
}
