package dev.tarn.policies.governance;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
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

  /**
   * Its position among the columns of one version. There are several only if replacements and
   * renames have left it in doubt; then each counts, so that none goes unmasked.
   */
  public List<Integer> positionsIn(List<Named> columns) {
    List<Integer> stored = storedIn(columns);
    return dropped || !stored.isEmpty()
        ? stored
        : names.stream()
            .flatMap(name -> positions(List.of(name), columns, Named::name).stream())
            .limit(1)
            .toList();
  }

  /** By physical name alone. */
  public List<Integer> storedIn(List<Named> columns) {
    return positions(physicalNames, columns, Named::physicalName);
  }

  /** The column that takes its place in a table that has just been replaced. */
  public Optional<Named> successorIn(List<Named> columns) {
    return columns.stream()
        .filter(column -> !dropped && column.name().equalsIgnoreCase(name()))
        .findAny();
  }

  public TrackedColumn seenAs(Named column) {
    return new TrackedColumn(
        id, leading(column.physicalName(), physicalNames), leading(column.name(), names), false);
  }

  public TrackedColumn asDropped() {
    return new TrackedColumn(id, physicalNames, names, true);
  }

  private static List<Integer> positions(
      List<String> wanted, List<Named> columns, Function<Named, String> name) {
    return IntStream.range(0, columns.size())
        .filter(i -> wanted.stream().anyMatch(name.apply(columns.get(i))::equalsIgnoreCase))
        .boxed()
        .toList();
  }

  private static List<String> leading(String name, List<String> others) {
    return Stream.concat(Stream.of(name), others.stream()).distinct().toList();
  }
}
