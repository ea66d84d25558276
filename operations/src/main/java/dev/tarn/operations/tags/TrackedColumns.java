package dev.tarn.operations.tags;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.errors.TarnException;
import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.MetastoreReader;
import dev.tarn.model.metastore.MetastoreWriter;
import dev.tarn.model.names.Names;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.records.AttachmentKind;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.policies.governance.TrackedColumn;
import dev.tarn.storage.schema.ColumnMapping;
import java.util.*;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Keeps tags and rules with their columns, through renames, drops, replacements and versions. */
public final class TrackedColumns {
  private static final AttachmentKind<TrackedColumn> KIND =
      new AttachmentKind<>("tracked_column", 1, TrackedColumn.class);

  private TrackedColumns() {}

  /** The columns of one version in their order, and then the tracked ones that it lacks. */
  public static List<TableColumn> in(MetastoreReader store, Entry relation, StructType schema) {
    Map<UUID, List<Tag>> tags = new HashMap<>();
    for (Tag tag : Tags.ON_COLUMN.all(store, relation.id())) {
      tags.computeIfAbsent(Objects.requireNonNull(tag.column()), id -> new ArrayList<>()).add(tag);
    }
    List<TrackedColumn.Named> named = named(schema);
    Map<Integer, List<TrackedColumn>> present = new HashMap<>();
    List<TableColumn> absent = new ArrayList<>();
    for (TrackedColumn tracked : KIND.all(store, relation.id())) {
      tracked
          .positionIn(named)
          .ifPresentOrElse(
              position -> present.computeIfAbsent(position, any -> new ArrayList<>()).add(tracked),
              () -> absent.add(column(tracked.name(), null, List.of(tracked), tags)));
    }
    List<TableColumn> columns = new ArrayList<>();
    for (Field field : schema.fields()) {
      columns.add(
          column(field.name(), field, present.getOrDefault(columns.size(), List.of()), tags));
    }
    columns.addAll(absent);
    return columns;
  }

  /** The column of this name or, so that its tags and mask can be taken off, one that is gone. */
  public static TableColumn named(
      MetastoreReader store, Entry relation, StructType schema, String name) {
    return in(store, relation, schema).stream()
        .filter(column -> column.name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(() -> unresolved(name, schema));
  }

  /** The id under which a column of this version is tracked from now on. */
  public static UUID track(MetastoreWriter store, Entry relation, StructType schema, String name) {
    TableColumn column = named(store, relation, schema, name);
    if (column.field() == null) {
      throw unresolved(name, schema);
    }
    TrackedColumn tracked = recordOf(column);
    put(store, relation, tracked);
    return tracked.id();
  }

  /** The column's record brought up to date, or a new one. */
  public static TrackedColumn recordOf(TableColumn column) {
    Field field = column.field();
    if (field == null) {
      return column.tracked().get(0);
    }
    return column.tracked().isEmpty()
        ? TrackedColumn.of(UUID.randomUUID(), named(field))
        : column.tracked().get(0).seenAs(named(field));
  }

  public static String nameOf(MetastoreReader store, UUID relation, UUID column) {
    return KIND.get(store, relation, column.toString()).orElseThrow().name();
  }

  public static void put(MetastoreWriter store, Entry relation, TrackedColumn column) {
    String key = column.id().toString();
    if (KIND.get(store, relation.id(), key).filter(column::equals).isEmpty()) {
      KIND.put(store, relation.id(), key, column);
    }
  }

  /** Makes a change that renames, drops or replaces columns, and notes what became of each. */
  public static void following(OperationContext context, TableHandle table, Runnable change) {
    Entry entry = table.entry();
    if (entry == null || KIND.all(context.lakehouse().metastore(), entry.id()).isEmpty()) {
      change.run();
      return;
    }
    // First too, since a column that is known only by its name would be lost with that name.
    Set<UUID> before = note(context, table, Set.of());
    change.run();
    note(context, table, before);
  }

  /** Gives the columns that are present. Those of {@code before} that are not have been dropped. */
  private static Set<UUID> note(OperationContext context, TableHandle table, Set<UUID> before) {
    Entry entry = Objects.requireNonNull(table.entry());
    List<TrackedColumn.Named> named = named(table.table().latest().schema());
    return context
        .lakehouse()
        .metastore()
        .transact(
            store -> {
              Set<UUID> present = new HashSet<>();
              for (TrackedColumn column : KIND.all(store, entry.id())) {
                Optional<Integer> position = column.positionIn(named);
                if (position.isPresent()) {
                  present.add(column.id());
                  put(store, entry, column.seenAs(named.get(position.get())));
                } else if (before.contains(column.id())) {
                  put(store, entry, column.asDropped());
                }
              }
              return present;
            });
  }

  /** The tracked columns that a change of the table's columns would remove. */
  public static List<TableColumn> removed(
      MetastoreReader store, Entry table, StructType before, StructType after) {
    List<TrackedColumn.Named> kept = named(after);
    return in(store, table, before).stream()
        .filter(column -> column.field() != null)
        .filter(
            column ->
                column.tracked().stream().anyMatch(tracked -> tracked.positionIn(kept).isEmpty()))
        .toList();
  }

  private static TableColumn column(
      String name, @Nullable Field field, List<TrackedColumn> tracked, Map<UUID, List<Tag>> tags) {
    List<Tag> own =
        tracked.stream()
            .flatMap(column -> tags.getOrDefault(column.id(), List.of()).stream())
            .toList();
    return new TableColumn(name, field, tracked, Tags.byKey(own));
  }

  private static List<TrackedColumn.Named> named(StructType schema) {
    return schema.fields().stream().map(TrackedColumns::named).toList();
  }

  private static TrackedColumn.Named named(Field field) {
    return new TrackedColumn.Named(ColumnMapping.NAME.physicalName(field), field.name());
  }

  private static TarnException unresolved(String name, StructType schema) {
    return GeneralError.UNRESOLVED_COLUMN.with(
        "There is no column %s.%s"
            .formatted(Names.quote(name), Names.suggestion(name, schema.names())));
  }
}
