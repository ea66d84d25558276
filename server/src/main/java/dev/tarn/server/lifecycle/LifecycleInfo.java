package dev.tarn.server.lifecycle;

import dev.tarn.operations.lifecycle.LifecycleReport;
import dev.tarn.policies.lifecycle.Age;
import dev.tarn.policies.lifecycle.Effect;
import dev.tarn.policies.lifecycle.Lifecycle;
import dev.tarn.policies.lifecycle.Rule;
import dev.tarn.policies.lifecycle.Source;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A table's life cycle in a reply. Times are milliseconds since 1970. */
public record LifecycleInfo(
    String fullName,
    UUID tableId,
    String tableType,
    String status,
    boolean compliant,
    @Nullable RuleInfo effectivePolicy,
    @Nullable Long expiryCutoff,
    List<RuleInfo> rules,
    List<SourceInfo> legalHolds,
    List<String> problems,
    List<String> conflicts,
    @Nullable Long gracePeriodEndsAt,
    List<String> clonesHoldingRows,
    @Nullable StorageInfo storage) {

  public record SourceInfo(String origin, @Nullable String policyName) {
    static SourceInfo of(Source source) {
      return new SourceInfo(source.origin(), source.policy());
    }
  }

  public record RuleInfo(
      Effect effect, int amount, Age.Unit unit, String column, SourceInfo source) {
    static RuleInfo of(Rule rule) {
      return new RuleInfo(
          rule.effect(),
          rule.age().amount(),
          rule.age().unit(),
          rule.column().path().toString(),
          SourceInfo.of(rule.source()));
    }
  }

  public record StorageInfo(
      @Nullable Long oldestRowOnDisk,
      @Nullable Long bytesGoneBy,
      long rowsAwaitingRemoval,
      LifecycleReport.Tier hot,
      LifecycleReport.Tier archive) {
    static StorageInfo of(LifecycleReport.Storage storage) {
      return new StorageInfo(
          millis(storage.oldestRow()),
          millis(storage.bytesGoneBy()),
          storage.pendingRows(),
          storage.hot(),
          storage.archive());
    }
  }

  static LifecycleInfo of(LifecycleReport report) {
    Lifecycle lifecycle = report.lifecycle();
    return new LifecycleInfo(
        report.name().toString(),
        report.table().id(),
        report.tableType(),
        report.status(),
        report.problems().isEmpty(),
        report.leadingRule().map(RuleInfo::of).orElse(null),
        report.cutoff().map(Instant::toEpochMilli).orElse(null),
        lifecycle.rules().stream().map(RuleInfo::of).toList(),
        lifecycle.holds().stream().map(SourceInfo::of).toList(),
        report.problems(),
        lifecycle.conflicts(report.at()),
        millis(report.graceEnds()),
        report.clones(),
        Optional.ofNullable(report.storage()).map(StorageInfo::of).orElse(null));
  }

  static @Nullable Long millis(@Nullable Instant time) {
    return time == null ? null : time.toEpochMilli();
  }
}
