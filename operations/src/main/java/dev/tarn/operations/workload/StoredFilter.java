package dev.tarn.operations.workload;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.predicates.Predicate;
import dev.tarn.model.predicates.Term;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Primitive;
import dev.tarn.storage.schema.LogValues;
import java.time.DateTimeException;
import java.util.List;
import java.util.stream.Stream;

/**
 * A scan's filter as telemetry keeps it: ranges of plain columns, of a bounded size.
 *
 * @param column a physical name, or empty
 * @param values as text
 */
public record StoredFilter(
    Operator operator, String column, List<String> values, List<StoredFilter> parts) {
  static final StoredFilter UNKNOWN = of(Operator.UNKNOWN, List.of());

  /** The names are stored. */
  public enum Operator {
    AND("AND"),
    OR("OR"),
    NOT("NOT"),
    UNKNOWN("…"),
    IS_NULL("IS NULL"),
    IN("IN"),
    STARTS_WITH("STARTS WITH"),
    EQUAL("="),
    LESS("<"),
    LESS_OR_EQUAL("<="),
    GREATER(">"),
    GREATER_OR_EQUAL(">=");

    private final String text;

    Operator(String text) {
      this.text = text;
    }
  }

  static StoredFilter of(Operator operator, List<StoredFilter> parts) {
    return operator != Operator.NOT && parts.size() == 1
        ? parts.get(0)
        : new StoredFilter(operator, "", List.of(), parts);
  }

  Stream<StoredFilter> nodes() {
    return Stream.concat(Stream.of(this), parts.stream().flatMap(StoredFilter::nodes));
  }

  List<String> columns() {
    return nodes()
        .map(StoredFilter::column)
        .filter(name -> !name.isEmpty())
        .distinct()
        .sorted()
        .toList();
  }

  /** Over the table as it is now. What names a column that has gone is unknown. */
  Predicate predicate(ColumnNames names) {
    List<Predicate> operands = parts.stream().map(part -> part.predicate(names)).toList();
    return switch (operator) {
      case AND -> Predicate.and(operands);
      case OR -> Predicate.or(operands);
      case NOT -> new Predicate.Not(operands.get(0));
      default ->
          names.logical(column).map(path -> leaf(path, names.type(path))).orElse(Predicate.UNKNOWN);
    };
  }

  private Predicate leaf(ColumnPath path, DataType type) {
    Term term = Term.of(path);
    List<Object> typed;
    try {
      typed = values.stream().map(text -> LogValues.parse(text, type)).toList();
    } catch (IllegalArgumentException | DateTimeException ofAnEarlierType) {
      return Predicate.UNKNOWN;
    }
    return switch (operator) {
      case IS_NULL -> new Predicate.IsNull(term);
      case IN -> new Predicate.In(term, typed);
      case STARTS_WITH ->
          type == Primitive.STRING
              ? new Predicate.StartsWith(term, values.get(0))
              : Predicate.UNKNOWN;
      default ->
          new Predicate.Compare(term, Predicate.Comparison.valueOf(operator.name()), typed.get(0));
    };
  }

  /** For people to read. */
  String text(ColumnNames names) {
    List<String> operands = parts.stream().map(part -> part.text(names)).toList();
    String listed = String.join(", ", values);
    return switch (operator) {
      case UNKNOWN -> operator.text;
      case AND -> operands.isEmpty() ? "TRUE" : String.join(" AND ", operands);
      case OR -> operands.isEmpty() ? "FALSE" : "(" + String.join(" OR ", operands) + ")";
      case NOT -> "NOT (" + operands.get(0) + ")";
      default ->
          (names.shown(column)
                  + " "
                  + operator.text
                  + " "
                  + (operator == Operator.IN ? "(" + listed + ")" : listed))
              .strip();
    };
  }
}
