package dev.tarn.operations.audit;

import dev.tarn.model.metastore.Definition;
import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.FunctionDefinition;
import dev.tarn.model.metastore.LocationDefinition;
import dev.tarn.model.metastore.Namespace;
import dev.tarn.model.metastore.TableDefinition;
import dev.tarn.model.metastore.ViewDefinition;
import dev.tarn.model.metastore.VolumeDefinition;
import dev.tarn.model.names.Names;
import dev.tarn.storage.json.LogJson;
import dev.tarn.storage.schema.SchemaJson;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the audit log says of an entry. */
final class EntryFacts {
  private EntryFacts() {}

  /** The full name, with the parents that the look-up gives. */
  static String name(Function<UUID, Optional<Entry>> entries, Entry entry) {
    return Optional.ofNullable(entry.parent())
            .flatMap(entries)
            .map(parent -> name(entries, parent) + ".")
            .orElse("")
        + entry.name();
  }

  static String noun(Entry entry) {
    if (entry.namespace() == Namespace.RELATION) {
      return entry.definition() instanceof ViewDefinition ? "View" : "Table";
    }
    return capitalized(entry.namespace().name());
  }

  /** Makes {@code RowFilter} of {@code row_filter}. */
  static String capitalized(String words) {
    return Stream.of(words.split("[^A-Za-z0-9]+"))
        .filter(word -> !word.isEmpty())
        .map(word -> word.substring(0, 1).toUpperCase(Locale.ROOT) + Names.fold(word.substring(1)))
        .collect(Collectors.joining());
  }

  static Map<String, Object> of(Function<UUID, Optional<Entry>> entries, Entry entry) {
    Map<String, Object> facts = new LinkedHashMap<>();
    facts.put("name", name(entries, entry));
    facts.put("owner", entry.owner());
    Optional.ofNullable(entry.parent()).ifPresent(parent -> facts.put("parent_id", parent));
    Optional.ofNullable(entry.comment()).ifPresent(comment -> facts.put("comment", comment));
    if (!entry.properties().isEmpty()) {
      facts.put("properties", entry.properties());
    }
    if (entry.isDropped()) {
      facts.put("dropped", true);
    }
    Definition definition = entry.definition();
    if (definition instanceof TableDefinition table) {
      facts.put("location", table.folder().toString());
      facts.put("managed", table.managed());
      facts.put("constraints", table.keys());
    } else if (definition instanceof ViewDefinition view) {
      facts.put("text", view.text());
      facts.put("columns", LogJson.parse(SchemaJson.write(view.columns())).required("fields"));
    } else if (definition instanceof FunctionDefinition function) {
      facts.put("parameters", function.parameters().toString());
      facts.put("returns", function.returns().toString());
      facts.put("body", function.body());
    } else if (definition instanceof VolumeDefinition volume) {
      facts.put("location", volume.folder().toString());
    } else if (definition instanceof LocationDefinition location) {
      facts.put("location", location.folder().toString());
    }
    return facts;
  }
}
