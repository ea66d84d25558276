import { ApiError, get, post } from "./api.js";

const STATEMENTS = "/api/2.0/sql/statements";

export const DEFAULT_SCHEMA = "main.default";

/** Marks what the console asks for itself, so that the query history can leave it out. */
export const OWN_MARK = "/* console */";

/** Just under the server's limit, so that a longer result is cut rather than refused. */
const BYTE_LIMIT = 24 * 2 ** 20;

/**
 * Runs a statement to its end. Aborting the signal cancels it on the server.
 * @param {string} statement
 * @param {{schema?: string, signal?: AbortSignal}} [options]
 */
export async function execute(statement, { schema: current = DEFAULT_SCHEMA, signal } = {}) {
  signal?.throwIfAborted();
  // Naming a schema needs the privilege to use it, which not everyone has on the default.
  const [catalog, schema] = current === DEFAULT_SCHEMA ? [] : current.split(".");
  // Without a first wait, the id comes at once, and with it the means to cancel.
  const wait_timeout = signal ? "0s" : "10s";
  /** @type {StatementReply} */
  let reply = await post(STATEMENTS, { statement, catalog, schema, wait_timeout, byte_limit: BYTE_LIMIT });
  const path = `${STATEMENTS}/${reply.statement_id}`;
  // If the cancel cannot be sent, the wait below fails too and says why.
  const cancel = () => post(`${path}/cancel`).catch(() => {});
  signal?.addEventListener("abort", cancel);
  try {
    if (signal?.aborted) {
      await cancel();
    }
    while (["PENDING", "RUNNING"].includes(reply.status.state)) {
      reply = await get(path, { wait_timeout: "10s" });
    }
  } finally {
    signal?.removeEventListener("abort", cancel);
  }
  if (reply.status.state !== "SUCCEEDED") {
    throw new ApiError(reply.status.error?.message ?? "[QUERY_CANCELED] The statement was cancelled.");
  }
  return new Result(reply);
}

/**
 * The rows of a statement that the console needs for a page, by column name.
 * @param {string} statement
 * @returns {Promise<Row[]>}
 */
export async function query(statement) {
  const result = await execute(`${OWN_MARK} ${statement}`);
  return result.records();
}

/** A finished statement, whose rows are fetched as they are needed. */
export class Result {
  /** @type {Map<number, Chunk>} */
  #chunks = new Map();

  /** @param {StatementReply} reply */
  constructor(reply) {
    this.id = reply.statement_id;
    this.columns = reply.manifest?.schema.columns ?? [];
    this.rowCount = reply.manifest?.total_row_count ?? 0;
    this.truncated = reply.manifest?.truncated ?? false;
    this.extents = reply.manifest?.chunks ?? [];
    this.metrics = reply.metrics;
    this.warnings = reply.warnings ?? [];
    if (reply.result) {
      this.#chunks.set(reply.result.chunk_index, reply.result);
    }
  }

  /** The rows from `start` up to `end`. */
  async rows(start = 0, end = this.rowCount) {
    const parts = [];
    for (const { chunk_index, row_offset, row_count } of this.extents) {
      if (row_offset < end && row_offset + row_count > start) {
        /** @type {Chunk} */
        const chunk =
          this.#chunks.get(chunk_index) ?? (await get(`${STATEMENTS}/${this.id}/result/chunks/${chunk_index}`));
        this.#chunks.set(chunk_index, chunk);
        parts.push(chunk.data_array.slice(Math.max(0, start - row_offset), end - row_offset));
      }
    }
    return parts.flat();
  }

  /** @returns {Promise<Row[]>} NULL becomes the empty string */
  async records() {
    const rows = await this.rows();
    return rows.map((row) => Object.fromEntries(this.columns.map((column, i) => [column.name, row[i] ?? ""])));
  }
}
