package dev.tarn.operations.explorer;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.Metastore;
import dev.tarn.model.metastore.Namespace;
import dev.tarn.model.metastore.ViewDefinition;
import dev.tarn.model.names.Names;
import dev.tarn.model.names.SchemaName;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.catalogs.Browse;
import dev.tarn.operations.catalogs.Page;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.policies.Policies;
import dev.tarn.operations.tags.Tags;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the catalogs, schemas, tables and views that the caller may see. It opens no table's log.
 *
 * @param text each of its words must be in the full name or in a tag, in any case
 * @param tag {@code key} or {@code key=value}, on the object or on one of its columns
 * @param parent if present, only what lies directly in this catalog or schema
 * @param withPolicies only objects that have policies, and that the caller manages
 */
public record SearchCatalog(
    String text, @Nullable String tag, @Nullable String parent, boolean withPolicies) {
  private static final Page ALL = new Page("", Integer.MAX_VALUE);

  public enum Type {
    CATALOG,
    SCHEMA,
    TABLE,
    VIEW
  }

  /** A tag on an object, or on its column. */
  public record Label(String key, String value, @Nullable String column) {
    private boolean is(String tag) {
      return tag.equalsIgnoreCase(key) || tag.equalsIgnoreCase(key + "=" + value);
    }
  }

  public record Match(Type type, String fullName, String owner, long updatedAt, List<Label> tags) {}

  private record Named(String fullName, Entry entry) {}

  /** In order of name. With a text, those whose own name holds it come first. */
  public List<Match> run(OperationContext context) {
    String whole = Names.fold(text).strip();
    List<String> words = List.of(whole.split("\\s+", -1));
    return candidates(context)
        .filter(named -> !withPolicies || hasPolicies(context, named.entry()))
        .map(named -> match(context, named.fullName(), named.entry()))
        .filter(match -> tag == null || match.tags().stream().anyMatch(label -> label.is(tag)))
        .filter(match -> words.stream().allMatch(word -> mentions(match, word)))
        .sorted(Comparator.comparingInt(match -> distance(match, whole)))
        .toList();
  }

  private Stream<Named> candidates(OperationContext context) {
    if (parent != null) {
      return children(context, Names.fold(parent));
    }
    return Browse.catalogs(context, ALL).stream()
        .flatMap(catalog -> withDescendants(context, new Named(catalog.name(), catalog)));
  }

  private static Stream<Named> withDescendants(OperationContext context, Named named) {
    if (named.entry().namespace() == Namespace.RELATION) {
      return Stream.of(named);
    }
    return Stream.concat(
        Stream.of(named),
        children(context, named.fullName()).flatMap(child -> withDescendants(context, child)));
  }

  private static Stream<Named> children(OperationContext context, String container) {
    String[] parts = container.split("\\.", 2);
    List<Entry> entries =
        parts.length == 1
            ? Browse.schemas(context, container, ALL)
            : Browse.relations(context, new SchemaName(parts[0], parts[1]), ALL);
    return entries.stream().map(entry -> new Named(container + "." + entry.name(), entry));
  }

  private static boolean hasPolicies(OperationContext context, Entry entry) {
    return !Policies.on(context.lakehouse().metastore(), entry).isEmpty()
        && Access.may(context, Privilege.MANAGE, entry);
  }

  private static Match match(OperationContext context, String fullName, Entry entry) {
    Metastore store = context.lakehouse().metastore();
    List<Label> tags = new ArrayList<>();
    Tags.on(store, entry).forEach((key, value) -> tags.add(new Label(key, value, null)));
    Tags.onTrackedColumns(store, entry)
        .forEach(tag -> tags.add(new Label(tag.key(), tag.value(), tag.columnName())));
    return new Match(
        typeOf(entry), fullName, entry.owner(), entry.audit().updated().at().toEpochMilli(), tags);
  }

  private static Type typeOf(Entry entry) {
    if (entry.namespace() != Namespace.RELATION) {
      return Type.valueOf(entry.namespace().name());
    }
    return entry.definition() instanceof ViewDefinition ? Type.VIEW : Type.TABLE;
  }

  private static boolean mentions(Match match, String word) {
    return match.fullName().contains(word)
        || match.tags().stream()
            .anyMatch(label -> Names.fold(label.key() + "=" + label.value()).contains(word));
  }

  private static int distance(Match match, String text) {
    String name = match.fullName().substring(match.fullName().lastIndexOf('.') + 1);
    if (name.equals(text) || match.fullName().equals(text)) {
      return 0;
    }
    return name.contains(text) ? 1 : 2;
  }
}
