// One step of a record, as a replay shows it.
import { isolated, seatNames } from "../parts/words.js";
import { t } from "../texts.js";

/** @import {BoardModule, BoardState} from "../board.js" */
/** @import {Game, MatchRecord} from "../api-types.js" */

const ends = {
  agreed: t("The players agreed to a draw."),
  abandoned: t("Nobody was playing any more."),
  aborted: t("Not everyone had made a first move."),
};

/**
 * @param {MatchRecord} record
 * @param {unknown[]} views
 * @param {number} step
 * @param {Game | undefined} game
 * @param {Partial<BoardModule<any, any>>} [board]
 */
export function caption({ seats, moves, rules }, views, step, game, board) {
  if (step === 0) return t("The match begins.");
  const names = seatNames(seats).map(isolated);
  const seen = () => board?.describe?.(views[step - 1], views[step], names, rules, undefined, []);
  if (!moves) return seen() ?? "";
  const { seat, move, forfeit, undo, end, auto, ms, elapsed } = moves[step - 1];
  if (elapsed) return seen() || t("The wait was over.");
  if (end) return ends[end];
  const name = names[seat];
  if (undo) return t("{name} took a move back.", { name });
  if (forfeit === "resigned") return t("{name} resigned.", { name });
  if (forfeit === "timeout") return t("{name} ran out of time.", { name });
  if (forfeit) return t("{name} was removed.", { name });
  const byClock = auto && !game?.stand_in;
  const deed =
    board?.describe?.(views[step - 1], views[step], names, rules, { seat, move }, byClock ? [seat] : []) ||
    t("{name} played {move}.", { name, move: JSON.stringify(move) });
  if (byClock) return `${t("{name} ran out of time, so the clock moved.", { name })} ${deed}`;
  if (auto) return `${t("By the computer for {name}:", { name })} ${deed}`;
  return ms ? `${deed} ${t("({seconds, number, ::.0} s)", { seconds: ms / 1000 })}` : deed;
}

/** The match's only person gave it up before making a move. @param {MatchRecord} record */
function isUntouched({ seats, moves, reason, untouched = false }) {
  if (!moves) return untouched;
  const own = moves.filter(({ seat, end, auto, elapsed }) => !elapsed && !seats[seat].bot && !end && !auto);
  const gaveUp = own.length > 0 ? Boolean(own[0].forfeit) : reason === "abandoned";
  return gaveUp && seats.filter(({ bot, empty }) => !bot && !empty).length === 1;
}

/**
 * What a spectator's state would have been.
 *
 * @param {MatchRecord} record
 * @param {unknown[]} views
 * @param {number} step
 * @returns {BoardState<any, any>}
 */
export function stateAt(record, views, step) {
  const { match, game, rules, options, commit, seats, teams, results, reason, ending, points, ranks } =
    record;
  const { bank = 0, increment = 0, days = 0, level = 0 } = record;
  const over = step === views.length - 1;
  const past = record.moves?.slice(0, step) ?? [];
  const dropouts = past.filter(({ forfeit }) => forfeit);
  const banks = past.flatMap(({ banks_ms }) => (banks_ms ? [banks_ms] : []));
  const banks_ms = banks.at(-1) ?? (bank && record.moves ? seats.map(() => bank * 1000) : []);
  const room = {
    room: "",
    seq: 0,
    spectators: 0,
    score: {},
    public: false,
    quick: false,
    host: "",
    locked: false,
    chat: /** @type {const} */ ("off"),
    removed: [],
    offers: {},
    declined: {},
  };
  const clocks = { clock: 0, clock_ms: 0, bank, increment, days, banks_ms };
  const viewer = { you: undefined, seat: undefined, turn: [], banner: "", names: seatNames(seats) };
  const aborted_by = past.find(({ end }) => end === "aborted")?.seat;
  const end = over
    ? { results, reason, ending, points, ranks, played: seats, aborted_by, untouched: isUntouched(record) }
    : { results: [], reason: "", played: [] };
  return {
    type: "state",
    phase: over ? "finished" : "playing",
    match,
    game,
    rules,
    options,
    level,
    commit,
    seats: seats.map((seat) => (seat.empty ? null : seat)),
    empty: seats.flatMap(({ empty }, seat) => (empty ? seat : [])),
    teams,
    view: views[step],
    out:
      (over && record.out) ||
      seats.map((_, index) => dropouts.find(({ seat }) => seat === index)?.forfeit ?? null),
    ...room,
    ...clocks,
    ...viewer,
    ...end,
  };
}
