import { html, nothing } from "../core/libraries.js";
import { redraw } from "../core/redraw.js";
import { session, signIn } from "../core/session.js";
import { Fields, submitting } from "../widgets/fields.js";
import { failure } from "../widgets/states.js";

const form = { token: "", remember: "" };
const fields = new Fields(form);

function submit() {
  const secret = form.token.trim();
  if (/^[!-~]+$/.test(secret)) {
    void signIn(secret, Boolean(form.remember));
  } else {
    session.problem = "A token has only ASCII letters, digits and signs, and no spaces.";
    redraw();
  }
}

export const signInView = () => html`
  <main class="sign-in">
    <form class="card stack" @submit=${submitting(submit)}>
      <img src="/console/logo.svg" alt="" />
      <h1>Sign in to Tarn</h1>
      ${fields.input("token", "Token", { type: "password", required: true })}
      ${fields.checkbox("remember", "Stay signed in on this browser")}
      ${session.problem ? failure(session.problem) : nothing}
      <button class="primary">Sign in</button>
      <p class="muted">
        The first token is in the file <code>admin-token</code> in the server's data directory. Anyone else gets one
        from an administrator.
      </p>
    </form>
  </main>
`;
