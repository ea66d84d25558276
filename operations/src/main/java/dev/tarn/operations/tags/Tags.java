package dev.tarn.operations.tags;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.MetastoreReader;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.records.AttachmentKind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;

/** Looks tags up. It checks no access: that is the job of the operations that call it. */
public final class Tags {
  static final AttachmentKind<Tag> ON_OBJECT = new AttachmentKind<>("tag", 1, Tag.class);
  static final AttachmentKind<Tag> ON_COLUMN = new AttachmentKind<>("column_tag", 1, Tag.class);

  private Tags() {}

  /** The object's own tags, by key. A key alone has the empty value. */
  public static Map<String, String> on(MetastoreReader store, Entry object) {
    return byKey(ON_OBJECT.all(store, object.id()));
  }

  /** With those of its schema and catalog, as policies see them. The nearest value wins. */
  public static Map<String, String> effective(MetastoreReader store, Entry object) {
    Map<String, String> tags = new TreeMap<>();
    lineage(store, object).forEach(holder -> tags.putAll(on(store, holder)));
    return tags;
  }

  /** The tags of those columns that have any, by column name. Columns inherit none. */
  public static Map<String, Map<String, String>> onColumns(
      MetastoreReader store, Entry relation, StructType schema) {
    Map<String, Map<String, String>> tags = new LinkedHashMap<>();
    for (TableColumn column : TrackedColumns.in(store, relation, schema)) {
      if (column.field() != null && !column.tags().isEmpty()) {
        tags.put(column.name(), column.tags());
      }
    }
    return tags;
  }

  /** The columns' tags as the metastore last saw the columns, without opening the table's log. */
  public static List<Tag> onTrackedColumns(MetastoreReader store, Entry relation) {
    return ON_COLUMN.all(store, relation.id()).stream()
        .flatMap(
            tag ->
                TrackedColumns.presentName(
                        store, relation.id(), Objects.requireNonNull(tag.column()))
                    .stream()
                    .map(name -> new Tag(tag.key(), tag.value(), tag.column(), name)))
        .toList();
  }

  /** The object's catalog, its schema and itself, as far as it has them. */
  public static List<Entry> lineage(MetastoreReader store, Entry object) {
    List<Entry> lineage = new ArrayList<>(List.of(object));
    for (UUID parent = object.parent(); parent != null; parent = lineage.get(0).parent()) {
      lineage.add(0, store.get(parent).orElseThrow());
    }
    return lineage;
  }

  static Map<String, String> byKey(Collection<Tag> tags) {
    Map<String, String> values = new TreeMap<>();
    tags.forEach(tag -> values.put(tag.key(), tag.value()));
    return values;
  }
}
