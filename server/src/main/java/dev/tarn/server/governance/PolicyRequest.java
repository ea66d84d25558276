package dev.tarn.server.governance;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.errors.TarnException;
import dev.tarn.model.names.ObjectName;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.guards.GuardFunctions;
import dev.tarn.policies.governance.Audience;
import dev.tarn.policies.governance.ColumnMatch;
import dev.tarn.policies.governance.GuardCall;
import dev.tarn.policies.governance.PolicyBody;
import dev.tarn.policies.governance.PolicyTerms;
import dev.tarn.policies.governance.PolicyType;
import dev.tarn.policies.governance.TagCondition;
import dev.tarn.server.catalog.CatalogApi;
import dev.tarn.server.http.Requests;
import dev.tarn.sql.governance.GuardArguments;
import dev.tarn.sql.governance.TagConditions;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads a policy's terms from its JSON. */
record PolicyRequest(OperationContext context, PolicyInfo given) {
  PolicyTerms terms() {
    String forType = given.forSecurableType();
    if (forType != null && !forType.equalsIgnoreCase("TABLE")) {
      throw invalid("for_securable_type must be TABLE, not '" + forType + "'.");
    }
    String when = given.whenCondition();
    return new PolicyTerms(
        body(type()),
        when == null || when.isBlank() ? TagCondition.ALWAYS : TagConditions.parse(when),
        items("match_columns", given.matchColumns()).stream()
            .map(
                match ->
                    new ColumnMatch(
                        Requests.required("a match's alias", match.alias()),
                        TagConditions.parse(
                            Requests.required("a match's condition", match.condition()))))
            .toList());
  }

  private PolicyType type() {
    return choice(
        "policy_type",
        given.policyType(),
        List.of(PolicyType.values()),
        type -> PolicyInfo.TYPE_PREFIX + type);
  }

  private PolicyBody body(PolicyType type) {
    Audience audience =
        new Audience(
            items("to_principals", given.toPrincipals()),
            items("except_principals", given.exceptPrincipals()));
    if (type == PolicyType.ROW_FILTER) {
      return guard(Requests.required("row_filter", given.rowFilter()), audience, null);
    }
    if (type == PolicyType.COLUMN_MASK) {
      PolicyInfo.FunctionUse mask = Requests.required("column_mask", given.columnMask());
      return guard(mask, audience, Requests.required("on_column", mask.onColumn()));
    }
    if (!audience.to().isEmpty() || !audience.except().isEmpty()) {
      throw invalid(
          "A policy of the type %s is for everyone, and takes no principals."
              .formatted(given.policyType()));
    }
    if (!type.hasAge()) {
      return PolicyBody.HOLD;
    }
    PolicyInfo.RowAge age = Requests.required("row_age", given.rowAge());
    return PolicyBody.of(
        type,
        PolicyBody.Age.of(
            Requests.required("amount", age.amount()),
            choice("unit", age.unit(), PolicyBody.Age.UNITS, ChronoUnit::name),
            Requests.required("after_column", age.afterColumn())));
  }

  private PolicyBody guard(
      PolicyInfo.FunctionUse use, Audience audience, @Nullable String onColumn) {
    ObjectName function =
        CatalogApi.object(Requests.required("function_name", use.functionName()), "function");
    List<GuardCall.Argument> using =
        items("using", use.using()).stream().map(PolicyRequest::argument).toList();
    return PolicyBody.of(GuardFunctions.call(context, function, audience, onColumn, using));
  }

  private static GuardCall.Argument argument(GuardCall.Argument given) {
    String alias = given.alias();
    String constant = given.constant();
    if (alias != null && constant != null) {
      throw invalid("An argument is an alias or a constant, not both.");
    }
    return alias != null
        ? GuardCall.Argument.ofAlias(alias)
        : GuardArguments.constant(Requests.required("an argument's alias or constant", constant));
  }

  static <T> T choice(
      String member, @Nullable String text, List<T> choices, Function<T, String> spelling) {
    String asked = Requests.required(member, text);
    return choices.stream()
        .filter(choice -> spelling.apply(choice).equalsIgnoreCase(asked))
        .findAny()
        .orElseThrow(
            () ->
                invalid(
                    "%s must be one of %s, not '%s'."
                        .formatted(
                            member,
                            choices.stream().map(spelling).collect(Collectors.joining(", ")),
                            asked)));
  }

  private static <T> List<T> items(String member, @Nullable List<@Nullable T> given) {
    List<T> items = new ArrayList<>();
    if (given != null) {
      given.forEach(item -> items.add(Requests.required("an item of " + member, item)));
    }
    return items;
  }

  private static TarnException invalid(String problem) {
    return GeneralError.INVALID_PARAMETER_VALUE.with(problem);
  }
}
