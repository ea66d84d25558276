package dev.tarn.sql.governance;

import dev.tarn.model.metastore.MetastoreReader;
import dev.tarn.model.names.Names;
import dev.tarn.operations.access.Securable;
import dev.tarn.operations.guards.GuardFunctions;
import dev.tarn.operations.policies.PolicyScope;
import dev.tarn.policies.governance.GuardCall;
import dev.tarn.policies.governance.Policy;
import dev.tarn.policies.governance.PolicyBody;
import dev.tarn.policies.governance.TagCondition;
import dev.tarn.sql.describe.Report;
import dev.tarn.sql.engine.Listing;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/** SHOW [EFFECTIVE] POLICIES and DESCRIBE POLICY. */
final class PolicyListings {
  private static final String COLUMNS =
      """
      `Policy Name` STRING, `Policy Type` STRING, Catalog STRING, Schema STRING, `Table` STRING,
      Comment STRING, Applies BOOLEAN
      """;

  private PolicyListings() {}

  static Listing show(GovernedName on, boolean effective) {
    return context -> {
      PolicyScope scope = on.policies(context);
      Optional<Set<UUID>> applying = scope.applying();
      Report report = Report.of(COLUMNS);
      for (PolicyScope.Placed placed : scope.list(effective)) {
        Policy policy = placed.policy();
        List<Securable> path = placed.on().path();
        report.add(
            policy.name(),
            policy.type().name(),
            path.get(1).name(),
            path.size() > 2 ? path.get(2).name() : null,
            path.size() > 3 ? path.get(3).name() : null,
            policy.comment(),
            applying.map(ids -> ids.contains(policy.id())).orElse(null));
      }
      return report.rows();
    };
  }

  static Listing describe(String name, GovernedName on) {
    return context -> {
      PolicyScope.Placed placed = on.policies(context).get(name);
      Policy policy = placed.policy();
      MetastoreReader store = context.operation().lakehouse().metastore();
      Map<String, String> facts = new LinkedHashMap<>();
      facts.put("Name", policy.name());
      facts.put("On Securable Type", placed.on().type().name());
      facts.put("On Securable Fullname", placed.on().fullName());
      facts.put("Comment", Objects.requireNonNullElse(policy.comment(), ""));
      facts.put("Policy Type", policy.type().name());
      facts.put("For Securable Type", "TABLE");
      TagCondition when = policy.terms().when();
      facts.put("When Condition", when.equals(TagCondition.ALWAYS) ? "" : when.toString());
      facts.put(
          "Match Columns",
          policy.terms().matches().stream()
              .map(
                  match ->
                      placed.condition(store, match) + " AS " + Names.quoteIfNeeded(match.alias()))
              .collect(Collectors.joining(", ")));
      addBody(facts, store, policy.terms().body());
      facts.put("Created By", policy.created().by());
      facts.put("Created At", policy.created().at().toString());
      facts.put("Updated By", policy.updated().by());
      facts.put("Updated At", policy.updated().at().toString());
      facts.values().removeIf(String::isEmpty);
      Report report = Report.of("info_name STRING, info_value STRING");
      facts.forEach(report::add);
      return report.rows();
    };
  }

  private static void addBody(Map<String, String> facts, MetastoreReader store, PolicyBody body) {
    PolicyBody.Age age = body.age();
    if (age != null) {
      facts.put(
          "Age",
          "%d %s AFTER %s"
              .formatted(age.amount(), age.unit().name(), Names.quoteIfNeeded(age.alias())));
    }
    GuardCall call = body.guard();
    if (call != null) {
      facts.put("To Principals", String.join(", ", call.audience().to()));
      facts.put("Except Principals", String.join(", ", call.audience().except()));
      facts.put("Function Name", GuardFunctions.name(store, call));
      facts.put("On Column", Objects.requireNonNullElse(call.onColumn(), ""));
      facts.put(
          "Using Columns",
          call.using().stream()
              .map(argument -> argument.alias() != null ? argument.alias() : argument.constant())
              .collect(Collectors.joining(", ")));
    }
  }
}
