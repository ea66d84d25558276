package dev.tarn.sql.algebra;

import dev.tarn.model.types.StructType;
import org.apache.calcite.rel.RelNode;

/** A query as Calcite's algebra, with the names and Spark's types of its fields. */
public record Plan(RelNode root, StructType columns) {}
