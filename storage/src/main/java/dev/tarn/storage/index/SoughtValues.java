package dev.tarn.storage.index;

import java.util.List;

/** The values of a lookup, hashed once for all files. */
public final class SoughtValues {
  private final long[] hashes;

  public SoughtValues(ValueFamily family, List<Object> values) {
    hashes = values.stream().mapToLong(family::hash).sorted().toArray();
  }

  /** In ascending order. */
  long[] hashes() {
    return hashes;
  }
}
