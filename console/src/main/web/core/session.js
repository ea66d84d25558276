import { get, TARN } from "./api.js";
import { redraw } from "./redraw.js";
import { forgetToken, keepToken, token } from "./token.js";

/** Who is signed in, and why nobody is. */
export const session = {
  user: "",
  managesMetastore: false,
  /** @type {unknown} */
  problem: undefined,
};

addEventListener("tarn-signed-out", () => {
  forgetToken();
  if (session.user) {
    signOut();
  }
});

/** Signs in with the token that the browser holds, if it holds one. */
export async function resume() {
  try {
    if (token()) {
      /** @type {{user_name: string, manages_metastore: boolean}} */
      const me = await get(`${TARN}/me`);
      session.user = me.user_name;
      session.managesMetastore = me.manages_metastore;
    }
  } catch (error) {
    session.problem = error;
  }
  redraw();
}

/**
 * @param {string} secret
 * @param {boolean} remember
 */
export function signIn(secret, remember) {
  keepToken(secret, remember);
  return resume();
}

/** Reloading leaves nothing of this person's in memory for the next. */
export function signOut() {
  forgetToken();
  sessionStorage.clear();
  location.reload();
}
