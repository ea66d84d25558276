package dev.tarn.sql.syntax;

public record SortKey(Expression key, boolean descending, boolean nullsFirst) {}
