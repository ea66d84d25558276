package dev.tarn.operations.audit;

import dev.tarn.operations.context.Lakehouse;
import dev.tarn.operations.records.JournalKind;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where rows came from and went. */
final class Lineage {
  static final JournalKind<Flow> FLOWS =
      new JournalKind<>("lineage", 1, Flow.class)
          .keeping(Integer.MAX_VALUE)
          .keepingFor(AuditLog.RETENTION);

  /**
   * @param source null for rows that the statement itself gave
   * @param target null for a query
   * @param direct false for a source behind a view or a function
   */
  record Flow(Actor actor, @Nullable Dataset source, @Nullable Dataset target, boolean direct) {}

  private Lineage() {}

  /** A view's own text is bound inside that view. */
  private static boolean isDirect(String through, Dataset target) {
    return through.isEmpty() || through.equals(target.shown());
  }

  static void record(
      Lakehouse lakehouse, Actor actor, Map<Dataset, String> sources, List<Dataset> targets) {
    if (targets.isEmpty()) {
      sources.forEach(
          (source, through) ->
              FLOWS.appendLater(
                  lakehouse,
                  source.subject(lakehouse),
                  new Flow(actor, source, null, through.isEmpty())));
    }
    for (Dataset target : targets) {
      List<Flow> flows =
          sources.entrySet().stream()
              .filter(source -> !source.getKey().equals(target))
              .map(
                  source ->
                      new Flow(actor, source.getKey(), target, isDirect(source.getValue(), target)))
              .toList();
      for (Flow flow : flows.isEmpty() ? List.of(new Flow(actor, null, target, true)) : flows) {
        FLOWS.appendLater(lakehouse, target.subject(lakehouse), flow);
      }
    }
  }
}
