package dev.tarn.operations.audit;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.errors.TarnException;
import dev.tarn.operations.context.Lakehouse;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Audits the refusals that reach a caller, each once, however many layers it passes. */
public final class Refusals {
  private static final Cache<TarnException, Boolean> RECORDED =
      Caffeine.newBuilder().weakKeys().build();
  private static final int LONGEST_TEXT = 2_000;

  private Refusals() {}

  /** Does nothing for an error of another kind. */
  public static void record(Lakehouse lakehouse, Actor actor, TarnException failure) {
    if (!isRefusal(failure) || RECORDED.asMap().putIfAbsent(failure, true) != null) {
      return;
    }
    denied(
        lakehouse,
        AuditEvent.of(
            actor,
            AuditEvent.action("access"),
            cut(""),
            Map.of("reason", cut(failure.getMessage()))));
  }

  /** A request that carried no valid token, and so comes from no user. */
  public static void recordSignIn(Lakehouse lakehouse, String address, String reason) {
    Actor nobody = new Actor("", UUID.randomUUID());
    denied(
        lakehouse,
        AuditEvent.of(
            nobody, "signIn", "metastore", Map.of("source_ip_address", address, "reason", reason)));
  }

  /** By SQLSTATE, which all classes of error that refuse access share. */
  static boolean isRefusal(TarnException failure) {
    return failure.errorClass().sqlState().equals(GeneralError.INSUFFICIENT_PERMISSIONS.sqlState());
  }

  private static void denied(Lakehouse lakehouse, AuditEvent event) {
    AuditLog.EVENTS.appendLater(
        lakehouse, lakehouse.metastore().id(), event.withOutcome(AuditEvent.Outcome.DENIED));
  }

  private static String cut(@Nullable String text) {
    return Objects.toString(text, "")
        .codePoints()
        .limit(LONGEST_TEXT)
        .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
        .toString();
  }
}
