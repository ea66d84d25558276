package dev.tarn.operations.policies;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.MetastoreReader;
import dev.tarn.model.metastore.Stamp;
import dev.tarn.model.names.Names;
import dev.tarn.model.names.ObjectName;
import dev.tarn.operations.access.Access;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.access.Securable;
import dev.tarn.operations.access.SecurableType;
import dev.tarn.operations.access.Securables;
import dev.tarn.operations.catalogs.Entries;
import dev.tarn.operations.catalogs.NameRules;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.operations.tables.TableLookup;
import dev.tarn.operations.tags.GovernanceChange;
import dev.tarn.operations.tags.TagRules;
import dev.tarn.operations.tags.Tags;
import dev.tarn.operations.tags.TrackedColumns;
import dev.tarn.policies.governance.ColumnMatch;
import dev.tarn.policies.governance.Policy;
import dev.tarn.policies.governance.PolicyTerms;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A catalog, schema or table that the caller manages, and so may read and write the policies of.
 */
public final class PolicyScope {
  private static final int MAX_ON_TABLE = 50;
  private static final int MAX_ON_CONTAINER = 100;

  /** A policy, with the catalog, schema or table that it is set on. */
  public record Placed(Policy policy, Securable on) {
    /** A match's condition in SQL. A clone's policies name their columns outright. */
    public String condition(MetastoreReader store, ColumnMatch match) {
      UUID column = match.column();
      return column == null
          ? match.condition().toString()
          : Names.quote(TrackedColumns.nameOf(store, on.id(), column));
    }
  }

  private final OperationContext context;
  private final Securable securable;
  private final Entry entry;

  private PolicyScope(OperationContext context, Securable securable) {
    this.context = context;
    this.securable = securable;
    entry = context.lakehouse().metastore().get(securable.id()).orElseThrow();
  }

  /** {@code name} has every part of the full name. */
  public static PolicyScope named(OperationContext context, SecurableType type, List<String> name) {
    PolicyScope scope = new PolicyScope(context, Securables.named(context, type, name));
    Access.require(context, Privilege.MANAGE, scope.securable);
    if (type == SecurableType.TABLE) {
      TableLookup.definition(scope.tableName(), scope.entry);
    }
    return scope;
  }

  /** With {@code inherited}, those of its catalog and schema come first. */
  public List<Placed> list(boolean inherited) {
    MetastoreReader store = context.lakehouse().metastore();
    List<Placed> policies = new ArrayList<>();
    for (Entry source : inherited ? Tags.lineage(store, entry) : List.of(entry)) {
      Policies.on(store, source)
          .forEach(policy -> policies.add(new Placed(policy, Securable.of(context, source))));
    }
    return policies;
  }

  /** The ids of the policies whose conditions a table meets; empty if this is not a table. */
  public Optional<Set<UUID>> applying() {
    if (securable.type() != SecurableType.TABLE) {
      return Optional.empty();
    }
    TableHandle table = TableLookup.open(context, tableName(), entry, Privilege.BROWSE);
    return Optional.of(
        Policies.reaching(
                context.lakehouse().metastore(), entry, () -> table.table().latest().schema())
            .stream()
            .filter(reaching -> reaching.findsItsColumns() || !reaching.droppedTags().isEmpty())
            .map(reaching -> reaching.policy().id())
            .collect(Collectors.toSet()));
  }

  public Placed get(String name) {
    return new Placed(require(context.lakehouse().metastore(), name), securable);
  }

  public GovernanceChange create(
      String name, @Nullable String comment, PolicyTerms terms, boolean replace) {
    String key = NameRules.checked(name);
    Stamp now = Entries.now(context);
    return new GovernanceChange(
        entry,
        store -> {
          PolicyChecks.check(context, store, terms);
          Policy old = Policies.KIND.get(store, entry.id(), key).orElse(null);
          if (old != null && !replace) {
            throw PolicyError.POLICY_ALREADY_EXISTS.with(
                "The policy %s already exists on %s."
                    .formatted(Names.quote(key), securable.described()));
          }
          Policies.KIND.put(
              store,
              entry.id(),
              key,
              old == null
                  ? new Policy(UUID.randomUUID(), key, comment, terms, now, now)
                  : new Policy(old.id(), key, comment, terms, old.created(), now));
          TagRules.requireAtMost(
              securable.type() == SecurableType.TABLE ? MAX_ON_TABLE : MAX_ON_CONTAINER,
              Policies.on(store, entry).size(),
              "policies on " + securable.described());
        });
  }

  public GovernanceChange drop(String name) {
    return new GovernanceChange(
        entry, store -> Policies.KIND.remove(store, entry.id(), require(store, name).name()));
  }

  private Policy require(MetastoreReader store, String name) {
    return Policies.KIND
        .get(store, entry.id(), Names.fold(name))
        .orElseThrow(
            () ->
                PolicyError.POLICY_NOT_FOUND.with(
                    "There is no policy %s on %s.%s"
                        .formatted(
                            Names.quote(name),
                            securable.described(),
                            Names.suggestion(
                                name,
                                Policies.on(store, entry).stream().map(Policy::name).toList()))));
  }

  private ObjectName tableName() {
    return Entries.nameOf(context.lakehouse().metastore(), entry);
  }
}
