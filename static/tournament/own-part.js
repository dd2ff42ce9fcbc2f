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
  PushOffer,
  store,
  update,
  whenNamed,
} from "../main.js";
import { listOf, t } from "../texts.js";
import { entrantName, fraction } from "./standings.js";

/** @import {Player, Standing, Tournament} from "../protocol.js" */

/** Whether the visitor may enter, for the first time or again. @param {Tournament} tournament */
export const mayEnter = ({ phase, can_enter, you, barred }) =>
  (phase === "open" || Boolean(can_enter)) && !barred && (!you || Boolean(you.withdrawn));

/** The name form enters whoever fills it in. @param {Tournament} tournament */
export const enterOrAskName = ({ tournament }) =>
  store.name ? ask({ type: "enter", tournament }) : update({ naming: { typed: "", hint: "" } });

/** @param {{tournament: Tournament}} props */
export function OwnPart({ tournament }) {
  const { tournament: code, format, phase, you, room, starts, can_enter, finishing } = tournament;
  const enter = () => ask({ type: "enter", tournament: code });
  const withdraw = () => ask({ type: "withdraw", tournament: code });
  const invited = mayEnter(tournament) && !you;
  if (invited && (!store.name || store.naming)) {
    return html`
      <${Marquee}>
        <p class="marquee-caption">${t("You are invited")}</p>
        <div onSubmitCapture=${() => whenNamed(enter)}><${NameForm} action=${t("[tournament] Enter")} /></div>
      <//>`;
  }
  if (phase === "finished" && !you) return null;

  const [headline, ...more] = news(tournament);
  const stillIn = you && !you.withdrawn && !you.out && phase === "running";
  const mayPause = stillIn && format === "arena" && !finishing;
  const pause = () => ask({ type: "pause", tournament: code, on: !you?.paused }, "wrong_phase");
  const rename = () => update({ naming: { typed: store.name, hint: "" } });
  const cost = can_enter
    ? t("Withdraw? You lose any match at hand, but can enter again.")
    : t("Withdraw? You cannot come back in.");
  return html`
    <div class="own-part">
      <div class="turn-sign ${you && !you.out && !you.withdrawn && !you.paused ? "lit" : ""}" role="status">
        <p class="turn-banner">${headline}</p>
        <p>${spaced(more)}</p>
      </div>
      ${stillIn && format === "arena" && html`<${OwnRank} you=${you} entered=${tournament.entered} />`}
      <div class="button-row">
        ${mayEnter(tournament) && html`<button class="primary" onClick=${enter}>${you ? t("Enter again") : t("[tournament] Enter")}</button>`}
        ${invited && identity.mayRename && html`<button class="quiet" onClick=${rename}>${t("Change name")}</button>`}
        ${room && html`<a class="button primary" href="r/${room}" data-tournament=${code}>${t("Go to your match")}</a>`}
        ${mayPause && html`<button class=${you.paused ? "primary" : ""} onClick=${pause}>${you.paused ? t("[arena] Play on") : t("[arena] Pause")}</button>`}
        ${you && phase === "open" && html`<button class="quiet" onClick=${withdraw}>${t("[tournament] Withdraw")}</button>`}
        ${stillIn && html`<${AskFirst} words=${cost} answers=${{ [t("Yes, withdraw")]: withdraw }}>${t("[tournament] Withdraw")}<//>`}
      </div>
      ${you && phase === "open" && Boolean(starts) && html`<${PushOffer} reason="tournament" />`}
    </div>`;
}

/** It is outside the sign, which a screen reader would read out at each change of rank. @param {{you: Standing, entered: number}} props */
const OwnRank = ({ you: { rank, points }, entered }) => html`
  <p class="own-rank">
    <b>${t("{rank, selectordinal, one {#st} two {#nd} few {#rd} other {#th}} of {entered, number}", { rank, entered })}</b>${" "}
    <span>${scoreSentence(points)}</span>
  </p>`;

/** The sign's words in one line, where the results need the room. @param {{tournament: Tournament}} props */
export function OwnLine({ tournament }) {
  if (mayEnter(tournament))
    return html`<button class="primary" onClick=${() => enterOrAskName(tournament)}>${t("[tournament] Enter")}</button>`;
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
const whatComesNext = ({ round, last_round, undecided, finishing }) =>
  round < last_round && !finishing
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
  if (!you && mayEnter(tournament))
    return [t("You can still enter"), t("You will play as {name}.", named(store.name))];
  if (!you) return [t("It has begun"), t("It is too late to enter, but you can watch.")];
  if (phase === "open")
    return [
      t("You are in, {name}", named(you.name)),
      tournament.starts
        ? t("Have this page open at the start. It will take you to each match.")
        : t("Keep this page open. It will take you to each match."),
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
  if (left) return [t("You are out"), left, mayEnter(tournament) ? t("You can enter again.") : watch];
  if (format === "arena") return arenaNews(tournament, you);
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

const lastResults = {
  won: t("You won your last match."),
  lost: t("You lost your last match."),
  draw: t("You drew your last match."),
};

/** @param {Tournament} tournament @param {NonNullable<Tournament["you"]>} you @returns {unknown[]} */
function arenaNews(tournament, { playing, paused, opponent, opponents, last, reason }) {
  if (playing && (opponents || opponent)) {
    const others = /** @type {Player[]} */ (opponents ?? [opponent]).map(entrantName);
    const name = listOf(others, "conjunction", (name) => html`<bdi>${name}</bdi>`);
    return [
      t("You play {name}", { name }),
      delayWords[reason ?? ""],
      paused && t("Your pause begins after this match."),
    ];
  }
  const lately = last && (outcomeWords(last, tournament) || lastResults[last.result]);
  if (tournament.finishing) return [t("No more matches for you"), lately, whatComesNext(tournament)];
  if (paused) return [t("You are taking a break"), lately, t("You keep your points.")];
  return [t("Waiting for an opponent"), lately, t("Keep this page open.")];
}
