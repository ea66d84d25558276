// The token goes in a header and never in a cookie, so no other site can make the browser send it.
const KEY = "tarn.token";

export function token() {
  return sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY);
}

/**
 * @param {string} secret
 * @param {boolean} remember whether it outlives this tab
 */
export function keepToken(secret, remember) {
  forgetToken();
  (remember ? localStorage : sessionStorage).setItem(KEY, secret);
}

export function forgetToken() {
  sessionStorage.removeItem(KEY);
  localStorage.removeItem(KEY);
}
