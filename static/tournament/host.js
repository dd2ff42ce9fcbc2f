// What the host can do with the tournament as a whole.
import { AskFirst, ask, fetchOwn, go, html, refusalWords, store, update } from "../main.js";
import { t } from "../texts.js";
import { enterOrAskName, mayEnter } from "./own-part.js";

/** @import {Tournament} from "../protocol.js" */

/** @param {Tournament} tournament */
function whatStartingMeans({ format, entered, minutes, last_round: rounds }) {
  if (entered < 2) return t("It takes two players to start.");
  if (format === "arena")
    return t(
      "It will last {minutes, plural, one {# minute} other {# minutes}}. Latecomers can still enter.",
      { minutes },
    );
  if (format === "swiss")
    return t(
      "It will take {rounds, plural, one {# round} other {# rounds}}. Latecomers can enter until the last one begins.",
      { rounds },
    );
  return t(
    "It will take {rounds, plural, one {# round} other {# rounds}}. Nobody can enter once it starts.",
    { rounds },
  );
}

/** @param {{tournament: Tournament}} props */
const PlayToo = ({ tournament }) =>
  !tournament.you &&
  mayEnter(tournament) &&
  html`<button class="quiet" onClick=${() => enterOrAskName(tournament)}>${t("Play too")}</button>`;

/** @param {{tournament: Tournament}} props */
export function Start({ tournament }) {
  const begin = () => ask({ type: "begin", tournament: tournament.tournament });
  return html`
    <p class="aside">${whatStartingMeans(tournament)}</p>
    <div class="button-row">
      <button class="primary" disabled=${tournament.entered < 2} onClick=${begin}>${tournament.starts ? t("Start now") : t("Start")}</button>
      <${PlayToo} tournament=${tournament} />
    </div>`;
}

/** @param {string} code */
async function erase(code) {
  const { entry } = store.route;
  try {
    await fetchOwn(`api/tournaments/${code}`, { method: "DELETE" });
    if (store.route.entry === entry) go("", { replace: true });
    update({ notice: t("The tournament has been deleted.") });
  } catch (error) {
    update({ notice: refusalWords(/** @type {Error} */ (error)) });
  }
}

/** @param {{tournament: Tournament}} props */
export function HostActions({ tournament }) {
  const { tournament: code, phase, finishing } = tournament;
  const finish = {
    words: t("Finish now? Nobody is paired again, and the matches under way still count."),
    answers: { [t("Yes, finish")]: () => ask({ type: "finish", tournament: code }, "wrong_phase") },
  };
  const deletion = {
    words:
      phase === "open"
        ? t("Delete this tournament? Its code will stop working.")
        : t("Delete this tournament? Its table is lost for good, and its code will stop working."),
    answers: { [t("Yes, delete")]: () => erase(code) },
  };
  return html`
    ${phase === "open" && html`<a class="button quiet" href="t/${code}/edit">${t("[tournament] Edit")}</a>`}
    ${phase === "running" && html`<${PlayToo} tournament=${tournament} />`}
    ${phase === "running" && !finishing && html`<${AskFirst} key="finish" ...${finish}>${t("[tournament] Finish")}<//>`}
    ${phase === "finished" && html`<a class="button" href="t/${code}/next">${t("Next week’s")}</a>`}
    <${AskFirst} key="delete" ...${deletion}>${t("Delete")}<//>`;
}
