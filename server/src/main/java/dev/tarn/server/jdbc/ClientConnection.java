package dev.tarn.server.jdbc;

import dev.tarn.model.names.SchemaName;
import dev.tarn.operations.context.Lakehouse;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.executor.Rows;
import dev.tarn.sql.engine.Session;
import dev.tarn.sql.engine.SqlEngine;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A client's session, with the executions that it has open. */
final class ClientConnection {
  private final Lakehouse lakehouse;
  private final Session session;
  private final Executions executions;
  private final AvaticaState avatica = new AvaticaState();
  private volatile Instant lastUsed;

  ClientConnection(SqlEngine engine, String user, Executions executions) {
    this.executions = executions;
    lakehouse = engine.lakehouse();
    session = engine.openSession(user);
    lastUsed = lakehouse.clock().instant();
  }

  Session session() {
    return session;
  }

  Executions executions() {
    return executions;
  }

  AvaticaState avatica() {
    return avatica;
  }

  /** Changes either or both. Naming the current catalog again keeps the current schema. */
  void use(@Nullable String catalog, @Nullable String schema) {
    String current = session.schema().catalog();
    if (schema != null) {
      session.use(new SchemaName(catalog == null ? current : catalog, schema));
    } else if (catalog != null && !catalog.equalsIgnoreCase(current)) {
      session.useCatalog(catalog);
    }
  }

  Rows list(String listing, List<?> arguments) {
    try (OperationContext context = lakehouse.begin(session.user())) {
      return Listings.make(context, listing, arguments);
    }
  }

  ClientConnection touched() {
    lastUsed = lakehouse.clock().instant();
    return this;
  }

  /** A connection with a statement running or a result open is in use. */
  boolean isIdleSince(Instant cutoff) {
    if (!executions.isEmpty()) {
      touched();
      return false;
    }
    return lastUsed.isBefore(cutoff);
  }
}
