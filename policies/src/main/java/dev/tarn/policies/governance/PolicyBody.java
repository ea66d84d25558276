package dev.tarn.policies.governance;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.names.Names;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a policy does. Columns go by the aliases of its MATCH COLUMNS.
 *
 * @param guard given if the type {@link PolicyType#guards}
 * @param age given if the type {@link PolicyType#hasAge}
 */
public record PolicyBody(PolicyType type, @Nullable GuardCall guard, @Nullable Age age) {
  /** {@code amount unit AFTER alias}, in days, months or years. */
  public record Age(int amount, ChronoUnit unit, String alias) {
    public static final List<ChronoUnit> UNITS =
        List.of(ChronoUnit.DAYS, ChronoUnit.MONTHS, ChronoUnit.YEARS);

    /** Refuses an age that is negative, or of more than a thousand years. */
    public static Age of(long amount, ChronoUnit unit, String alias) {
      long most = ChronoUnit.MILLENNIA.getDuration().dividedBy(unit.getDuration());
      if (amount < 0 || amount > most) {
        throw GeneralError.INVALID_PARAMETER_VALUE.with(
            "An age must be from 0 to %d %s, not %d."
                .formatted(most, Names.fold(unit.name()), amount));
      }
      return new Age((int) amount, unit, Names.fold(alias));
    }
  }

  public static final PolicyBody HOLD = new PolicyBody(PolicyType.HOLD_ROWS, null, null);

  public static PolicyBody of(GuardCall guard) {
    return new PolicyBody(
        guard.onColumn() == null ? PolicyType.ROW_FILTER : PolicyType.COLUMN_MASK, guard, null);
  }

  public static PolicyBody of(PolicyType type, Age age) {
    return new PolicyBody(type, null, age);
  }

  /** The aliases that it uses. */
  public List<String> aliases() {
    if (guard == null) {
      return age == null ? List.of() : List.of(age.alias());
    }
    return Stream.concat(
            Stream.ofNullable(guard.onColumn()),
            guard.using().stream().map(GuardCall.Argument::alias))
        .filter(Objects::nonNull)
        .toList();
  }
}
