package dev.tarn.server.lifecycle;

import dev.tarn.operations.lifecycle.AgedData;
import dev.tarn.operations.lifecycle.LifecyclePreview;
import dev.tarn.policies.lifecycle.AgedRows;
import dev.tarn.policies.lifecycle.Lifecycle;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What would go, in a reply. */
public record PreviewInfo(List<Table> tables, int hiddenTables) {
  public record Amount(long rows, long bytes) {
    static @Nullable Amount of(@Nullable AgedData data) {
      return data == null ? null : new Amount(data.rows(), data.bytes());
    }
  }

  public record Table(
      String fullName,
      boolean compliant,
      boolean held,
      @Nullable Long expiryCutoff,
      @Nullable Amount deleted,
      @Nullable Amount archived,
      List<LifecycleInfo.RuleInfo> rules,
      List<String> notes) {
    static Table of(LifecyclePreview.Table table) {
      Lifecycle lifecycle = table.lifecycle();
      AgedRows expired = lifecycle.expired(table.at());
      return new Table(
          table.name().toString(),
          lifecycle.problems().isEmpty(),
          lifecycle.isHeld(),
          expired.isNone() ? null : expired.cutoff().toEpochMilli(),
          Amount.of(table.expired()),
          Amount.of(table.archived()),
          lifecycle.rules().stream().map(LifecycleInfo.RuleInfo::of).toList(),
          table.notes());
    }
  }

  static PreviewInfo of(LifecyclePreview preview) {
    return new PreviewInfo(
        preview.tables().stream().map(Table::of).toList(), preview.hiddenTables());
  }
}
