import { useTitle } from "../app/attention.js";
import { html } from "../app/html.js";
import { t } from "../texts.js";

/**
 * Says what happened, and offers the lobby beside any other next step.
 *
 * @param {{title: string, children: unknown, next?: unknown}} props
 */
export function DeadEnd({ title, children, next }) {
  useTitle(title);
  return html`
    <div class="panel interlude">
      <div role="alert"><h1>${title}</h1><p>${children}</p></div>
      ${next}
      <a class="button ${next ? "" : "primary"}" href="./">${t("Back to the lobby")}</a>
    </div>`;
}

/** Stands for what is on its way. */
export const Loading = () => html`<p class="loading" aria-live="polite">${t("Loading…")}</p>`;

/** @param {{retry: () => void}} props */
export const Unreachable = ({ retry }) => html`
  <${DeadEnd} title=${t("No answer")} next=${html`<button class="primary" onClick=${retry}>${t("Try again")}</button>`}>${t("The server could not give this page just now.")}<//>`;
