package dev.tarn.operations.lifecycle;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.Metastore;
import dev.tarn.model.metastore.MetastoreReader;
import dev.tarn.model.metastore.Namespace;
import dev.tarn.model.metastore.TableDefinition;
import dev.tarn.model.names.ColumnPath;
import dev.tarn.operations.context.Lakehouse;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.maintenance.PredictiveSetting;
import dev.tarn.operations.policies.Policies;
import dev.tarn.operations.policies.ReachingPolicy;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.operations.tags.Tags;
import dev.tarn.policies.governance.PolicyBody;
import dev.tarn.policies.governance.PolicyType;
import dev.tarn.policies.lifecycle.Age;
import dev.tarn.policies.lifecycle.Directive;
import dev.tarn.policies.lifecycle.Effect;
import dev.tarn.policies.lifecycle.Lifecycle;
import dev.tarn.policies.lifecycle.LifecycleSettings;
import dev.tarn.policies.lifecycle.Source;
import dev.tarn.policies.lifecycle.TimeColumn;
import dev.tarn.storage.schema.TableMetadata;
import dev.tarn.storage.schema.TableProperties;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Works out the life cycle that holds for a table. It checks no access. */
public final class Lifecycles {
  private Lifecycles() {}

  public static Lifecycle of(OperationContext context, TableHandle table) {
    return of(context, table, table.table().latest().metadata());
  }

  /** With its columns as one version of the table has them. */
  public static Lifecycle of(OperationContext context, TableHandle table, TableMetadata metadata) {
    Metastore store = context.lakehouse().metastore();
    return Optional.ofNullable(table.entry())
        .flatMap(entry -> store.get(entry.id()))
        .filter(entry -> !entry.isDropped())
        .map(entry -> of(store, entry, metadata))
        .orElse(Lifecycle.NONE);
  }

  static Lifecycle of(Metastore store, Entry table, TableMetadata metadata) {
    return of(store, table, PredictiveSetting.of(store, table), metadata);
  }

  static Lifecycle of(
      MetastoreReader store, Entry table, PredictiveSetting optimization, TableMetadata metadata) {
    List<Directive> directives = new ArrayList<>();
    for (ReachingPolicy reaching :
        Policies.reaching(store, table, PolicyType::hasAge, metadata::schema)) {
      PolicyBody.Age age = reaching.body().age();
      if (age != null) {
        directives.add(
            new Directive(
                sourceOf(store, reaching),
                effectOf(reaching),
                Age.of(age.amount(), age.unit()),
                reaching.columns(age.alias()).stream()
                    .map(field -> new TimeColumn(ColumnPath.of(field.name()), field.type()))
                    .toList(),
                reaching.droppedTags().isEmpty()
                    ? null
                    : "its tags %s are no longer governed".formatted(reaching.droppedTags())));
      }
    }
    for (Effect effect : OwnRule.EFFECTS) {
      OwnRule.of(store, table.id(), effect)
          .map(
              own ->
                  new Directive(
                      Source.TABLE,
                      effect,
                      own.age(),
                      own.columnIn(metadata).stream().toList(),
                      null))
          .ifPresent(directives::add);
    }
    return withObstacles(
        Lifecycle.of(directives, holds(store, table)), table, optimization, metadata);
  }

  static List<Source> holds(MetastoreReader store, Entry table) {
    return LegalHolds.on(store, table).stream().map(hold -> sourceOf(store, hold)).toList();
  }

  private static Lifecycle withObstacles(
      Lifecycle wanted, Entry table, PredictiveSetting optimization, TableMetadata metadata) {
    boolean external = !((TableDefinition) table.definition()).managed();
    return wanted
        .obstructed(
            rule -> external && rule.effect() != Effect.RETAIN,
            "the table is external; ALTER TABLE … SET MANAGED adopts it")
        .obstructed(
            rule ->
                rule.effect() == Effect.DELETE && metadata.isEnabled(TableProperties.APPEND_ONLY),
            "the table sets " + TableProperties.APPEND_ONLY)
        .obstructed(
            rule -> !rule.source().isPolicy() && !optimization.enabled(),
            "predictive optimization is disabled for the table");
  }

  /**
   * Text that changes whenever the metastore changes what reaches the table; empty if nothing does.
   * It opens no file.
   */
  public static String fingerprint(MetastoreReader store, Entry table) {
    Map<String, String> rules = Coverage.rules(store, table, EnumSet.allOf(Effect.class));
    return rules.isEmpty()
        ? ""
        : "%s %s %s"
            .formatted(rules, ((TableDefinition) table.definition()).managed(), table.isDropped());
  }

  public static LifecycleSettings settings(Lakehouse lakehouse) {
    return LifecycleConfiguration.of(lakehouse);
  }

  static Effect effectOf(ReachingPolicy reaching) {
    return switch (reaching.policy().type()) {
      case DELETE_ROWS -> Effect.DELETE;
      case ARCHIVE_ROWS -> Effect.ARCHIVE;
      case RETAIN_ROWS -> Effect.RETAIN;
      case HOLD_ROWS -> Effect.HOLD;
      default ->
          throw new IllegalArgumentException("Not about life cycles: " + reaching.policy().type());
    };
  }

  static Source sourceOf(MetastoreReader store, ReachingPolicy reaching) {
    Entry place = reaching.source();
    String kind = place.namespace() == Namespace.RELATION ? "TABLE" : place.namespace().name();
    return new Source(
        reaching.policy().id().toString(),
        reaching.policy().name(),
        kind + " " + nameOf(store, place));
  }

  static String nameOf(MetastoreReader store, Entry object) {
    return Tags.lineage(store, object).stream().map(Entry::name).collect(Collectors.joining("."));
  }
}
