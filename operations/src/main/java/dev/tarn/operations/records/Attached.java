package dev.tarn.operations.records;

import java.util.UUID;

/** An attachment's value, with where it is attached. */
public record Attached<T>(UUID subject, String key, T value) {}
