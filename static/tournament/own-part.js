// The sign that tells one visitor where they stand. It needs nothing but the `tournament` message.
import {
  AskFirst,
  ask,
  delayWords,
  html,
  identity,
  Marquee,
  NameForm,
  outcomeWords,
  store,
  update,
  whenNamed,
} from "../main.js";
import { t } from "../texts.js";
import { entrantName, fraction } from "./standings.js";

/** @import {Tournament} from "../protocol.js" */

/** @param {{tournament: Tournament}} props */
export function OwnPart({ tournament }) {
  const { tournament: code, phase, you, barred, room } = tournament;
  const enter = () => ask({ type: "enter", tournament: code });
  const withdraw = () => ask({ type: "withdraw", tournament: code });
  const mayEnter = phase === "open" && !you && !barred;
  if (mayEnter && (!store.name || store.naming)) {
    return html`
      <${Marquee}>
        <p class="marquee-caption">${t("You are invited")}</p>
        <div onSubmitCapture=${() => whenNamed(enter)}><${NameForm} action=${t("[tournament] Enter")} /></div>
      <//>`;
  }
  if (phase === "finished" && !you) return null;

  const [headline, ...more] = news(tournament);
  const stillIn = you && !you.withdrawn && !you.out && phase === "running";
  const rename = () => update({ naming: { typed: store.name, hint: "" } });
  return html`
    <div class="own-part">
      <div class="turn-sign ${you && !you.out && !you.withdrawn ? "lit" : ""}" role="status">
        <p class="turn-banner">${headline}</p>
        <p>${spaced(more)}</p>
      </div>
      <div class="button-row">
        ${mayEnter && html`<button class="primary" onClick=${enter}>${t("[tournament] Enter")}</button>`}
        ${mayEnter && identity.mayRename && html`<button class="quiet" onClick=${rename}>${t("Change name")}</button>`}
        ${room && html`<a class="button primary" href="r/${room}" data-tournament=${code}>${t("Go to your match")}</a>`}
        ${you && phase === "open" && html`<button class="quiet" onClick=${withdraw}>${t("[tournament] Withdraw")}</button>`}
        ${stillIn && html`<${AskFirst} words=${t("Withdraw? You cannot come back in.")} answers=${{ [t("Yes, withdraw")]: withdraw }}>${t("[tournament] Withdraw")}<//>`}
      </div>
    </div>`;
}

/** The sign's words in one line, where the results need the room. @param {{tournament: Tournament}} props */
export function OwnLine({ tournament }) {
  const [headline, ...more] = news(tournament);
  return html`<p role="status"><strong>${headline}</strong> <span class="aside">${spaced(more)}</span></p>`;
}

/** Those of the sentences that there are, each with a space after it. @param {unknown[]} sentences */
const spaced = (sentences) => sentences.filter(Boolean).map((words) => html`${words}${" "}`);

/** @param {string} name */
const named = (name) => ({ name: html`<bdi>${name}</bdi>` });

/** Half a point takes the singular, as a whole one does. @param {number} points */
const scoreSentence = (points) =>
  t("{count, plural, one {You have {points} point.} other {You have {points} points.}}", {
    count: Math.ceil(points),
    points: fraction(points),
  });

/** @param {Tournament} tournament */
const whatComesNext = ({ round, last_round, undecided }) =>
  round < last_round
    ? t("The next round starts after {undecided, plural, one {one more match} other {# more matches}}.", {
        undecided,
      })
    : t("It ends after {undecided, plural, one {one more match} other {# more matches}}.", { undecided });

/** A headline, and the sentences that go under it. @param {Tournament} tournament @returns {unknown[]} */
function news(tournament) {
  const { phase, you, barred, format, entered } = tournament;
  const watch = t("You can stay and watch.");
  if (barred && phase !== "finished") return [t("The host has removed you"), watch];
  if (you?.removed) return [t("The host has removed you")];
  if (!you && phase === "open")
    return [t("You are invited"), t("You will play as {name}.", named(store.name))];
  if (!you) return [t("It has begun"), t("It is too late to enter, but you can watch.")];
  if (phase === "open")
    return [
      t("You are in, {name}", named(you.name)),
      t("Keep this page open. It will take you to each match."),
    ];

  const score = format !== "knockout" && scoreSentence(you.points);
  const why = you.last && outcomeWords(you.last, tournament);
  const left = you.withdrawn && (you.absent ? t("You missed two matches.") : t("You withdrew."));
  if (phase === "finished" && you.unplaced)
    return [t("You have no place"), left || why, t("You played too few matches.")];
  if (phase === "finished") {
    const place = t(
      "You came {rank, selectordinal, one {#st} two {#nd} few {#rd} other {#th}} of {entered, number}",
      { rank: you.rank, entered },
    );
    return [place, left || why, score];
  }
  if (left) return [t("You are out"), left, watch];
  if (you.out) {
    const loss = you.last && t("You lost to {name}.", named(entrantName(you.last.opponent)));
    return [t("You are out"), why || loss, watch];
  }

  const opponent = you.opponent && named(entrantName(you.opponent));
  const earlier = why && html`${t("Round {round, number}:", { round: you.last?.round })} ${why}`;
  if (opponent && !you.result) {
    const delay = delayWords[you.reason ?? ""];
    return [t("You play {name}", opponent), ...(delay ? [delay] : [earlier, score])];
  }

  const next = whatComesNext(tournament);
  if (!you.result) return [t("You sit out this round"), earlier, score, next];
  if (!opponent) return [t("You have a bye"), t("It counts as a win."), score, next, earlier];
  const headlines = {
    won: t("You beat {name}", opponent),
    lost: t("You lost to {name}", opponent),
    draw: t("You drew with {name}", opponent),
  };
  return [headlines[you.result], why, score, next];
}
