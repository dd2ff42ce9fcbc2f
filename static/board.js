// What the shell and a game's board.js promise each other. Types only: of the shell's modules, a board needs only texts.js.

/**
 * The room as a board sees it: the protocol's `state` with nothing left out, and a view.
 * `names` has a name for each seat. `seat` is the viewer's in this match, and undefined
 * for a spectator or for someone who took a seat afterwards. `rules` is the version of the game
 * that made the view, from 1. It may be an earlier one than the board was written for.
 * `sending` is the viewer's move while the server has yet to answer it, and `you.moves` and
 * `you.asides` are then empty. `untouched` marks a match that its only person gave up before their
 * first move. That is no loss, whatever `results` says, and a `reason` of `aborted` or `abandoned` is no draw.
 * `wait_ends` is when the wait at hand ends, by `performance.now()`; a replay has none. `shared` marks the host's
 * shared screen. At a continuous table, `empty` lists the seats that are not in the match, whose `results` are null.
 *
 * @template View, Move
 * @typedef {Omit<import("./protocol.js").State, "view" | "you"> & {
 *   view: View,
 *   you: import("./protocol.js").You<Move> | undefined,
 *   names: string[],
 *   seat: number | undefined,
 *   sending?: Move,
 *   untouched?: boolean,
 *   wait_ends?: number,
 *   shared?: boolean,
 * }} BoardState
 */

/**
 * @template View, Move
 * @typedef {object} BoardProps
 * @property {(strings: TemplateStringsArray, ...values: unknown[]) => any} html htm, bound to Preact.
 * @property {typeof import("./lib/hooks.js")} hooks Preact's hooks.
 * @property {(ends: number | undefined) => number | undefined} useCountdown A hook: the whole seconds until a time such as
 *   `wait_ends`. It draws its component again each second.
 * @property {BoardState<View, Move>} state
 * @property {(move: Move) => void} move Sends a move, or an aside.
 * @property {(() => void) | undefined} again Asks for a rematch; alone, it resigns a running match
 *   first. Undefined for a spectator, in a replay and at a continuous table.
 */

/**
 * Who made which move. Only the replay of a record that is not sealed knows it, since in a running match a move may be a secret.
 *
 * @template Move
 * @typedef {{seat: number, move: Move}} Step
 */

/**
 * A game's rules for a player, as plain text: a string is a paragraph, and an array is a list.
 *
 * @typedef {(options: import("./protocol.js").Options, rules: number) => (string | string[])[]} HowToPlay
 */

/**
 * What a board.js exports.
 *
 * @template View, Move
 * @typedef {object} BoardModule
 * @property {(props: BoardProps<View, Move>) => any} default Draws the board.
 * @property {(before: View | undefined, after: View, names: string[], rules: number, step?: Step<Move>, auto?: number[]) => string} [describe]
 *   A sentence or two on who did what between two views, for screen readers and the replay, or "".
 *   `auto` has the seats for which the clock has just moved.
 * @property {(view: View, count: number) => string[]} [lastMoves] A short name for each of the last `count` moves,
 *   oldest first, for the question about a takeback.
 * @property {(seat: number, seats: number, teams?: number[]) => string} [seatLabel] A seat's team and part, such as "White",
 *   in place of "Player 1".
 * @property {(reason: string) => string | undefined} [sayReason] Says in the reader's language why a move is illegal,
 *   where the game's reason has a value in it. For any other reason it gives nothing, and the page looks the reason up.
 * @property {HowToPlay} [howToPlay] The rules under the room's options. Without it, "How to play" shows the game's summary.
 * @property {string} [icon] An emoji for a game whose `Def` has no `Icon`.
 * @property {boolean} [numbersPlayers] The banner keeps "Player 1", where the shell would put a name.
 * @property {boolean} [drawsResult] The board shows the result, so the shell doesn't.
 * @property {boolean} [drawsWait] The board counts a wait down, so the shell doesn't.
 * @property {boolean} [drawsSeats] The board shows the players, so on an upright phone the shell's list goes under it.
 * @property {boolean} [drawsAgain] The board has a rematch button, so the shell shows none.
 */

export {};
