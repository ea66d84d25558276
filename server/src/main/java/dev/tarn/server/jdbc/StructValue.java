package dev.tarn.server.jdbc;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A struct that a client has bound, which has no type yet to tell it from an array. */
record StructValue(List<@Nullable Object> fields) {}
