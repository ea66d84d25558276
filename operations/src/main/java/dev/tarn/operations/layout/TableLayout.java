package dev.tarn.operations.layout;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.model.types.DataType;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.Primitive;
import dev.tarn.policies.layout.ClusteringGoal;
import dev.tarn.policies.layout.CutPreferences;
import dev.tarn.policies.layout.LayoutFile;
import dev.tarn.storage.schema.TableMetadata;
import dev.tarn.storage.statistics.StatisticsColumns;
import dev.tarn.storage.table.Snapshot;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The layout that a table's log asks for, whoever chose it. */
public final class TableLayout {
  /**
   * The keys that Tarn chose for a table that never asked to be clustered. Delta's own record of
   * keys would raise the protocol, and so shut out writers and statements that worked before.
   */
  public static final String CHOSEN_KEYS = "tarn.layout.chosenKeys";

  /** For each key in order, its weight, or {@code first} to separate by it before any other cut. */
  public static final String CUTS = "tarn.layout.cuts";

  private static final String FIRST = "first";
  private static final Pattern CUT = Pattern.compile(FIRST + "|[1-9]\\d{0,5}");

  private TableLayout() {}

  /** Empty if the table is not clustered. */
  public static List<ColumnPath> keys(Snapshot snapshot) {
    return keys(snapshot.metadata(), snapshot.clusteringKeys());
  }

  static List<ColumnPath> keys(TableMetadata metadata, List<ColumnPath> declared) {
    String chosen = metadata.properties().get(CHOSEN_KEYS);
    if (chosen == null || !declared.isEmpty() || !metadata.partitionColumns().isEmpty()) {
      return declared;
    }
    // Another engine may have dropped or renamed one.
    Map<ColumnPath, Field> fields = metadata.fieldsByPath();
    return StatisticsColumns.parse(chosen).stream()
        .filter(key -> fields.containsKey(key) && canBeKey(fields.get(key).type()))
        .toList();
  }

  public static boolean canBeKey(DataType type) {
    return type.isNumeric() || type.isDatetime() || type == Primitive.STRING;
  }

  /** A column's value, over a scan's columns. */
  public static String sql(TableMetadata metadata, ColumnPath column) {
    return LayoutKey.of(metadata, column).sql();
  }

  public static long target(Snapshot snapshot) {
    return BatchedRewrite.target(snapshot);
  }

  /** The table's files as planning sees them. */
  public static List<LayoutFile> files(Snapshot snapshot, Set<String> eligible) {
    return LayoutFiles.of(snapshot, snapshot.unarchivedFiles(), eligible);
  }

  public static ClusteringGoal goal(Snapshot snapshot) {
    return LayoutKeys.of(snapshot.metadata(), keys(snapshot)).goal(target(snapshot));
  }

  /**
   * What the table would aim at under other keys. With no {@code cuts}, they are the usual ones.
   */
  public static ClusteringGoal goal(
      Snapshot snapshot, List<ColumnPath> keys, @Nullable String cuts) {
    TableMetadata metadata = snapshot.metadata().withProperty(CUTS, cuts);
    if (!metadata.partitionColumns().isEmpty()) {
      metadata =
          metadata.withProperty(
              LayoutKeys.HIERARCHICAL,
              listed(metadata.partitionColumns().stream().map(ColumnPath::of).toList()));
    }
    return LayoutKeys.of(metadata, keys).goal(target(snapshot));
  }

  /** The columns as a property lists them; null for none. */
  public static @Nullable String listed(List<ColumnPath> columns) {
    return columns.isEmpty()
        ? null
        : columns.stream().map(ColumnPath::toString).collect(Collectors.joining(","));
  }

  /** The value of {@link #CUTS} for these preferences. */
  public static String text(CutPreferences cuts) {
    return IntStream.range(0, cuts.weights().size())
        .mapToObj(
            key ->
                cuts.separated().contains(key)
                    ? FIRST
                    : Long.toString(Math.round(cuts.weights().get(key))))
        .collect(Collectors.joining(","));
  }

  /** Empty unless the table has cuts for just this many keys. */
  static Optional<CutPreferences> cuts(TableMetadata metadata, int keys) {
    List<String> cuts = List.of(metadata.properties().getOrDefault(CUTS, "").split(",", -1));
    if (cuts.size() != keys || !cuts.stream().allMatch(CUT.asMatchPredicate())) {
      return Optional.empty();
    }
    return Optional.of(
        new CutPreferences(
            cuts.stream().map(cut -> cut.equals(FIRST) ? 1 : Double.parseDouble(cut)).toList(),
            IntStream.range(0, keys).filter(key -> cuts.get(key).equals(FIRST)).boxed().toList(),
            false));
  }
}
