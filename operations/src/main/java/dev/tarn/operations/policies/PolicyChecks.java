package dev.tarn.operations.policies;

import dev.tarn.model.errors.TarnException;
import dev.tarn.model.metastore.MetastoreReader;
import dev.tarn.model.names.Names;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.principals.Principals;
import dev.tarn.operations.tags.GovernedTags;
import dev.tarn.operations.tags.TagRules;
import dev.tarn.policies.governance.ColumnMatch;
import dev.tarn.policies.governance.GovernedTag;
import dev.tarn.policies.governance.GuardCall;
import dev.tarn.policies.governance.PolicyTerms;
import dev.tarn.policies.governance.TagCondition;
import java.util.HashSet;
import java.util.Set;

/** Refuses a policy that could never do what it says, as one with a mistyped value could not. */
final class PolicyChecks {
  private static final int MAX_MATCHES = 20;
  private static final int MAX_TESTS = 200;

  private PolicyChecks() {}

  static void check(OperationContext context, MetastoreReader store, PolicyTerms terms) {
    TagRules.requireAtMost(MAX_MATCHES, terms.matches().size(), "items in MATCH COLUMNS");
    TagRules.requireAtMost(MAX_TESTS, (int) terms.tests().count(), "tests of tags in a policy");
    terms.tests().forEach(test -> checkTest(store, test));
    checkAliases(terms);
    GuardCall guard = terms.body().guard();
    if (guard != null) {
      if (guard.audience().to().isEmpty()) {
        throw invalid("A row filter or column mask must say whom it is for.");
      }
      Principals principals = new Principals(store, context.lakehouse().metastore().id());
      guard.audience().to().forEach(principals::require);
      guard.audience().except().forEach(principals::require);
    }
  }

  private static void checkTest(MetastoreReader store, TagCondition test) {
    String key = test.arguments().get(0);
    GovernedTag tag =
        GovernedTags.find(store, key)
            .orElseThrow(
                () ->
                    PolicyError.INVALID_PARAMETER_VALUE__UC_ABAC_UNKNOWN_TAG_POLICY.with(
                        "Only governed tags may drive a policy, and %s is not one. See CREATE GOVERNED TAG."
                            .formatted(Names.quote(key))));
    test.arguments().stream().skip(1).forEach(value -> TagRules.requireAllowed(tag, value));
  }

  private static void checkAliases(PolicyTerms terms) {
    Set<String> aliases = new HashSet<>();
    for (ColumnMatch match : terms.matches()) {
      if (!aliases.add(match.alias())) {
        throw invalid(
            "MATCH COLUMNS gives the alias %s twice.".formatted(Names.quote(match.alias())));
      }
    }
    for (String used : terms.body().aliases()) {
      if (!aliases.contains(used)) {
        throw invalid(
            "%s is not an alias of MATCH COLUMNS.%s"
                .formatted(Names.quote(used), Names.suggestion(used, aliases)));
      }
    }
  }

  private static TarnException invalid(String problem) {
    return PolicyError.INVALID_PARAMETER_VALUE__INVALID_POLICY.with(problem);
  }
}
