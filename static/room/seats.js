import { html } from "../app/html.js";
import { ask } from "../app/session.js";
import { store } from "../app/store.js";
import { useState } from "../lib/hooks.js";
import { Bank } from "../parts/bank.js";
import { isCrowd, Plates, sideOf } from "../parts/plates.js";
import { scoreWords } from "../parts/scores.js";
import { inSentence, seatLabel, seatNames, shownName, unseen } from "../parts/words.js";
import { t } from "../texts.js";
import { isDealtIn, mayJoin, usePowers } from "./powers.js";
import { PlateRating } from "./ratings.js";
import { FreeSeat } from "./removal.js";

/** @import {BoardModule} from "../board.js" */
/** @import {State} from "../protocol.js" */
/** @import {Standing} from "./ratings.js" */

/** @typedef {{state: State, player: string, ratings: Map<string, Standing>, board?: Partial<BoardModule<any, any>>, continuous: boolean}} Props */

/** Who sits where. A crowd is counted, and once it plays, its list is folded away. @param {Props} props */
export function Seats(props) {
  const { state } = props;
  const [open, setOpen] = useState(false);
  const list = html`<${SeatList} ...${props} />`;
  if (!isCrowd(state)) return list;
  const n = state.seats.filter(Boolean).length;
  const count = t("{n, plural, one {# player} other {# players}}", { n });
  if (state.phase === "waiting") return html`<h2 class="crowd-count" aria-live="polite">${count}</h2>${list}`;
  const toggled = (/** @type {{currentTarget: HTMLDetailsElement}} */ event) =>
    setOpen(event.currentTarget.open);
  return html`<details class="many crowd-fold" open=${open} onToggle=${toggled}><summary>${count}</summary>${open && list}</details>`;
}

/** @param {Props} props */
function SeatList({ state, player, ratings, board, continuous }) {
  const { phase, seats, turn, you, score, host, level } = state;
  const { changesSeats } = usePowers(state, player);
  // A rated match is its room's first, and the change of rating says more than the score.
  const keepsScore =
    !state.rated && !state.arranged && (phase === "finished" || Object.values(score).some(Boolean));
  const picksSeat =
    // At a continuous table only a newcomer picks a seat once the matches have begun.
    (continuous ? phase === "waiting" || !you : phase !== "playing") &&
    !state.quick &&
    !state.arranged &&
    store.name &&
    store.route.as !== "host" &&
    mayJoin(state, player);

  const names = seatNames(seats);
  const crowd = isCrowd(state);
  const settled = phase === "waiting" || state.next_ms === undefined;
  const plates = seats.map((seat, index) => {
    if (crowd && !seat) return null;
    const part = seatLabel(index, state, board);
    const label = seat?.id === player && !seat.bot ? t("{seat} (you)", { seat: part }) : part;
    if (!seat) {
      const guest = index === seats.lastIndexOf(null) && !state.invite?.declined && state.invite;
      const number = index + 1;
      const sitHere = board?.seatLabel
        ? t("Sit here, as player {number}, {part}", { number, part })
        : t("Sit here, as player {number}", { number });
      const sit = html`
        <button class="quiet" aria-label=${sitHere} onClick=${() => ask({ type: "join", room: state.room, seat: index })}>${t("Sit here")}</button>`;
      return html`
        <li class="plate free" style=${sideOf(index, state)}>
          <span class="plate-name">${guest ? t("Kept for {name}", { name: inSentence(shownName(guest)) }) : t("Free seat")}</span>
          <span class="plate-status">${label}</span>
          ${picksSeat && !guest && sit}
        </li>`;
    }
    const name = seat.bot ? shownName(seat) : names[index];
    const dealtIn = isDealtIn(state, index);
    const toMove = dealtIn && turn.includes(index);
    const here = seat.online || seat.bot;
    if (crowd && phase === "waiting" && here)
      return html`<li class="plate ${index === you?.seat ? "own" : ""}"><bdi class="plate-name">${name}</bdi></li>`;
    const wins = score[seat.id] ?? 0;
    const bank = dealtIn ? state.banks_ms[index] : undefined;
    const running = toMove && !seat.bot && !seat.away && (state.abandon_ms ?? state.wait_ms) === undefined;
    const since = running ? store.stateAt : undefined;
    const result = phase === "finished" && dealtIn && scoreWords(state, index);
    return html`
      <li class="plate ${toMove ? "to-move" : ""} ${seat.away ? "stand-in" : ""} ${index === (you?.seat ?? 0) ? "near" : ""}" style=${sideOf(index, state)}>
        <bdi class="plate-name">${name}</bdi>
        ${bank !== undefined && html`<${Bank} name=${name} ms=${bank} since=${since} />`}
        ${keepsScore && html`<span class="plate-score">★ ${t("{wins}<unseen> in the running score</unseen>", { wins, unseen })}</span>`}
        <span class="plate-status ${here ? "here" : "away"}">
          <${PlateRating} standing=${ratings.get(seat.id)} />
          ${label}${seat.id === host && !seat.bot && ` · ${t("host")}`}${here ? unseen(` ${t("online")}`) : ` · ${t("offline")}`}
          ${seat.away && ` · ${t("the computer plays")}`}
          ${seat.bot && level > 0 && ` · ${t("level {level}", { level })}`}
          ${seat.paused ? ` · ${t("sitting out")}` : !dealtIn && phase === "playing" && here && ` · ${t("plays next")}`}
          ${seat.ready && !seat.bot && !continuous && ` · ${t("ready")}`}
          ${toMove && unseen(` ${t("to move")}`)}
        </span>
        ${result && html`<span class="plate-result">${result}</span>`}
        ${changesSeats && settled && (seat.bot || !here) && index !== you?.seat && html`<${FreeSeat} state=${state} seat=${seat} />`}
      </li>`;
  });
  return html`<${Plates} room=${state} small=${board?.drawsSeats && !state.bank && phase !== "waiting"}>${plates}<//>`;
}
