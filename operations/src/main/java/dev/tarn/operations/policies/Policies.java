package dev.tarn.operations.policies;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.MetastoreReader;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.records.AttachmentKind;
import dev.tarn.operations.tags.GovernedTags;
import dev.tarn.operations.tags.TableColumn;
import dev.tarn.operations.tags.Tags;
import dev.tarn.operations.tags.TrackedColumns;
import dev.tarn.policies.governance.ColumnMatch;
import dev.tarn.policies.governance.Policy;
import dev.tarn.policies.governance.PolicyType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Looks policies up. It checks no access: that is the job of the operations that call it. */
public final class Policies {
  public static final AttachmentKind<Policy> KIND = new AttachmentKind<>("policy", 1, Policy.class);

  private Policies() {}

  /** Those set on this very catalog, schema or table, by name. */
  public static List<Policy> on(MetastoreReader store, Entry object) {
    return KIND.all(store, object.id()).stream()
        .sorted(Comparator.comparing(Policy::name))
        .toList();
  }

  /**
   * The policies of a table, its schema and its catalog that reach it, the catalog's first.
   *
   * @param schema the columns to match; asked for only if some policy reaches the table
   */
  public static List<ReachingPolicy> reaching(
      MetastoreReader store, Entry table, Supplier<StructType> schema) {
    return reaching(store, table, type -> true, schema);
  }

  /** Only those of some types. */
  public static List<ReachingPolicy> reaching(
      MetastoreReader store,
      Entry table,
      java.util.function.Predicate<PolicyType> types,
      Supplier<StructType> schema) {
    List<ReachingPolicy> reaching = new ArrayList<>();
    List<TableColumn> columns = null;
    for (Entry source : Tags.lineage(store, table)) {
      for (Policy policy : on(store, source)) {
        List<String> dropped =
            policy.terms().tagKeys().stream()
                .filter(key -> GovernedTags.find(store, key).isEmpty())
                .toList();
        if (types.test(policy.type())
            && (!dropped.isEmpty()
                || policy.terms().when().holdsFor(Tags.effective(store, table)))) {
          columns = columns == null ? TrackedColumns.in(store, table, schema.get()) : columns;
          reaching.add(new ReachingPolicy(policy, source, match(policy, columns), dropped));
        }
      }
    }
    return reaching;
  }

  public static Map<String, List<TableColumn>> match(Policy policy, List<TableColumn> columns) {
    Map<String, List<TableColumn>> matched = new LinkedHashMap<>();
    for (ColumnMatch match : policy.terms().matches()) {
      matched
          .computeIfAbsent(match.alias(), alias -> new ArrayList<>())
          .addAll(
              columns.stream()
                  .filter(column -> match.matches(column.ids(), column.tags()))
                  .toList());
    }
    return matched;
  }
}
