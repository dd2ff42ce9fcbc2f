// The rooms where this player has a seat, or is the host.
import { fullTitle, variantOf } from "../app/games.js";
import { html } from "../app/html.js";
import {
  awaitsYou,
  hasCompany,
  isDueSoon,
  isSpent,
  isTimed,
  knowsResult,
  placesByUrgency,
  secondsLeft,
} from "../app/places.js";
import { ask, go } from "../app/session.js";
import { clockFace, deadline, useSeconds } from "../app/time.js";
import { inSentence, isVoid, nameList, shownName } from "../parts/words.js";
import { AskFirst } from "../room/question.js";
import { t } from "../texts.js";
import { Listing } from "./listings.js";

/** @import {Game} from "../api-types.js" */
/** @import {Place} from "../protocol.js" */
/** @typedef {{others: number, names: unknown}} Company */

/** @param {{games: Game[]}} props */
export function Unfinished({ games }) {
  const places = placesByUrgency().filter(({ phase }) => phase !== "finished");
  if (places.length === 0) return null;
  return html`
    <div class="panel lobby-unfinished">
      <h2>${t("Your unfinished matches")}</h2>
      <${Places} places=${places} games=${games} />
    </div>`;
}

/** The seats that are kept for a rematch, folded away but for a result that the player has not seen. @param {{games: Game[]}} props */
export function Finished({ games }) {
  const places = placesByUrgency().filter((place) => place.phase === "finished" && !isSpent(place));
  if (places.length === 0) return null;
  const news = places.find((place) => place.result && !knowsResult(place));
  return html`
    <details class="panel lobby-finished">
      <summary>
        ${t("Finished matches ({count, number})", { count: places.length })}
        ${news && html`<span class="aside">${fullTitle(games, news)} · ${standing(news, [])}</span>`}
      </summary>
      <${Places} places=${places} games=${games} />
    </details>`;
}

/** @param {{places: Place[], games: Game[]}} props */
function Places({ places, games }) {
  const listings = places.map(
    (place) => html`<${YourPlace} key=${place.room} place=${place} games=${games} />`,
  );
  return html`<ul class="listings">${listings}</ul>`;
}

/** @param {{place: Place, games: Game[]}} props */
function YourPlace({ place, games }) {
  const resume = () => go(`r/${place.room}`, { as: place.seated ? undefined : "host" });
  return html`
    <${Listing} title=${fullTitle(games, place)} urgent=${awaitsYou(place)} actions=${{ [t("Resume")]: resume }}
      wayOut=${html`<${WayOut} place=${place} game=${games.find(({ id }) => id === place.game)} />`}>
      ${standing(place, place.with)}
      ${isTimed(place) && (awaitsYou(place) || !isDueSoon(place)) && html`<${TimeLeft} place=${place} />`}
    <//>`;
}

/** Gives up the place, with a question first if that loses a match or others are there. @param {{place: Place, game?: Game}} props */
function WayOut({ place, game }) {
  const { room, seated, phase, out, rated, abortable } = place;
  const quit = () => ask({ type: "quit", room });
  if (seated && phase === "playing" && !out) {
    const loss = [
      rated ? t("It counts as a loss, and costs you rating.") : t("It counts as a loss."),
      ...(game && variantOf(game, place.options).teams ? [t("Your team may lose with you.")] : []),
    ];
    const cost = abortable ? [t("It counts for no one.")] : loss;
    const words = [t("Give up this match?"), ...(hasCompany(place) ? cost : [])].join(" ");
    return html`<${AskFirst} words=${words} answers=${{ [t("Yes, give up")]: quit }}>${t("Give up")}<//>`;
  }
  const leave = place.invite && !place.invite.declined ? t("Take it back") : t("Leave");
  if (!hasCompany(place)) return html`<button class="quiet" onClick=${quit}>${leave}</button>`;
  const words = seated
    ? t("Leave this room? You lose your seat and its score.")
    : t("Leave this room? A player becomes its host.");
  return html`<${AskFirst} words=${words} answers=${{ [t("Yes, leave")]: quit }}>${t("Leave")}<//>`;
}

/** Where the player stands in a room. @param {Place} place @param {Place["with"]} others Those to name. */
function standing(place, others) {
  const { seated, room, phase, result, reason, out, invite } = place;
  const company = { others: others.length, names: nameList(others) };
  if (invite) {
    const name = inSentence(shownName(invite));
    return invite.declined ? t("{name} declined", { name }) : t("Waiting for {name}", { name });
  }
  if (!seated)
    return t("{others, plural, =0 {You are hosting {room}} other {You are hosting {room} with {names}}}", {
      ...company,
      room,
    });
  if (result === "draw" && isVoid(place)) {
    return reason === "aborted"
      ? t("{others, plural, =0 {The match was aborted} other {The match was aborted with {names}}}", company)
      : t(
          "{others, plural, =0 {The match was abandoned} other {The match was abandoned with {names}}}",
          company,
        );
  }
  if (result === "won") return t("{others, plural, =0 {You won} other {You won with {names}}}", company);
  if (result === "draw") return t("{others, plural, =0 {A draw} other {A draw with {names}}}", company);
  if (result) return lossWords(out, company);
  if (out) return outWords(out, company);
  if (phase !== "playing")
    return t("{others, plural, =0 {Not started} other {Not started with {names}}}", company);
  return awaitsYou(place)
    ? t("{others, plural, =0 {Your move} other {Your move with {names}}}", company)
    : t("{others, plural, =0 {In play} other {In play with {names}}}", company);
}

/** @param {Place["out"]} out @param {Company} company */
function lossWords(out, company) {
  if (out === "resigned")
    return t(
      "{others, plural, =0 {You lost by resignation} other {You lost by resignation with {names}}}",
      company,
    );
  if (out === "timeout")
    return t("{others, plural, =0 {You lost on time} other {You lost on time with {names}}}", company);
  if (out === "removed")
    return t(
      "{others, plural, =0 {You lost after being removed} other {You lost after being removed with {names}}}",
      company,
    );
  return t("{others, plural, =0 {You lost} other {You lost with {names}}}", company);
}

/** For a match that goes on without the player. @param {Place["out"]} out @param {Company} company */
function outWords(out, company) {
  if (out === "resigned")
    return t(
      "{others, plural, =0 {You are out by resignation} other {You are out by resignation with {names}}}",
      company,
    );
  if (out === "timeout")
    return t("{others, plural, =0 {You are out on time} other {You are out on time with {names}}}", company);
  return t(
    "{others, plural, =0 {You are out after being removed} other {You are out after being removed with {names}}}",
    company,
  );
}

/** @param {{place: Place}} props */
function TimeLeft({ place }) {
  const left = useSeconds(() => secondsLeft(place));
  const values = { time: clockFace(left), deadline: deadline(left) };
  const [own, theirs] = isDueSoon(place)
    ? [t("{time} left", values), t("they have {time}", values)]
    : [t("{time} left, until {deadline}", values), t("they have {time}, until {deadline}", values)];
  return html`<span> · ${awaitsYou(place) ? own : theirs}</span>`;
}
