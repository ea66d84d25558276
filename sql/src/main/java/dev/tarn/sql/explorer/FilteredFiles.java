package dev.tarn.sql.explorer;

import dev.tarn.model.names.ObjectName;
import dev.tarn.sql.algebra.Plans;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.sql.parser.ExpressionParser;
import dev.tarn.sql.syntax.Expression;
import dev.tarn.sql.syntax.Position;
import dev.tarn.sql.syntax.Relation;
import dev.tarn.storage.actions.DataFile;
import dev.tarn.storage.table.Snapshot;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Asks the planner which files a filter would read, without reading them. */
public final class FilteredFiles {
  private FilteredFiles() {}

  /** The snapshot's own instances of the files that {@code SELECT * … WHERE filter} opens. */
  public static Set<DataFile> of(
      StatementContext context, ObjectName table, Snapshot snapshot, String filter) {
    List<String> name = List.of(table.parent().catalog(), table.parent().schema(), table.name());
    Relation query =
        Relation.Select.of(
            List.of(Expression.star()),
            new Relation.Table(name, null, Position.NONE),
            ExpressionParser.parse(filter));
    Set<DataFile> read = Collections.newSetFromMap(new IdentityHashMap<>());
    Plans.scans(context.planner().reading(snapshot).optimized(query).root())
        .filter(scan -> scan.snapshot().location().equals(snapshot.location()))
        .forEach(scan -> read.addAll(scan.files()));
    return read;
  }
}
