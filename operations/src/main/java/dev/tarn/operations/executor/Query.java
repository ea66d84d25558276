package dev.tarn.operations.executor;

import dev.tarn.model.types.StructType;

/**
 * Generated executor SQL and the columns that it yields. In the SQL the columns are called {@code
 * c0}, {@code c1}, … and have exactly the types that {@link ExecutorSql#type} gives.
 */
public record Query(String sql, StructType columns) {}
