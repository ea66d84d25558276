package dev.tarn.sql.binding;

import dev.tarn.model.metastore.Definition;
import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.FunctionDefinition;
import dev.tarn.model.metastore.Namespace;
import dev.tarn.model.metastore.ViewDefinition;
import dev.tarn.model.names.Names;
import dev.tarn.model.names.ObjectName;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.catalogs.Entries;
import dev.tarn.sql.engine.StatementContext;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds views and functions, the session's temporary ones first. */
record Catalog(StatementContext context) {
  record Found<D extends Definition>(D definition, Environment.Stored stored) {}

  Optional<Found<ViewDefinition>> temporaryView(List<String> name, Environment environment) {
    return temporary(context.session().temporaryViews(), name, environment)
        .map(
            entry ->
                new Found<>(
                    (ViewDefinition) entry.definition(),
                    new Environment.Stored(entry.name(), true, null)));
  }

  Optional<Found<FunctionDefinition>> function(List<String> name, Environment environment) {
    Optional<Entry> temporary =
        temporary(context.session().temporaryFunctions(), name, environment);
    ObjectName full = StatementContext.objectName(name, environment.schema());
    // A misspelt built-in function is no matter of access to the current schema.
    boolean unknown =
        name.size() == 1
            && Entries.find(context.operation().lakehouse().metastore(), Namespace.FUNCTION, full)
                .isEmpty();
    return temporary
        .or(
            () ->
                unknown
                    ? Optional.empty()
                    : Access.find(context.operation(), Privilege.EXECUTE, Namespace.FUNCTION, full))
        .map(
            entry ->
                new Found<>(
                    (FunctionDefinition) entry.definition(),
                    new Environment.Stored(
                        (temporary.isPresent() ? entry.name() : full) + "()",
                        temporary.isPresent(),
                        temporary.isPresent() ? null : entry.owner())));
  }

  private static Optional<Entry> temporary(
      Map<String, Entry> entries, List<String> name, Environment environment) {
    return name.size() == 1 && environment.seesTemporary()
        ? Optional.ofNullable(entries.get(Names.fold(name.get(0))))
        : Optional.empty();
  }
}
