package dev.tarn.sql.functions;

import dev.tarn.operations.executor.HostFunction;
import java.util.List;
import java.util.stream.Stream;

/** Gives the executor the routines that the functions' SQL calls. */
public final class RoutineProvider implements HostFunction.Provider {
  @Override
  public List<HostFunction> functions() {
    return Stream.of(
            Times.ROUTINES,
            FromText.ROUTINES,
            ToText.ROUTINES,
            NumericCasts.ROUTINES,
            Decimals.ROUTINES,
            Rounding.ROUTINES,
            HashFunctions.ROUTINES,
            TimeFormats.ROUTINES,
            JsonFunctions.ROUTINES,
            FromJson.ROUTINES,
            Functions.routines())
        .flatMap(Routine.Group::stream)
        .map(Routine::hosted)
        .toList();
  }
}
