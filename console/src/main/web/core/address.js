// All that a page shows follows from its address, so any view can be shared as a link.
// Opening a link only ever reads: nothing is run or saved until the person asks.
import { queryString } from "./api.js";

export function currentAddress() {
  const [path, search] = location.hash.replace(/^#\/?/, "").split(/\?(.*)/s);
  return { path: path.split("/").filter(Boolean).map(decodePart), query: new URLSearchParams(search) };
}

/** @param {string} part */
function decodePart(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part; // A mangled link leads to "not found".
  }
}

/**
 * @param {string[]} path
 * @param {QueryParameters} [query]
 */
export const link = (path, query = {}) => `#/${path.map(encodeURIComponent).join("/")}${queryString(query)}`;

/**
 * The page of a catalog, schema or table.
 * @param {string} fullName
 * @param {string} [tab]
 */
export const objectLink = (fullName, tab) => link(["catalog", fullName, ...(tab ? [tab] : [])]);

/**
 * The editor with this text in it.
 * @param {string} sql
 */
export const editorLink = (sql) => link(["sql"], { sql });

/**
 * State that lives in the address's query.
 * @template {Record<string, string>} T
 * @param {T} defaults
 * @returns {T}
 */
export function addressState(defaults) {
  const { path, query } = currentAddress();
  const state = { ...defaults, ...Object.fromEntries([...query].filter(([name]) => Object.hasOwn(defaults, name))) };
  return new Proxy(state, {
    set(target, name, value) {
      Reflect.set(target, name, value);
      const changed = Object.entries(target).filter(([key, held]) => held !== defaults[key]);
      if (link(currentAddress().path) === link(path)) {
        history.replaceState(null, "", link(path, Object.fromEntries(changed)));
      }
      return true;
    },
  });
}
