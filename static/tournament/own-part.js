// The sign that tells one visitor where they stand. It needs nothing but the `tournament` message.
import {
  AskFirst,
  ask,
  delayWords,
  html,
  Marquee,
  NameForm,
  outcomeWords,
  store,
  update,
  whenNamed,
} from "../main.js";
import { entrantName, ordinal, pointWords } from "./standings.js";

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
        <p class="marquee-caption">You are invited</p>
        <div onSubmitCapture=${() => whenNamed(enter)}><${NameForm} action="Enter" /></div>
      <//>`;
  }
  if (phase === "finished" && !you) return null;

  const [headline, more] = news(tournament);
  const stillIn = you && !you.withdrawn && !you.out && phase === "running";
  const rename = () => update({ naming: { typed: store.name, hint: "" } });
  return html`
    <div class="own-part">
      <div class="turn-sign ${you && !you.out && !you.withdrawn ? "lit" : ""}" role="status">
        <p class="turn-banner">${headline}</p>
        <p>${more}</p>
      </div>
      <div class="button-row">
        ${mayEnter && html`<button class="primary" onClick=${enter}>Enter</button><button class="quiet" onClick=${rename}>Change name</button>`}
        ${room && html`<a class="button primary" href="r/${room}" data-tournament=${code}>Go to your match</a>`}
        ${you && phase === "open" && html`<button class="quiet" onClick=${withdraw}>Withdraw</button>`}
        ${stillIn && html`<${AskFirst} words="Withdraw? You cannot come back in." answers=${{ "Yes, withdraw": withdraw }}>Withdraw<//>`}
      </div>
    </div>`;
}

/** The sign's words in one line, where the results need the room. @param {{tournament: Tournament}} props */
export function OwnLine({ tournament }) {
  const [headline, more] = news(tournament);
  return html`<p role="status"><strong>${headline}</strong> <span class="aside">${more}</span></p>`;
}

/** @param {Tournament} tournament @returns {[headline: unknown, more: unknown]} */
function news(tournament) {
  const { phase, you, barred, format, entered, round, last_round, undecided } = tournament;
  const watch = "You can stay and watch.";
  if (barred && phase !== "finished") return ["The host has removed you", watch];
  if (you?.removed) return ["The host has removed you", ""];
  if (!you && phase === "open") return ["You are invited", html`You will play as <bdi>${store.name}</bdi>.`];
  if (!you) return ["It has begun", "It is too late to enter, but you can watch."];
  if (phase === "open")
    return [html`You are in, <bdi>${you.name}</bdi>`, "Keep this page open. It will take you to each match."];

  const score = format === "knockout" ? "" : `You have ${pointWords(you.points)}. `;
  const why = you.last && outcomeWords(you.last, tournament);
  const left = you.withdrawn && (you.absent ? "You missed two matches. " : "You withdrew. ");
  if (phase === "finished" && you.unplaced)
    return ["You have no place", [left || why, "You played too few matches."]];
  if (phase === "finished") return [`You came ${ordinal(you.rank)} of ${entered}`, [left || why, score]];
  if (left) return ["You are out", left + watch];

  const opponent = you.opponent && html`<bdi>${entrantName(you.opponent)}</bdi>`;
  if (you.out) {
    const loss = you.last && html`You lost to <bdi>${entrantName(you.last.opponent)}</bdi>. `;
    return ["You are out", [why || loss, watch]];
  }
  const earlier = why && html`Round ${you.last?.round}: ${why}`;
  if (opponent && !you.result)
    return [html`You play ${opponent}`, delayWords[you.reason ?? ""] ?? [earlier, score]];

  const next = `${round < last_round ? "The next round starts" : "It ends"} after ${undecided === 1 ? "one more match" : `${undecided} more matches`}.`;
  if (!you.result) return ["You sit out this round", [earlier, score + next]];
  if (!opponent) return ["You have a bye", [`It counts as a win. ${score}${next} `, earlier]];
  const deed = { won: "You beat", lost: "You lost to", draw: "You drew with" }[you.result];
  return [html`${deed} ${opponent}`, [why, score + next]];
}
