package dev.tarn.operations.workload;

import dev.tarn.model.predicates.ColumnRange;
import dev.tarn.model.predicates.Predicate;
import dev.tarn.model.predicates.Term;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.workload.StoredFilter.Operator;
import dev.tarn.storage.schema.TableMetadata;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Turns a scan's predicate into its stored form. */
record FilterEncoder(TableMetadata metadata) {
  /** A longer list is kept as its range. */
  private static final int MOST_VALUES = 32;

  private static final int MOST_NODES = 100;

  /** Twice what statistics can tell apart. */
  private static final int LONGEST_TEXT = 64;

  StoredFilter encode(Predicate predicate) {
    List<StoredFilter> kept = new ArrayList<>();
    long nodes = 0;
    boolean whole = true;
    for (Predicate conjunct :
        predicate instanceof Predicate.And and ? and.parts() : List.of(predicate)) {
      StoredFilter filter = node(conjunct);
      long size = filter.nodes().mapToLong(node -> Math.max(1, node.values().size())).sum();
      if (nodes + size <= MOST_NODES) {
        kept.add(filter);
        nodes += size;
      } else {
        whole = false;
      }
    }
    if (!whole) {
      kept.add(StoredFilter.UNKNOWN);
    }
    return StoredFilter.of(Operator.AND, kept);
  }

  private StoredFilter node(Predicate predicate) {
    if (predicate instanceof Predicate.And and) {
      return StoredFilter.of(Operator.AND, and.parts().stream().map(this::node).toList());
    } else if (predicate instanceof Predicate.Or or) {
      return or.parts().size() > MOST_NODES
          ? StoredFilter.UNKNOWN
          : StoredFilter.of(Operator.OR, or.parts().stream().map(this::node).toList());
    } else if (predicate instanceof Predicate.Not not) {
      return StoredFilter.of(Operator.NOT, List.of(node(not.negated())));
    } else if (predicate instanceof Predicate.IsNull isNull) {
      return leaf(Operator.IS_NULL, isNull.term(), List.of());
    } else if (predicate instanceof Predicate.StartsWith starts) {
      return leaf(Operator.STARTS_WITH, starts.term(), List.of(starts.prefix()));
    } else if (predicate instanceof Predicate.In in) {
      return in(in.term(), in.values());
    } else if (predicate instanceof Predicate.Compare compare) {
      return compare(compare.term(), compare.comparison(), compare.value());
    }
    return predicate.equals(Predicate.UNKNOWN)
        ? StoredFilter.UNKNOWN
        : StoredFilter.of(predicate.equals(Predicate.TRUE) ? Operator.AND : Operator.OR, List.of());
  }

  private StoredFilter in(Term term, List<Object> values) {
    if (values.size() > MOST_VALUES) {
      return StoredFilter.of(
          Operator.AND,
          List.of(
              compare(term, Predicate.Comparison.GREATER_OR_EQUAL, values.get(0)),
              compare(term, Predicate.Comparison.LESS_OR_EQUAL, values.get(values.size() - 1)),
              StoredFilter.UNKNOWN));
    }
    return term.steps().isEmpty()
        ? leaf(Operator.IN, term, values)
        : StoredFilter.of(
            Operator.OR,
            values.stream()
                .map(value -> compare(term, Predicate.Comparison.EQUAL, value))
                .toList());
  }

  private StoredFilter compare(Term term, Predicate.Comparison comparison, Object value) {
    Operator operator = Operator.valueOf(comparison.name());
    if (term.steps().isEmpty()) {
      return leaf(operator, term, List.of(value));
    }
    DataType type = type(term);
    if (type == Primitive.STRING) {
      // The only functions that keep the order of strings take a prefix.
      return leaf(
          operator == Operator.EQUAL ? Operator.STARTS_WITH : operator, term, List.of(value));
    }
    ColumnRange matching = MatchingRange.of(new Predicate.Compare(term, comparison, value), type);
    List<StoredFilter> bounds = new ArrayList<>();
    Optional.ofNullable(matching.min())
        .ifPresent(min -> bounds.add(leaf(Operator.GREATER_OR_EQUAL, term, List.of(min))));
    Optional.ofNullable(matching.max())
        .ifPresent(max -> bounds.add(leaf(Operator.LESS_OR_EQUAL, term, List.of(max))));
    return bounds.isEmpty() ? StoredFilter.UNKNOWN : StoredFilter.of(Operator.AND, bounds);
  }

  private StoredFilter leaf(Operator operator, Term term, List<Object> values) {
    DataType type = type(term);
    return type.isNested() || type == Primitive.BINARY || type == Primitive.VOID
        ? StoredFilter.UNKNOWN
        : new StoredFilter(
            operator,
            ColumnNames.physical(metadata, term.column()),
            values.stream().map(FilterEncoder::text).toList(),
            List.of());
  }

  /** VOID for a column that the running statement is only adding. */
  private DataType type(Term term) {
    DataType type = metadata.schema();
    for (String part : term.column().parts()) {
      type =
          type instanceof StructType struct && struct.indexOf(part) >= 0
              ? struct.field(struct.indexOf(part)).type()
              : Primitive.VOID;
    }
    return type;
  }

  private static String text(Object value) {
    String text = value.toString();
    return text.length() <= LONGEST_TEXT
        ? text
        : text.substring(0, text.offsetByCodePoints(LONGEST_TEXT + 1, -1));
  }
}
