import { token } from "./token.js";

export const UC = "/api/2.1/unity-catalog";
export const TARN = "/api/tarn/1.0";

/** A refusal or failure. Its message starts with the error class in brackets, if it has one. */
export class ApiError extends Error {
  /** @param {string} text */
  constructor(text) {
    const [, errorClass, detail] = /^\[([\w.]+)] (.*)$/s.exec(text) ?? [];
    super(detail ?? text);
    this.errorClass = errorClass;
  }
}

const UNREACHABLE = "The server does not answer. Check that it is running, and try again.";

/**
 * @template T
 * @param {string} path
 * @param {QueryParameters} [query]
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
export function get(path, query = {}, signal) {
  const search = queryString(query);
  return send(path + search, { signal });
}

/**
 * @template T
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<T>}
 */
export function post(path, body = {}) {
  return send(path, { method: "POST", body: JSON.stringify(body) });
}

/**
 * Posts files. Unlike fetch, XMLHttpRequest tells how much it has sent.
 * @template T
 * @param {string} path
 * @param {FormData} form
 * @param {AbortSignal} signal
 * @param {(sent: number, total: number) => void} [onProgress]
 * @returns {Promise<T>}
 */
export async function upload(path, form, signal, onProgress) {
  signal.throwIfAborted();
  const request = new XMLHttpRequest();
  await new Promise((resolve, reject) => {
    request.open("POST", path);
    request.setRequestHeader("Authorization", `Bearer ${token()}`);
    request.upload.onprogress = (event) => onProgress?.(event.loaded, event.total);
    request.onload = resolve;
    request.onerror = () => reject(new ApiError(UNREACHABLE));
    request.onabort = () => reject(new ApiError("The upload was cancelled."));
    signal.addEventListener("abort", () => request.abort());
    request.send(form);
  });
  return decoded(request.status, request.responseText);
}

/**
 * Leaves out what is empty.
 * @param {QueryParameters} query
 */
export function queryString(query) {
  const given = Object.entries(query).flatMap(([name, value]) => (value ? [[name, `${value}`]] : []));
  return given.length ? `?${new URLSearchParams(given)}` : "";
}

/**
 * @param {string} path
 * @param {RequestInit} options
 */
async function send(path, options) {
  const headers = { Authorization: `Bearer ${token()}`, "Content-Type": "application/json" };
  const response = await fetch(path, { ...options, headers }).catch(() => {
    throw new ApiError(UNREACHABLE);
  });
  return decoded(response.status, await response.text());
}

/**
 * @param {number} status
 * @param {string} body
 */
function decoded(status, body) {
  if (status === 200) {
    return JSON.parse(body);
  }
  if (status === 401) {
    dispatchEvent(new Event("tarn-signed-out"));
  }
  const fallback =
    status === 413 ? "The files exceed the server's limit." : `The server answered with status ${status}.`;
  throw new ApiError(body.startsWith("{") ? JSON.parse(body).message : fallback);
}
