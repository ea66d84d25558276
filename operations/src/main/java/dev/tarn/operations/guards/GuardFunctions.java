package dev.tarn.operations.guards;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.FunctionDefinition;
import dev.tarn.model.metastore.MetastoreReader;
import dev.tarn.model.metastore.Namespace;
import dev.tarn.model.names.ObjectName;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.catalogs.Entries;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.policies.PolicyError;
import dev.tarn.policies.governance.Audience;
import dev.tarn.policies.governance.GuardCall;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The functions that row filters and column masks call. */
public final class GuardFunctions {
  private GuardFunctions() {}

  /** Whoever sets a guard needs EXECUTE on its function. Those who are under it do not. */
  public static GuardCall call(
      OperationContext context,
      ObjectName name,
      Audience audience,
      @Nullable String onColumn,
      List<GuardCall.Argument> using) {
    Entry function = Access.object(context, Privilege.EXECUTE, Namespace.FUNCTION, name);
    GuardCall call = new GuardCall(function.id(), name.toString(), audience, onColumn, using);
    requireFit(function, call);
    return call;
  }

  /** The function's full name now, or its last one if it is gone. */
  public static String name(MetastoreReader store, GuardCall call) {
    return find(store, call)
        .map(function -> Entries.nameOf(store, function).toString())
        .orElse(call.functionName());
  }

  static Optional<Entry> find(MetastoreReader store, GuardCall call) {
    return store.get(call.function()).filter(function -> !function.isDropped());
  }

  static void requireFit(Entry function, GuardCall call) {
    FunctionDefinition definition = (FunctionDefinition) function.definition();
    boolean filters = call.onColumn() == null;
    if (definition.returnsTable() || (filters && definition.returns() != Primitive.BOOLEAN)) {
      throw PolicyError.INVALID_PARAMETER_VALUE__INVALID_POLICY.with(
          "The function %s must return %s."
              .formatted(
                  call.functionName(),
                  filters ? "BOOLEAN, to be a row filter" : "a value, to be a column mask"));
    }
    int given = call.using().size() + (filters ? 0 : 1);
    StructType parameters = definition.parameters();
    boolean lacksOne =
        parameters.fields().stream()
            .skip(given)
            .anyMatch(parameter -> parameter.metadataText(FunctionDefinition.DEFAULT) == null);
    if (given > parameters.size() || lacksOne) {
      throw PolicyError.INVALID_PARAMETER_VALUE__INVALID_POLICY.with(
          "The function %s takes %d arguments, but would be given %d%s."
              .formatted(
                  call.functionName(),
                  parameters.size(),
                  given,
                  filters ? "" : ", the masked column first"));
    }
  }
}
