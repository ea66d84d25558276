package dev.tarn.sql.engine;

import dev.tarn.model.errors.TarnException;
import dev.tarn.model.names.Names;
import dev.tarn.model.names.ObjectName;
import dev.tarn.model.names.SchemaName;
import dev.tarn.model.types.TypedValue;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.principals.Principals;
import dev.tarn.sql.functions.CallContext;
import dev.tarn.sql.parser.SyntaxError;
import dev.tarn.sql.planner.Planner;
import java.time.Instant;
import java.util.List;

/** All that one run of a statement works with. */
public final class StatementContext {
  private final Session session;
  private final OperationContext operation;
  private final List<TypedValue> parameters;
  private final Instant now;

  StatementContext(
      Session session, OperationContext operation, List<TypedValue> parameters, Instant now) {
    this.session = session;
    this.operation = operation;
    this.parameters = parameters;
    this.now = now;
  }

  public Session session() {
    return session;
  }

  public OperationContext operation() {
    return operation;
  }

  public List<TypedValue> parameters() {
    return parameters;
  }

  /** The same run, with another current schema and no temporary views or functions. */
  public StatementContext apartFromSession(SchemaName schema) {
    return new StatementContext(session.apart(schema), operation, parameters, now);
  }

  /** A new planner. It reads each table at one version, however often it is named. */
  public Planner planner() {
    return new Planner(this);
  }

  public CallContext callContext() {
    return new CallContext(
        now,
        session.zone(),
        session.user(),
        session.schema(),
        Principals.of(operation.lakehouse().metastore()).groupsOf(session.user()));
  }

  /** Completes a table's, view's or function's name from the session's schema. */
  public ObjectName objectName(List<String> parts) {
    return objectName(parts, session.schema());
  }

  public static ObjectName objectName(List<String> parts, SchemaName current) {
    return switch (parts.size()) {
      case 1 -> current.child(parts.get(0));
      case 2 -> ObjectName.of(current.catalog(), parts.get(0), parts.get(1));
      case 3 -> ObjectName.of(parts.get(0), parts.get(1), parts.get(2));
      default -> throw tooManyParts(parts, "catalog.schema.name");
    };
  }

  /** Completes a schema's name from the session's catalog. */
  public SchemaName schemaName(List<String> parts) {
    return switch (parts.size()) {
      case 1 -> new SchemaName(session.schema().catalog(), parts.get(0));
      case 2 -> new SchemaName(parts.get(0), parts.get(1));
      default -> throw tooManyParts(parts, "catalog.schema");
    };
  }

  private static TarnException tooManyParts(List<String> parts, String form) {
    return SyntaxError.PARSE_SYNTAX_ERROR.with(
        "The name "
            + Names.quote(parts)
            + " has too many parts; the longest form is "
            + form
            + ".");
  }
}
