package dev.tarn.sql.change;

import dev.tarn.model.names.Names;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.write.ColumnSupply;
import dev.tarn.sql.syntax.Expression;
import dev.tarn.storage.json.LogJson;
import dev.tarn.storage.table.CommitDescription;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The WHEN clauses of a MERGE, each kind in the order written. */
record MergeClauses(
    List<Clause> matched, List<Clause> notMatched, List<Clause> notMatchedBySource) {
  MergeClauses each(UnaryOperator<Clause> change) {
    return new MergeClauses(
        matched.stream().map(change).toList(),
        notMatched.stream().map(change).toList(),
        notMatchedBySource.stream().map(change).toList());
  }

  /**
   * With schema evolution, adds the source's columns that the clauses store and the table lacks.
   */
  void evolve(Attempt attempt, TableInput input, Qualifier target, StructType source) {
    for (Clause clause : Stream.concat(matched.stream(), notMatched.stream()).toList()) {
      if (clause.isStar()) {
        input.admit(source);
      }
      for (Assignment assignment : clause.assignments()) {
        List<String> name = assignment.nameIn(attempt.schema(), target);
        boolean isNew =
            attempt.metadata().fieldsByPath().keySet().stream()
                .noneMatch(
                    path -> endsWith(path.parts(), name) && path.parts().size() == name.size());
        if (isNew
            || (assignment.value() instanceof Expression.Name value
                && endsWith(value.parts(), name))) {
          only(source, name).ifPresent(input::admit);
        }
      }
    }
  }

  private static boolean endsWith(List<String> parts, List<String> end) {
    int skipped = parts.size() - end.size();
    return skipped >= 0
        && IntStream.range(0, end.size())
            .allMatch(i -> end.get(i).equalsIgnoreCase(parts.get(skipped + i)));
  }

  /** The columns cut down to one column or field. */
  private static Optional<StructType> only(DataType type, List<String> name) {
    if (!(type instanceof StructType struct) || struct.indexOf(name.get(0)) < 0) {
      return Optional.empty();
    }
    Field field = struct.field(struct.indexOf(name.get(0)));
    return name.size() == 1
        ? Optional.of(StructType.of(field))
        : only(field.type(), name.subList(1, name.size()))
            .map(inner -> StructType.of(field.withType(inner)));
  }

  /** Spells out {@code *}: each column of the table gets the source's column of its name. */
  MergeClauses expanded(
      StructType table, Qualifier source, StructType sourceColumns, boolean evolves) {
    return each(
        clause -> {
          if (!clause.isStar()) {
            return clause;
          }
          List<Assignment> all = new ArrayList<>();
          for (Field column : table.fields()) {
            if (sourceColumns.indexOf(column.name()) >= 0) {
              all.add(new Assignment(List.of(column.name()), source.column(column.name())));
            } else if (!evolves && !ColumnSupply.isComputed(column)) {
              throw ChangeError.DELTA_MERGE_UNRESOLVED_EXPRESSION.with(
                  "%s * needs the column %s, which the source lacks. It has: %s."
                      .formatted(
                          clause.action(),
                          Names.quote(column.name()),
                          String.join(", ", sourceColumns.names())));
            }
          }
          return new Clause(clause.action(), clause.condition(), all);
        });
  }

  CommitDescription describe(CommitDescription description) {
    return description
        .withParameter("matchedPredicates", json(matched))
        .withParameter("notMatchedPredicates", json(notMatched))
        .withParameter("notMatchedBySourcePredicates", json(notMatchedBySource));
  }

  private static String json(List<Clause> clauses) {
    List<Map<String, String>> entries = new ArrayList<>();
    for (Clause clause : clauses) {
      Map<String, String> entry = new LinkedHashMap<>();
      if (clause.condition().isGiven()) {
        entry.put("predicate", clause.condition().text());
      }
      entry.put("actionType", Names.fold(clause.action().name()));
      entries.add(entry);
    }
    return LogJson.write(entries);
  }
}
