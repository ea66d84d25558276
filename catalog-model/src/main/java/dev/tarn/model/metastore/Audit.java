package dev.tarn.model.metastore;

import org.jspecify.annotations.Nullable;

/** An entry's life so far. */
public record Audit(Stamp created, Stamp updated, @Nullable Stamp dropped) {}
