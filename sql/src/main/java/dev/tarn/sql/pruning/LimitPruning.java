package dev.tarn.sql.pruning;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.predicates.Predicate;
import dev.tarn.model.predicates.Term;
import dev.tarn.model.types.ValueOrder;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.sql.algebra.Plans;
import dev.tarn.sql.algebra.Scan;
import dev.tarn.sql.algebra.TableRows;
import dev.tarn.storage.actions.DataFile;
import dev.tarn.storage.statistics.FileStatistics;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Drops the files that a LIMIT, or the top of an ORDER BY, cannot need. */
public record LimitPruning(OperationContext operation) {
  /** A file's rows that are sure to pass the filter, and the worst that their key can be. */
  private record Certain(long rows, Object worst) {}

  public RelNode apply(RelNode node) {
    if (!(node instanceof LogicalSort sort) || sort.fetch == null) {
      return node;
    }
    long needed = count(sort.fetch) + count(sort.offset);
    Optional<TableRows> input = TableRows.of(sort.getInput());
    if (input.isEmpty() || needed < 0) {
      return node;
    }
    TableRows rows = input.get();
    PredicateTranslator translator =
        new PredicateTranslator(operation, rows.scan().snapshot().schema());
    Predicate filter = translator.translate(rows.conditions());
    List<RelFieldCollation> order = sort.getCollation().getFieldCollations();
    TypedColumnPath key =
        order.isEmpty() ? null : translator.column(rows.fields().get(order.get(0).getFieldIndex()));
    Scan scan =
        order.isEmpty()
            ? enough(rows.scan(), filter, needed)
            : key == null
                ? rows.scan()
                : top(rows.scan(), filter, key.path(), order.get(0), needed);
    return scan.files().size() == rows.scan().files().size()
        ? node
        : Plans.withInput(sort, 0, rows.over(scan));
  }

  private static long count(@Nullable RexNode literal) {
    return literal == null ? 0 : RexLiteral.longValue(literal);
  }

  private static Scan enough(Scan scan, Predicate filter, long needed) {
    Set<DataFile> chosen = Collections.newSetFromMap(new IdentityHashMap<>());
    long found = 0;
    Stream<DataFile> archivedLast =
        Stream.concat(
            scan.files().stream().filter(file -> !file.isArchived()),
            scan.files().stream().filter(DataFile::isArchived));
    for (Iterator<DataFile> files = archivedLast.iterator(); found < needed && files.hasNext(); ) {
      DataFile file = files.next();
      FileStatistics statistics = scan.snapshot().statistics(file);
      if (filter.mustMatch(statistics) && statistics.exactRows().isPresent()) {
        chosen.add(file);
        found += statistics.exactRows().getAsLong();
      }
    }
    return found < needed
        ? scan
        : scan.keeping("limit pruning, as other files hold enough rows", chosen::contains);
  }

  private static Scan top(
      Scan scan, Predicate filter, ColumnPath key, RelFieldCollation order, long needed) {
    boolean descending = order.direction.isDescending();
    List<Certain> certain = new ArrayList<>();
    for (DataFile file : scan.files()) {
      FileStatistics statistics = scan.snapshot().statistics(file);
      Object worst = descending ? statistics.range(key).min() : statistics.range(key).max();
      OptionalLong nulls = statistics.exactNullCount(key);
      if (worst != null
          && nulls.isPresent()
          && statistics.exactRows().isPresent()
          && filter.mustMatch(statistics)) {
        certain.add(new Certain(statistics.exactRows().getAsLong() - nulls.getAsLong(), worst));
      }
    }
    Comparator<Certain> ascending = Comparator.comparing(Certain::worst, ValueOrder::compare);
    certain.sort(descending ? ascending.reversed() : ascending);
    long found = 0;
    for (Certain file : certain) {
      found += file.rows();
      if (found >= needed) {
        Term term = Term.of(key);
        Predicate asGood =
            new Predicate.Compare(
                term,
                descending
                    ? Predicate.Comparison.GREATER_OR_EQUAL
                    : Predicate.Comparison.LESS_OR_EQUAL,
                file.worst());
        Predicate wanted =
            order.nullDirection == RelFieldCollation.NullDirection.FIRST
                ? Predicate.or(List.of(asGood, new Predicate.IsNull(term)))
                : asGood;
        return scan.keeping(
            "top-k pruning on " + key,
            candidate -> wanted.mayMatch(scan.snapshot().statistics(candidate)));
      }
    }
    return scan;
  }
}
