package dev.tarn.operations.information;

import dev.tarn.operations.system.SystemTable;
import java.util.List;
import java.util.stream.Stream;

/** The views of {@code information_schema}. A catalog's own show that catalog only. */
public final class InformationSchema {
  public static final String NAME = "information_schema";

  private static final List<InformationView> VIEWS =
      Stream.of(ObjectViews.ALL, ColumnViews.ALL, ConstraintViews.ALL, GovernanceViews.ALL)
          .flatMap(List::stream)
          .toList();

  private InformationSchema() {}

  /** Those of {@code system} show every catalog. */
  public static List<SystemTable> of(String catalog) {
    return VIEWS.stream().map(view -> view.in(catalog)).toList();
  }
}
