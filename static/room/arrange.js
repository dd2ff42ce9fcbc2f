// The buttons that lay out the seats between matches.
import { variantOf } from "../app/games.js";
import { html } from "../app/html.js";
import { ask, outcomeOf, request } from "../app/session.js";
import { store, update } from "../app/store.js";
import { useLayoutEffect, useState } from "../lib/hooks.js";
import { inSentence, listOf, seatLabel, spaced } from "../parts/words.js";
import { t } from "../texts.js";
import { canShuffle, closedUp, displaced, entries, grown, shuffled, withSeat } from "./layouts.js";
import { namesIn } from "./names.js";
import { secondsToFree } from "./powers.js";
import { AskFirst } from "./question.js";

/** @import {BoardModule} from "../board.js" */
/** @import {Game} from "../api-types.js" */
/** @import {Seat, State} from "../protocol.js" */
/** @import {Layout, Rules} from "./layouts.js" */
/** @typedef {{state: State, game: Game, board?: Partial<BoardModule<any, any>>}} Props */

/** @type {Seat} */
export const computer = { id: "bot", name: "Computer", bot: true };

/** The numbers of seats that the room may have. @param {Game} game @param {State} state */
export const seatCounts = (game, { options }) => variantOf(game, options).seats;

/** @param {Props} props @returns {Rules} */
export function seatingRules({ state, game, board }) {
  const { seats: counts, teams: usualTeams } = variantOf(game, state.options);
  const fixed = game.uneven_teams ? Math.min(...counts) : Infinity;
  return { counts, usualTeams, fixed, seatLabel: board?.seatLabel };
}

const sayOutdated = () => update({ notice: t("Someone has just come or gone. Try again.") });

/**
 * @param {Layout} layout
 * @param {boolean} [hold]
 * @param {() => void} onOutdated For a layout that is refused since other people sit in the room by now.
 */
function arrange(layout, hold, onOutdated = sayOutdated) {
  const reply = request({ type: "arrange", seats: entries(layout), teams: layout.teams, hold });
  reply.catch(({ code }) => code === "bad_request" && onOutdated());
  return outcomeOf(reply, "bad_request");
}

/** The room as it was before this page's changes held it. @type {State | undefined} */
let beforeHold;
/** This page's latest change, and the state that it was made in. @type {{layout: Layout, from: State, granted?: boolean} | undefined} */
let change;

/** The seats with any change that is still on its way, so that a quick second change keeps the first. @param {State} state @returns {Layout} */
export function layoutOf(state) {
  if (change?.from.room !== state.room) return state;
  return change.granted && change.from.seq !== state.seq ? state : change.layout;
}

/** A full table would start at once, so it is held until t("Start with these seats"). @param {State} state @param {Layout} layout */
export async function changeSeats(state, layout) {
  if (!state.held) beforeHold = state;
  const own = { layout, from: state };
  change = own;
  update({});
  const granted = await arrange(layout, !layout.seats.includes(null));
  if (change === own) change = granted ? { ...own, granted } : undefined;
  update({});
}

/** @param {Layout} layout */
const people = (layout) =>
  String(
    entries(layout)
      .filter((id) => id && id !== "bot")
      .sort(),
  );

/** Lets a held table go, or takes the changes back. @param {{state: State}} props */
export function StartHeld({ state }) {
  const before = beforeHold?.room === state.room && beforeHold.commit === state.commit && beforeHold;
  const differs = before && String([entries(before), before.teams]) !== String([entries(state), state.teams]);
  const canUndo = differs && people(before) === people(state);
  return html`
    <button class="primary" onClick=${() => arrange(layoutOf(state))}>${t("Start with these seats")}</button>
    ${canUndo && html`<button onClick=${() => changeSeats(state, before)}>${t("Undo")}</button>`}`;
}

/** It asks first where the players have chosen their teams. @param {{state: State, children: unknown}} props */
export function Shuffle({ state, children }) {
  const shuffle = () => changeSeats(state, shuffled(layoutOf(state)));
  const disabled = !canShuffle(state);
  if (!state.teams) return html`<button disabled=${disabled} onClick=${shuffle}>${children}</button>`;
  const words = t("Shuffle the teams? Everyone gets a seat by chance, whatever they chose.");
  return html`<${AskFirst} kind="" disabled=${disabled} words=${words} answers=${{ [t("Yes, shuffle")]: shuffle }}>${children}<//>`;
}

/** A full table with a seat freed for one more person: a new seat, or else the computer's. @param {Props} props */
export function withRoomForOne(props) {
  const computerSeat = props.state.seats.findLastIndex((seat) => seat?.bot);
  const larger = grown(props.state, seatingRules(props));
  return larger ?? (computerSeat < 0 ? undefined : withSeat(props.state, computerSeat, null));
}

/** A match of days starts without its players. @param {Seat | null} seat @param {State} state */
export const isHere = (seat, { days }) => Boolean(seat?.online || seat?.bot || (days && seat?.ready));

/** The seats without the free ones and those of people who are offline, if a match can start so. @param {Props & {isHost: boolean}} props */
function startingNow(props) {
  const { state, isHost } = props;
  const rules = seatingRules(props);
  const taken = state.seats.filter((seat) => seat !== null);
  const here = taken.filter((seat) => isHere(seat, state));
  const absent = taken.filter((seat) => !here.includes(seat));
  const fits = rules.counts.includes(here.length);
  const mayDrop = isHost || absent.every((seat) => secondsToFree(seat) === 0);
  if (here.length === state.seats.length || here.every(({ bot }) => bot) || !fits || !mayDrop) return;
  const layout = closedUp(state, here, rules);
  const moved = displaced(state, layout, rules);
  return { layout, absent, moved, costsNothing: absent.length + moved.length === 0 };
}

/**
 * Starts with those who are here. It asks first if that costs anyone their seat, team or part.
 * A press that crosses with someone's arrival is made again for the newer state, so that they play too.
 *
 * @param {Props & {isHost: boolean}} props
 */
export function StartNow(props) {
  const { state, game, board, isHost } = props;
  const plan = startingNow(props);
  const [outdatedSeq, setOutdatedSeq] = useState(/** @type {number | undefined} */ (undefined));
  const start = async () => {
    if (!plan) return;
    for (const seat of plan.absent) {
      const dropped = isHost
        ? ask({ type: "remove", player: seat.id })
        : ask({ type: "vacate", seat: state.seats.indexOf(seat) });
      if (!(await dropped)) return;
    }
    await arrange(plan.layout, undefined, () => setOutdatedSeq(state.seq));
  };
  useLayoutEffect(() => {
    if (outdatedSeq === undefined || outdatedSeq === state.seq) return;
    setOutdatedSeq(undefined);
    if (plan?.costsNothing) start();
    else if (state.seats.includes(null)) sayOutdated();
  });
  if (!plan) return null;

  const { layout, absent, moved } = plan;
  const label = t("Start with those who are here");
  const kind = game.people_only ? "primary" : "";
  if (plan.costsNothing) return html`<button class=${kind} onClick=${start}>${label}</button>`;

  const nameOf = namesIn(state, store.chat);
  const newPart = (/** @type {Seat} */ seat) => seatLabel(layout.seats.indexOf(seat), layout, board);
  const words = spaced([
    absent.length > 0 &&
      t("Start without {names}? They lose their seat.", { names: listOf(absent.map(nameOf)) }),
    moved.length > 0 && t("The teams cannot play as they sit."),
    ...moved.map((seat) =>
      t("{name} will become {part}.", { name: inSentence(nameOf(seat)), part: newPart(seat) }),
    ),
  ]);
  return html`<${AskFirst} kind=${kind} words=${words} answers=${{ [t("Yes, start")]: start }}>${label}<//>`;
}
