package dev.tarn.model.metastore;

import java.time.Instant;

/** Who did something, and when, in whole milliseconds. */
public record Stamp(String by, Instant at) {
  public Stamp {
    at = Instant.ofEpochMilli(at.toEpochMilli());
  }
}
