package dev.tarn.policies.keys;

import dev.tarn.model.names.ColumnPath;
import dev.tarn.policies.layout.CutPreferences;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/** Keys, and how the cuts are shared among them. */
public record Layout(List<ColumnPath> keys, CutPreferences cuts) {
  public Layout {
    keys = List.copyOf(keys);
  }

  public boolean hasKeys(Collection<ColumnPath> others) {
    return Set.copyOf(keys).equals(Set.copyOf(others));
  }
}
