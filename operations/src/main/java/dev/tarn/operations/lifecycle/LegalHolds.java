package dev.tarn.operations.lifecycle;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.MetastoreReader;
import dev.tarn.model.metastore.TableDefinition;
import dev.tarn.model.names.Names;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.access.Refusal;
import dev.tarn.operations.catalogs.Entries;
import dev.tarn.operations.context.Lakehouse;
import dev.tarn.operations.policies.Policies;
import dev.tarn.operations.policies.ReachingPolicy;
import dev.tarn.operations.records.Attached;
import dev.tarn.operations.tables.DroppedTables;
import dev.tarn.operations.tables.TableFolders;
import dev.tarn.operations.tags.GovernedTags;
import dev.tarn.policies.governance.Policy;
import dev.tarn.policies.governance.PolicyType;
import dev.tarn.storage.errors.HoldError;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Which tables are under a legal hold, and which changes of the metastore a hold refuses. */
public final class LegalHolds {
  private LegalHolds() {}

  /** A dropped table is held like any other, so that its files stay. */
  public static boolean isHeld(MetastoreReader store, Entry entry) {
    return !on(store, entry).isEmpty();
  }

  static List<ReachingPolicy> on(MetastoreReader store, Entry entry) {
    if (!(entry.definition() instanceof TableDefinition)
        || entry.name().equals(DroppedTables.UNFINISHED)) {
      return List.of();
    }
    return Policies.reaching(store, entry, PolicyType.HOLD_ROWS::equals, StructType::of);
  }

  /** What storage is told about the table in a folder. */
  public static Optional<String> onFolder(Lakehouse lakehouse, Path folder) {
    MetastoreReader store = lakehouse.metastore();
    if (all(store).findAny().isEmpty()) {
      return Optional.empty();
    }
    return TableFolders.tableAt(lakehouse, folder).stream()
        .flatMap(table -> on(store, table).stream().map(hold -> sentence(store, table, hold)))
        .findFirst();
  }

  /** Refuses a transaction that drops a held table, or takes it from under a hold that stays. */
  static void requireKept(MetastoreReader before, MetastoreReader after, Entry table) {
    Entry later = after.get(table.id()).orElse(null);
    for (ReachingPolicy hold : on(before, table)) {
      if (later == null || (later.isDropped() && !table.isDropped())) {
        throw HoldError.LEGAL_HOLD.with(
            sentence(before, table, hold) + " It cannot be dropped.", refusal(before, table));
      }
      if (Policies.on(after, hold.source()).contains(hold.policy())
          && on(after, later).stream().noneMatch(kept -> kept.policy().equals(hold.policy()))) {
        throw HoldError.LEGAL_HOLD.with(
            sentence(before, table, hold)
                + " This change would take it out of the hold's scope. Only changing or dropping the policy ends a hold.",
            refusal(before, table));
      }
    }
  }

  /** Refuses a change to a governed tag that a hold goes by. */
  static void requireTagsKept(MetastoreReader before, MetastoreReader after) {
    for (Attached<Policy> hold : all(before).toList()) {
      boolean inForce = before.get(hold.subject()).filter(place -> !place.isDropped()).isPresent();
      for (String key : hold.value().terms().tagKeys()) {
        if (inForce && !GovernedTags.find(before, key).equals(GovernedTags.find(after, key))) {
          throw HoldError.LEGAL_HOLD.with(
              "The legal hold %s goes by the governed tag %s, which cannot be dropped or altered until that policy is dropped."
                  .formatted(Names.quote(hold.value().name()), Names.quote(key)),
              new Refusal(Privilege.MANAGE, key));
        }
      }
    }
  }

  private static Stream<Attached<Policy>> all(MetastoreReader store) {
    return Policies.KIND.all(store).stream()
        .filter(policy -> policy.value().type() == PolicyType.HOLD_ROWS);
  }

  private static Refusal refusal(MetastoreReader store, Entry table) {
    return new Refusal(Privilege.MANAGE, Entries.nameOf(store, table).toString());
  }

  private static String sentence(MetastoreReader store, Entry table, ReachingPolicy hold) {
    return "The table %s is under legal hold by %s."
        .formatted(Entries.nameOf(store, table).quoted(), Lifecycles.sourceOf(store, hold));
  }
}
