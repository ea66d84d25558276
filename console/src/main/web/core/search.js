import { get, TARN } from "./api.js";

/**
 * Finds the catalogs, schemas and tables that the person may see.
 * @param {{query?: string, tag?: string, parent?: string, type?: string, with_policies?: string, offset?: number, max_results?: number}} criteria
 * @param {AbortSignal} [signal]
 * @returns {Promise<Matches>}
 */
export const search = (criteria, signal) => get(`${TARN}/search`, criteria, signal);

/**
 * Full names, for a list of suggestions.
 * @param {string} type empty for any
 */
export async function names(type, query = "") {
  const { objects } = await search({ type, query, max_results: 200 });
  return objects.map((object) => object.full_name).filter((name) => !isBuiltIn(name));
}

/** @param {string} fullName */
export const isBuiltIn = (fullName) => /^system(\.|$)|^[^.]+\.information_schema(\.|$)/.test(fullName);

/** @param {string} fullName */
export const ownName = (fullName) => fullName.slice(fullName.lastIndexOf(".") + 1);

/** @param {string} fullName */
export const parentName = (fullName) => fullName.split(".").slice(0, -1).join(".");
