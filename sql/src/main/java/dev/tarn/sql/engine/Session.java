package dev.tarn.sql.engine;

import dev.tarn.model.errors.TarnException;
import dev.tarn.model.metastore.Entry;
import dev.tarn.model.names.Names;
import dev.tarn.model.names.SchemaName;
import dev.tarn.model.types.TypedValue;
import dev.tarn.operations.audit.Refusals;
import dev.tarn.operations.catalogs.Browse;
import dev.tarn.operations.context.Caller;
import dev.tarn.operations.context.ExpressionCompiler;
import dev.tarn.operations.context.Lakehouse;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.executor.Cancellation;
import dev.tarn.sql.parser.Tokens;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;

/**
 * One user's connection: its current schema, settings and temporary objects. Safe for many threads.
 */
public final class Session {
  private final Lakehouse lakehouse;
  private final String user;
  private final Map<String, String> settings =
      new java.util.concurrent.ConcurrentSkipListMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<String, Entry> temporaryViews = new ConcurrentHashMap<>();
  private final Map<String, Entry> temporaryFunctions = new ConcurrentHashMap<>();
  private volatile SchemaName schema = SchemaName.DEFAULT;
  private volatile ZoneId zone = ZoneId.of("UTC");

  Session(Lakehouse lakehouse, String user) {
    this.lakehouse = lakehouse;
    this.user = user;
  }

  public String user() {
    return user;
  }

  public SchemaName schema() {
    return schema;
  }

  /** Makes a schema current, if it exists. */
  public void use(SchemaName name) {
    try (OperationContext operation = begin(new Cancellation())) {
      Refusals.recording(operation, () -> Browse.schema(operation, name));
    }
    schema = name;
  }

  /** Makes a catalog current, with its schema {@code default}, which need not exist. */
  public void useCatalog(String catalog) {
    try (OperationContext operation = begin(new Cancellation())) {
      Refusals.recording(operation, () -> Browse.catalog(operation, Names.fold(catalog)));
    }
    schema = new SchemaName(catalog, SchemaName.DEFAULT.schema());
  }

  public ZoneId zone() {
    return zone;
  }

  public void setZone(ZoneId newZone) {
    zone = newZone;
  }

  /** What SET has set; keys ignore case. */
  public Map<String, String> settings() {
    return settings;
  }

  /** Entries with a {@link dev.tarn.model.metastore.ViewDefinition}, by lower-case name. */
  public Map<String, Entry> temporaryViews() {
    return temporaryViews;
  }

  /** Entries with a {@link dev.tarn.model.metastore.FunctionDefinition}, by lower-case name. */
  public Map<String, Entry> temporaryFunctions() {
    return temporaryFunctions;
  }

  /** Parses one statement. Names are resolved each time that it runs. */
  public Prepared prepare(String sql) {
    try {
      return StatementRun.guarded(() -> parse(sql, Grammar.tokens(sql)));
    } catch (TarnException e) {
      throw new StatementRun(this, sql, new Cancellation()).failed(e);
    }
  }

  /** Runs a statement without parameters. */
  public Result execute(String sql) {
    return prepare(sql).execute(List.of(), new Cancellation());
  }

  /** Runs a statement that was built in code; the history shows it as {@code description}. */
  public Result execute(String description, Statement statement, Cancellation cancellation) {
    return new Prepared(this, description, statement, 0).execute(List.of(), cancellation);
  }

  Session apart(SchemaName current) {
    Session apart = new Session(lakehouse, user);
    apart.schema = current;
    apart.zone = zone;
    apart.settings.putAll(settings);
    return apart;
  }

  Prepared parse(String sql, Tokens tokens) {
    Statement statement = Grammar.statement(tokens);
    tokens.expectEnd();
    return new Prepared(this, sql, statement, tokens.parameterCount());
  }

  Lakehouse lakehouse() {
    return lakehouse;
  }

  OperationContext begin(Cancellation cancellation) {
    AtomicReference<OperationContext> operation = new AtomicReference<>();
    ExpressionCompiler compiler =
        new StoredExpressions(() -> context(Objects.requireNonNull(operation.get()), List.of()));
    OperationContext begun =
        lakehouse.begin(new Caller(user, zone, settings), cancellation, compiler);
    operation.set(begun);
    return begun;
  }

  StatementContext context(OperationContext operation, List<TypedValue> parameters) {
    return new StatementContext(
        this, operation, parameters, lakehouse.clock().instant().truncatedTo(ChronoUnit.MICROS));
  }
}
