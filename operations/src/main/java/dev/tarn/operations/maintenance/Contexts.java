package dev.tarn.operations.maintenance;

import dev.tarn.operations.access.Access;
import dev.tarn.operations.context.Caller;
import dev.tarn.operations.context.OperationContext;

/** Begins contexts that can compile SQL text, for work that is no statement of a session. */
public interface Contexts {
  OperationContext begin(Caller caller);

  default OperationContext asServer() {
    return begin(Caller.of(Access.SYSTEM));
  }
}
