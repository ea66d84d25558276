package dev.tarn.operations.maintenance;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.errors.TarnException;

/** What is kept of a failure of maintenance: its class alone, as its text might quote a row. */
public final class Failures {
  private static final System.Logger LOG = System.getLogger(Failures.class.getName());

  private Failures() {}

  /** Logs the failure, and gives its class. */
  public static String log(String what, RuntimeException failure) {
    if (failure instanceof TarnException known) {
      LOG.log(System.Logger.Level.WARNING, what + " failed: " + known.getMessage());
    } else {
      LOG.log(System.Logger.Level.ERROR, what + " failed unexpectedly", failure);
    }
    return classOf(failure);
  }

  static String classOf(RuntimeException failure) {
    return (failure instanceof TarnException known
            ? known.errorClass()
            : GeneralError.INTERNAL_ERROR)
        .label();
  }
}
