package dev.tarn.operations.executor;

import dev.tarn.model.types.Primitive;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A pure function written in Java that executor SQL can call, for what the executor cannot compute
 * exactly itself. A NULL argument gives NULL without a call.
 *
 * @param parameters each of BOOLEAN, INT, LONG, FLOAT, DOUBLE or STRING, as is the result
 */
public record HostFunction(
    String name,
    List<Primitive> parameters,
    Primitive result,
    Function<Object[], @Nullable Object> body) {
  /** A service through which a module above this one supplies its functions. */
  public interface Provider {
    List<HostFunction> functions();
  }
}
