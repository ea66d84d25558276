package dev.tarn.operations.lifecycle;

import dev.tarn.model.metastore.Attachment;
import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.MetastoreReader;
import dev.tarn.model.metastore.MetastoreWriter;
import dev.tarn.model.metastore.TableDefinition;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.context.Lakehouse;
import dev.tarn.operations.policies.Policies;
import dev.tarn.operations.policies.ReachingPolicy;
import dev.tarn.operations.records.AttachmentKind;
import dev.tarn.policies.governance.PolicyBody;
import dev.tarn.policies.governance.TrackedColumn;
import dev.tarn.policies.lifecycle.Effect;
import dev.tarn.policies.lifecycle.Rule;
import dev.tarn.policies.lifecycle.Source;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;

/**
 * Since when a rule to delete has reached a table. It is kept by the rule's source.
 *
 * @param terms differ whenever the rule could come to mean other rows
 */
record Coverage(String terms, Instant since) {
  private static final AttachmentKind<Coverage> KIND =
      new AttachmentKind<>("expiry_coverage", 1, Coverage.class).unaudited();

  /** The terms of the rules with these effects that reach a table, by the id of their source. */
  static Map<String, String> rules(MetastoreReader store, Entry table, Set<Effect> effects) {
    Map<String, String> rules = new TreeMap<>();
    for (ReachingPolicy reaching :
        Policies.reaching(store, table, type -> !type.guards(), StructType::of)) {
      if (effects.contains(Lifecycles.effectOf(reaching))) {
        rules.put(reaching.policy().id().toString(), termsOf(reaching));
      }
    }
    for (Effect effect : OwnRule.EFFECTS) {
      OwnRule.of(store, table.id(), effect)
          .filter(own -> effects.contains(effect))
          .map(own -> "%s %s %s".formatted(effect, own.age(), own.physicalColumn()))
          .ifPresent(terms -> rules.merge(Source.TABLE.id(), terms, String::concat));
    }
    return rules;
  }

  private static String termsOf(ReachingPolicy reaching) {
    PolicyBody.Age age = reaching.body().age();
    if (age == null) {
      return reaching.policy().type().name();
    }
    List<UUID> columns =
        reaching.matched().getOrDefault(age.alias(), List.of()).stream()
            .flatMap(column -> column.tracked().stream())
            .filter(column -> !column.dropped())
            .map(TrackedColumn::id)
            .sorted()
            .toList();
    return "%s %d %s %s %s"
        .formatted(
            reaching.policy().type(),
            age.amount(),
            age.unit().name(),
            columns,
            reaching.droppedTags());
  }

  /** Starts the grace period of each rule that is new to the table, or has changed. */
  static void refresh(MetastoreWriter store, Entry table, Instant now) {
    Map<String, String> rules =
        table.isDropped() ? Map.of() : rules(store, table, EnumSet.of(Effect.DELETE));
    for (Attachment known : List.copyOf(store.attachments(table.id(), KIND.name()))) {
      if (!rules.containsKey(known.key())) {
        KIND.remove(store, table.id(), known.key());
      }
    }
    // Adopting an external table is when a policy first gets at it.
    String managed = " " + ((TableDefinition) table.definition()).managed();
    rules.forEach(
        (source, terms) -> {
          if (KIND.get(store, table.id(), source)
              .filter(known -> known.terms().equals(terms + managed))
              .isEmpty()) {
            KIND.put(store, table.id(), source, new Coverage(terms + managed, now));
          }
        });
  }

  static Instant graceEnds(Lakehouse lakehouse, UUID table, Rule rule) {
    return KIND.get(lakehouse.metastore(), table, rule.source().id())
        .map(Coverage::since)
        .orElseGet(lakehouse.clock()::instant)
        .plus(LifecycleConfiguration.of(lakehouse).gracePeriod());
  }
}
