// Saves settings, and asks first if that would delete results.
import { html } from "../app/html.js";
import { useState } from "../lib/hooks.js";
import { Question } from "../room/question.js";
import { t } from "../texts.js";
import { call } from "./api.js";
import { change, sayRefusal } from "./fresh.js";

/** @import {Choices} from "./types.js" */

/** @param {Partial<Choices>} changes */
async function wouldDelete({ keep_days }) {
  if (!keep_days) return false;
  const { oldest_days } = await call("GET", "results");
  return oldest_days >= keep_days;
}

/**
 * Gives a function that saves, and the question that it may have to draw.
 *
 * @param {() => void} onSaved
 */
export function useSaving(onSaved) {
  const [asked, ask] = useState(
    /** @type {{changes: Partial<Choices>, opener: any} | undefined} */ (undefined),
  );
  /** @param {Partial<Choices>} changes */
  const store = async (changes) => {
    if (await change(call("PATCH", "settings", changes), t("The settings are saved."))) onSaved();
  };
  /** @param {Partial<Choices>} changes */
  const save = (changes) => {
    const opener = document.activeElement;
    wouldDelete(changes).then(
      (isCostly) => (isCostly ? ask({ changes, opener }) : store(changes)),
      sayRefusal,
    );
  };
  if (!asked) return { save };

  const close = () => {
    ask(undefined);
    asked.opener?.focus();
  };
  const words = t(
    "Some results are older than {n, plural, one {# day} other {# days}}. They will be deleted for good, with the ratings of those who have not played since. You may want to download a backup first.",
    { n: asked.changes.keep_days },
  );
  const answers = { [t("Yes, delete them")]: () => store(asked.changes) };
  return { save, question: html`<${Question} words=${words} answers=${answers} close=${close} />` };
}
