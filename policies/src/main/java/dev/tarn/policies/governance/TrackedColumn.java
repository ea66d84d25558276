package dev.tarn.policies.governance;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A column that has a tag or a rule, known in every version of its table. It is found by physical
 * name, which RENAME and RESTORE leave alone. Replacing a table gives its columns new physical
 * names, so a version that has none of the known ones is searched by logical name.
 *
 * @param names the latest first
 * @param dropped whether a statement removed it on purpose; a new column of its name is another
 */
public record TrackedColumn(
    UUID id, List<String> physicalNames, List<String> names, boolean dropped) {
  /** A column in one version of a table. */
  public record Named(String physicalName, String name) {}

  public TrackedColumn {
    physicalNames = List.copyOf(physicalNames);
    names = List.copyOf(names);
  }

  public static TrackedColumn of(UUID id, Named column) {
    return new TrackedColumn(id, List.of(column.physicalName()), List.of(column.name()), false);
  }

  public String name() {
    return names.get(0);
  }

  /** Its position among the columns of one version. */
  public Optional<Integer> positionIn(List<Named> columns) {
    Optional<Integer> stored =
        first(physicalNames, columns.stream().map(Named::physicalName).toList());
    return dropped
        ? stored
        : stored.or(() -> first(names, columns.stream().map(Named::name).toList()));
  }

  public TrackedColumn seenAs(Named column) {
    return new TrackedColumn(
        id, leading(column.physicalName(), physicalNames), leading(column.name(), names), false);
  }

  public TrackedColumn asDropped() {
    return new TrackedColumn(id, physicalNames, names, true);
  }

  private static Optional<Integer> first(List<String> wanted, List<String> present) {
    return wanted.stream()
        .flatMap(
            name ->
                IntStream.range(0, present.size())
                    .filter(i -> present.get(i).equalsIgnoreCase(name))
                    .boxed())
        .findFirst();
  }

  private static List<String> leading(String name, List<String> others) {
    return Stream.concat(Stream.of(name), others.stream()).distinct().toList();
  }
}
