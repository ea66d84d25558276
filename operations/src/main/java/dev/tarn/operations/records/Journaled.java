package dev.tarn.operations.records;

import java.time.Instant;
import java.util.UUID;

/** A journal's value, with what it is about and when it happened. */
public record Journaled<T>(UUID subject, Instant at, T value) {}
