package dev.tarn.sql.pruning;

import dev.tarn.model.names.Names;
import dev.tarn.model.predicates.Predicate;
import dev.tarn.model.predicates.Statistics;
import dev.tarn.model.predicates.Term;
import dev.tarn.storage.actions.DataFile;
import dev.tarn.storage.index.FilterFolder;
import dev.tarn.storage.index.SoughtValues;
import dev.tarn.storage.index.TableIndex;
import dev.tarn.storage.table.Snapshot;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A predicate, judged by statistics and filters together, so that each may rule out its own side of
 * an OR. A filter can only show that an equality is never true, so none is read for {@code <>}.
 */
final class IndexCondition {
  /** Whether some row of a file may give a condition the wanted value. */
  private interface FileTest {
    boolean passes(DataFile file, Statistics statistics);
  }

  private final Snapshot snapshot;
  private final List<TableIndex> indexes;
  private final Set<TableIndex> used = new LinkedHashSet<>();
  private final FileTest test;

  IndexCondition(Snapshot snapshot, List<TableIndex> indexes, Predicate predicate) {
    this.snapshot = snapshot;
    this.indexes = indexes;
    test = mayBe(true, predicate);
  }

  boolean mayMatch(DataFile file) {
    return test.passes(file, snapshot.statistics(file));
  }

  /** Empty if no index has a say. */
  Optional<String> reason() {
    return used.stream()
        .map(index -> "index " + Names.quoteIfNeeded(index.name()) + " on " + index.column())
        .reduce((some, more) -> some + " and " + more);
  }

  private FileTest mayBe(boolean wanted, Predicate predicate) {
    if (predicate instanceof Predicate.Not not) {
      return mayBe(!wanted, not.negated());
    }
    if (predicate instanceof Predicate.And and) {
      return combine(wanted, and.parts(), wanted);
    }
    if (predicate instanceof Predicate.Or or) {
      return combine(wanted, or.parts(), !wanted);
    }
    if (!wanted) {
      return (file, statistics) -> predicate.judge(statistics).mayBeFalse();
    }
    FileTest byStatistics = (file, statistics) -> predicate.mayMatch(statistics);
    if (predicate instanceof Predicate.In in) {
      return lookUp(in.term(), in.values(), byStatistics);
    }
    return predicate instanceof Predicate.Compare compare
            && compare.comparison() == Predicate.Comparison.EQUAL
        ? lookUp(compare.term(), List.of(compare.value()), byStatistics)
        : byStatistics;
  }

  private FileTest combine(boolean wanted, List<Predicate> parts, boolean needsAll) {
    List<FileTest> tests = parts.stream().map(part -> mayBe(wanted, part)).toList();
    return needsAll
        ? (file, statistics) -> tests.stream().allMatch(part -> part.passes(file, statistics))
        : (file, statistics) -> tests.stream().anyMatch(part -> part.passes(file, statistics));
  }

  private FileTest lookUp(Term term, List<Object> values, FileTest byStatistics) {
    for (TableIndex index : indexes) {
      Optional<SoughtValues> found =
          IndexedTerm.of(index, term).flatMap(indexed -> indexed.sought(values));
      if (found.isPresent()) {
        used.add(index);
        SoughtValues sought = found.get();
        FilterFolder filters = new FilterFolder(snapshot.location(), index);
        return (file, statistics) ->
            byStatistics.passes(file, statistics) && filters.filterOf(file).mayHoldAny(sought);
      }
    }
    return byStatistics;
  }
}
