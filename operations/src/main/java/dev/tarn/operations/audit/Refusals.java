package dev.tarn.operations.audit;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.errors.TarnException;
import dev.tarn.operations.access.Refusal;
import dev.tarn.operations.context.Lakehouse;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.principals.AccessTokens;
import dev.tarn.storage.errors.HeldTable;
import dev.tarn.storage.errors.HoldError;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** Audits the refusals that reach a caller, each once, however many layers it passes. */
public final class Refusals {
  private static final Cache<TarnException, Boolean> RECORDED =
      Caffeine.newBuilder().weakKeys().build();
  private static final int LONGEST_TEXT = 2_000;
  private static final int SIGN_INS_A_MINUTE = 100;

  private record Source(String address, Instant minute) {}

  private record FailedSignIns(Cache<Source, AtomicInteger> counts) {}

  private Refusals() {}

  /** Whether the error denies the caller access, or is that of a legal hold. */
  public static boolean isRefusal(TarnException failure) {
    return Refusal.behind(failure).isPresent()
        || failure.errorClass() == HoldError.LEGAL_HOLD
        || failure.errorClass().sqlState().equals(GeneralError.INSUFFICIENT_PERMISSIONS.sqlState());
  }

  /** Does nothing for an error of another kind. */
  public static void record(Lakehouse lakehouse, Actor actor, TarnException failure) {
    Optional<Refusal> refusal = Refusal.behind(failure);
    if (isRefusal(failure) && RECORDED.asMap().putIfAbsent(failure, true) == null) {
      String action =
          failure.errorClass() == HoldError.LEGAL_HOLD
              ? HoldError.LEGAL_HOLD.name()
              : refusal.map(known -> known.needed().name()).orElse("access");
      String object =
          failure.getCause() instanceof HeldTable held
              ? Dataset.at(lakehouse, held.location()).shown()
              : refusal.map(Refusal::objectName).orElse("");
      denied(
          lakehouse,
          AuditEvent.of(
              actor,
              AuditEvent.action(action),
              kept(object),
              Map.of("reason", kept(failure.detail()))));
    }
  }

  /** Runs work that is no statement. */
  public static <T> T recording(OperationContext context, Supplier<T> work) {
    try {
      return work.get();
    } catch (TarnException failure) {
      record(context.lakehouse(), context.actor(), failure);
      throw failure;
    }
  }

  /** A request without a valid token. Only so many are kept, lest a stranger fill the disk. */
  public static void recordSignIn(Lakehouse lakehouse, String address, String reason) {
    FailedSignIns failed =
        lakehouse.service(
            FailedSignIns.class,
            unused -> new FailedSignIns(Caffeine.newBuilder().maximumSize(10_000).build()));
    Source source =
        new Source(address, lakehouse.clock().instant().truncatedTo(ChronoUnit.MINUTES));
    if (failed.counts().get(source, unused -> new AtomicInteger()).incrementAndGet()
        <= SIGN_INS_A_MINUTE) {
      Actor nobody = new Actor("", UUID.randomUUID());
      denied(
          lakehouse,
          AuditEvent.of(
              nobody,
              "signIn",
              "metastore",
              Map.of("source_ip_address", address, "reason", kept(reason))));
    }
  }

  private static void denied(Lakehouse lakehouse, AuditEvent event) {
    AuditLog.EVENTS.appendLater(
        lakehouse, lakehouse.metastore().id(), event.withOutcome(AuditEvent.Outcome.DENIED));
  }

  /** Names are the caller's to choose. */
  private static String kept(String text) {
    int[] start = AccessTokens.redact(text).codePoints().limit(LONGEST_TEXT).toArray();
    return new String(start, 0, start.length);
  }
}
