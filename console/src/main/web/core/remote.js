import { failure, loading } from "../widgets/states.js";
import { redraw } from "./redraw.js";

/**
 * Something that a page fetches. While it is fetched anew, the last value stays on show.
 * @template T
 */
export class Remote {
  /** @type {T | undefined} */
  value;
  /** @type {unknown} */
  error;
  busy = false;
  #fetch;
  #latest = new AbortController();

  /** @param {(signal: AbortSignal) => Promise<T>} fetch */
  constructor(fetch) {
    this.#fetch = fetch;
    /** Settles when the first attempt has ended, however it ended. */
    this.first = this.reload();
  }

  reload = async () => {
    this.#latest.abort();
    this.#latest = new AbortController();
    const { signal } = this.#latest;
    this.busy = true;
    redraw();
    const [outcome] = await Promise.allSettled([this.#fetch(signal)]);
    if (!signal.aborted) {
      this.value = outcome.status === "fulfilled" ? outcome.value : this.value;
      this.error = outcome.status === "rejected" ? outcome.reason : undefined;
      this.busy = false;
      redraw();
    }
  };

  /** @param {(value: T) => unknown} view */
  show(view) {
    if (this.error) {
      return failure(this.error, this.reload);
    }
    return this.value === undefined ? loading() : view(this.value);
  }
}
