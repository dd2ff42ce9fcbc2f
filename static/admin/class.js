// One press that sets the server up for a class.
import { html } from "../app/html.js";
import { useState } from "../lib/hooks.js";
import { t } from "../texts.js";
import { addressOf, Panel } from "./parts.js";
import { useSaving } from "./saving.js";

/** @import {Settings} from "./types.js" */

const classDays = 90;

/** Each setting that a class needs, with what to say when it is so, and when a flag has kept it otherwise. @param {Settings} settings */
function stepsFor({ games, all_games, chat, members_only, keep_days }) {
  const harmless = all_games.filter(({ casino }) => !casino).map(({ id }) => id);
  const chosen = games.filter((id) => harmless.includes(id));
  return [
    {
      setting: "members_only",
      value: true,
      isSo: members_only,
      done: t("Only members can come in."),
      kept: t("A flag lets guests in."),
    },
    {
      setting: "chat",
      value: "phrases",
      isSo: chat === "phrases",
      done: t("The chat has set phrases only."),
      kept: t("A flag keeps the chat as it was."),
    },
    {
      setting: "games",
      // A server needs at least one game.
      value: [chosen, harmless, games].find((list) => list.length > 0),
      isSo: chosen.length === games.length,
      done: t("No casino game is on offer."),
      kept: t("A flag keeps a casino game on offer."),
    },
    {
      setting: "keep_days",
      value: classDays,
      isSo: keep_days === classDays,
      done: t("Results are kept for 90 days."),
      kept: t("A flag says how long results are kept."),
    },
  ];
}

/** @param {{settings: Settings, onSaved: () => void}} props */
export function ClassSetUp({ settings, onSaved }) {
  const [wasSaved, setSaved] = useState(false);
  const { save, question } = useSaving(() => {
    setSaved(true);
    onSaved();
  });
  const steps = stepsFor(settings);
  const isFixed = (/** @type {{setting: string}} */ { setting }) => settings.fixed.includes(setting);
  const setUp = () =>
    save(
      Object.fromEntries(
        steps.filter((step) => !isFixed(step)).map(({ setting, value }) => [setting, value]),
      ),
    );
  const outcome = steps.map((step) =>
    step.isSo ? html`<li>${step.done}</li>` : isFixed(step) && html`<li><b>${step.kept}</b></li>`,
  );
  return html`
    <${Panel} title=${t("For a class")}>
      <p>${t("Members only, set phrases in the chat, no casino games, and results kept for 90 days.")}</p>
      <button class="primary" onClick=${setUp}>${t("Set up for a class")}</button>
      ${question}
      <div aria-live="polite">${wasSaved && html`<ul class="owner-outcome">${outcome}</ul>`}</div>
      ${wasSaved && html`<a href=${addressOf("members")}>${t("Next: add your class and print their cards")}</a>`}
    <//>`;
}
