// The shapes that the console shares: its own, and the parts of api-spec/ that it reads.

/** Draws a page or a part of one from its present state. */
type View = () => unknown;
type QueryParameters = Record<string, string | number | undefined>;
type Cell = string | null;
/** A row of a result by column name. */
type Row = Record<string, string>;

interface ResultColumn {
  name: string;
  type_text: string;
}

interface Extent {
  chunk_index: number;
  row_offset: number;
  row_count: number;
}

interface Chunk extends Extent {
  data_array: Cell[][];
}

interface StatementReply {
  statement_id: string;
  status: { state: string; error?: { message: string } };
  manifest?: { schema: { columns: ResultColumn[] }; chunks: Extent[]; total_row_count: number; truncated: boolean };
  result?: Chunk;
  warnings?: string[];
  metrics?: { read_files: number; pruned_files: number; read_bytes: number; total_duration_ms: number };
}

interface Match {
  type: "CATALOG" | "SCHEMA" | "TABLE" | "VIEW";
  full_name: string;
  owner: string;
  updated_at: number;
  tags: { key: string; value: string; column?: string }[];
}

interface Matches {
  objects: Match[];
  total: number;
}

/** A catalog or schema, and what a table has in common with them. */
interface ObjectInfo {
  owner: string;
  comment?: string;
  created_at: number;
  properties?: Record<string, string>;
}

interface TableInfo extends ObjectInfo {
  full_name: string;
  table_id: string;
  table_type: string;
  storage_location?: string;
  view_definition?: string;
  columns: (ResultColumn & { comment?: string; nullable: boolean; partition_index?: number })[];
}

interface MapAxis {
  column: string;
  scale: "NUMBER" | "TIME" | "RANK";
  /** On a scale of ranks, the values at even steps from the first rank to the last. */
  labels: string[];
  ranks: number;
}

interface MapSpan {
  from: number;
  to: number;
  min?: string;
  max?: string;
}

interface MapBox {
  x: MapSpan;
  y: MapSpan;
  files: number;
  bytes: number;
  read_files: number;
}

interface FileMap {
  version: number;
  columns: string[];
  keys: string[];
  x?: MapAxis;
  y?: MapAxis;
  boxes: MapBox[];
  files: number;
  bytes: number;
  read_files: number;
  read_bytes: number;
}

interface FileSizes {
  target_bytes: number;
  files: number;
  bytes: number;
  small_files: number;
  points: { written_at: number; bytes: number; files: number; small: boolean }[];
}

// Libraries that loadScript brings.
declare const echarts: typeof import("echarts");
declare const ace: typeof import("ace-builds");
declare const Papa: typeof import("papaparse");

interface OfTable {
  catalog_name: string;
  schema_name: string;
  table_name: string;
}

interface Recommendation extends OfTable {
  recommendation_type: string;
  evidence: string;
  statement: string;
}

interface Decision {
  operation_type: string;
  decision: string;
  reason: string;
  reason_code: string;
  evaluated_at: number;
}

interface Operation extends OfTable {
  operation_type: string;
  operation_status: string;
  operation_metrics?: Row;
  reason: string;
  end_time: number;
  bytes_per_query_before?: number;
  predicted_bytes_per_query_after?: number;
  measured_bytes_per_query_after?: number;
  query_ms_before?: number;
  predicted_query_ms_after?: number;
  measured_query_ms_after?: number;
}

interface FileSizeSample {
  snapshot_time: number;
  file_count: number;
  small_file_count: number;
  median_file_bytes: number;
}

interface TableMaintenance {
  setting?: { value: string; effective_value: string; inherited_from_name?: string };
  evaluations: Decision[];
  operations: Operation[];
  recommendations: Recommendation[];
  file_sizes: FileSizeSample[];
}

interface LifecycleSource {
  origin: string;
  policy_name?: string;
}

interface Lifecycle {
  status: string;
  rules: { effect: string; amount: number; unit: string; column: string; source: LifecycleSource }[];
  legal_holds: LifecycleSource[];
  problems: string[];
  conflicts: string[];
  grace_period_ends_at?: number;
  clones_holding_rows: string[];
  storage?: { oldest_row_on_disk?: number; bytes_gone_by?: number; hot: { bytes: number }; archive: { bytes: number } };
}

interface Removal {
  removal_type: string;
  status: string;
  policy?: string;
  row_count: number;
  deleted_by: string;
  deleted_at: number;
}

interface LifecyclePreview {
  hidden_tables: number;
  tables: {
    full_name: string;
    compliant: boolean;
    held: boolean;
    expiry_cutoff?: number;
    deleted?: { rows: number; bytes: number };
    archived?: { rows: number; bytes: number };
    notes: string[];
  }[];
}
