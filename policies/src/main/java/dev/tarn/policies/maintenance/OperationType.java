package dev.tarn.policies.maintenance;

/** The kinds of maintenance, in the order in which they work on one table. */
public enum OperationType {
  DELETE,
  PURGE,
  ARCHIVE,
  AUTO_CLUSTERING_COLUMN_SELECTION,
  CLUSTERING,
  COMPACTION,
  ANALYZE,
  VACUUM
}
