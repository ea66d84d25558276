package dev.tarn.server.governance;

import dev.tarn.model.metastore.MetastoreReader;
import dev.tarn.operations.guards.GuardFunctions;
import dev.tarn.operations.policies.PolicyScope;
import dev.tarn.policies.governance.GuardCall;
import dev.tarn.policies.governance.Policy;
import dev.tarn.policies.governance.PolicyBody;
import dev.tarn.policies.governance.PolicyTerms;
import dev.tarn.policies.governance.PolicyType;
import dev.tarn.policies.governance.TagCondition;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A policy in Databricks' JSON, in requests and in replies. {@code row_age} is Tarn's own. */
public record PolicyInfo(
    @Nullable String id,
    @Nullable String name,
    @Nullable String onSecurableType,
    @Nullable String onSecurableFullname,
    @Nullable String comment,
    @Nullable String policyType,
    @Nullable String forSecurableType,
    @Nullable List<@Nullable String> toPrincipals,
    @Nullable List<@Nullable String> exceptPrincipals,
    @Nullable String whenCondition,
    @Nullable List<@Nullable Match> matchColumns,
    @Nullable FunctionUse rowFilter,
    @Nullable FunctionUse columnMask,
    @Nullable RowAge rowAge,
    @Nullable Long createdAt,
    @Nullable String createdBy,
    @Nullable Long updatedAt,
    @Nullable String updatedBy) {
  static final String TYPE_PREFIX = "POLICY_TYPE_";

  public record Match(@Nullable String condition, @Nullable String alias) {}

  public record FunctionUse(
      @Nullable String functionName,
      @Nullable String onColumn,
      @Nullable List<GuardCall.@Nullable Argument> using) {}

  public record RowAge(
      @Nullable Integer amount, @Nullable String unit, @Nullable String afterColumn) {}

  static PolicyInfo of(MetastoreReader store, PolicyScope.Placed placed) {
    Policy policy = placed.policy();
    PolicyTerms terms = policy.terms();
    GuardCall call = terms.body().guard();
    PolicyBody.Age age = terms.body().age();
    FunctionUse function =
        call == null
            ? null
            : new FunctionUse(
                GuardFunctions.name(store, call), call.onColumn(), new ArrayList<>(call.using()));
    List<@Nullable Match> matches = new ArrayList<>();
    terms
        .matches()
        .forEach(match -> matches.add(new Match(placed.condition(store, match), match.alias())));
    return new PolicyInfo(
        policy.id().toString(),
        policy.name(),
        placed.on().type().name(),
        placed.on().fullName(),
        policy.comment(),
        TYPE_PREFIX + policy.type(),
        "TABLE",
        call == null ? null : new ArrayList<>(call.audience().to()),
        call == null ? null : new ArrayList<>(call.audience().except()),
        terms.when().equals(TagCondition.ALWAYS) ? null : terms.when().toString(),
        matches,
        policy.type() == PolicyType.ROW_FILTER ? function : null,
        policy.type() == PolicyType.COLUMN_MASK ? function : null,
        age == null ? null : new RowAge(age.amount(), age.unit().name(), age.alias()),
        policy.created().at().toEpochMilli(),
        policy.created().by(),
        policy.updated().at().toEpochMilli(),
        policy.updated().by());
  }
}
