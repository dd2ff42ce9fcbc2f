// Connect Four between Parlor's search and boardgame.io's MCTSBot, at equal processor time for a move.
// Usage: node duel.mjs PLAYER MATCHES MICROSECONDS, where PLAYER is built from ../duel/player.go.
//
// The bot is as fast as we can make it: production mode, no undo, no seeded random numbers, a flat board whose
// ending is found from the last disc alone, and a compiler that is warm. Its playouts reach the end of the match.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { MCTSBot } from "boardgame.io/dist/cjs/ai.js";
import { CreateGameReducer, InitializeGame } from "boardgame.io/dist/cjs/internal.js";

const [WIDTH, HEIGHT, GOAL] = [7, 6, 4];
const WARM_MICROSECONDS = 3e6;
const COLUMNS = [0, 1, 2, 3, 4, 5, 6];
const WAYS = [
  [1, 0],
  [0, 1],
  [1, 1],
  [1, -1],
];

/** The board is a string, by rows from the bottom, which spares the bot Immer's copies. */
const at = (G, x, y) => (x >= 0 && x < WIDTH ? G.cells[y * WIDTH + x] : undefined);

function run(G, x, y, right, up) {
  let length = 0;
  while (at(G, x + right * (length + 1), y + up * (length + 1)) === at(G, x, y)) length++;
  return length;
}

function drop({ G, playerID }, x) {
  const { cells, discs } = G;
  let y = 0;
  while (y < HEIGHT && cells[y * WIDTH + x] !== ".") y++;
  if (y === HEIGHT) throw new Error(`column ${x} is full`);
  const next = {
    cells: cells.slice(0, y * WIDTH + x) + playerID + cells.slice(y * WIDTH + x + 1),
    discs: discs + 1,
    winner: "",
  };
  if (WAYS.some(([right, up]) => 1 + run(next, x, y, right, up) + run(next, x, y, -right, -up) >= GOAL))
    next.winner = playerID;
  return next;
}

const game = {
  name: "connect-four",
  setup: () => ({ cells: ".".repeat(WIDTH * HEIGHT), discs: 0, winner: "" }),
  disableUndo: true,
  turn: { minMoves: 1, maxMoves: 1 },
  moves: { drop },
  endIf: ({ G }) =>
    G.winner ? { winner: G.winner } : G.discs === WIDTH * HEIGHT ? { draw: true } : undefined,
};

const enumerate = (G) =>
  COLUMNS.filter((x) => at(G, x, HEIGHT - 1) === ".").map((x) => ({ move: "drop", args: [x] }));

function processorTime() {
  const { user, system } = process.cpuUsage();
  return user + system;
}

/** MCTSBot has no clock. It compares its count with `iterations` before each playout, and this one is 0 once the time is up. */
async function askBot(state, microseconds) {
  const began = processorTime();
  const iterations = () => ({ valueOf: () => (processorTime() - began < microseconds ? Infinity : 0) });
  const bot = new MCTSBot({ game, enumerate, iterations, playoutDepth: WIDTH * HEIGHT });
  const { action, metadata } = await bot.play(state, state.ctx.currentPlayer);
  return { column: action.payload.args[0], microseconds: processorTime() - began, playouts: metadata.visits };
}

const [program, matches, microseconds] = [process.argv[2], Number(process.argv[3]), Number(process.argv[4])];
const player = spawn(program, { stdio: ["pipe", "pipe", "inherit"] });
const answers = createInterface(player.stdout)[Symbol.asyncIterator]();

async function askParlor(played) {
  player.stdin.write(`${JSON.stringify({ played, microseconds })}\n`);
  const { value, done } = await answers.next();
  if (done) throw new Error("Parlor's player has ended");
  return JSON.parse(value);
}

const side = (name, ask) => ({ name, ask, won: 0, microseconds: 0, playouts: [] });
const parlor = side("Parlor", (_, played) => askParlor(played));
const bot = side("boardgame.io", (state) => askBot(state, microseconds));
const reducer = CreateGameReducer({ game });
const start = () => InitializeGame({ game, numPlayers: 2 });

async function playMatch(sides) {
  let state = start();
  const played = [];
  while (!state.ctx.gameover) {
    const playerID = state.ctx.currentPlayer;
    const mover = sides[playerID];
    const answer = await mover.ask(state, played);
    mover.microseconds += answer.microseconds;
    mover.playouts.push(answer.playouts);
    played.push(answer.column);
    state = reducer(state, { type: "MAKE_MOVE", payload: { type: "drop", args: [answer.column], playerID } });
  }
  const winner = sides[state.ctx.gameover.winner];
  if (winner) winner.won++;
  console.error(`${sides[0].name} first, ${played.join("")}: ${winner?.name ?? "nobody"} won`);
}

await askBot(start(), WARM_MICROSECONDS);
for (let match = 0; match < matches; match++) await playMatch(match % 2 ? [bot, parlor] : [parlor, bot]);
player.stdin.end();

const drawn = matches - parlor.won - bot.won;
console.log(
  "| computer | won | drawn | score | processor time for a move, mean | playouts for a move, median |",
);
console.log("|---|---|---|---|---|---|");
for (const { name, won, microseconds, playouts } of [parlor, bot]) {
  const score = `${((100 * (won + drawn / 2)) / matches).toFixed(1)}%`;
  const time = `${(microseconds / playouts.length / 1000).toFixed(1)} ms`;
  const median = playouts.toSorted((a, b) => a - b)[playouts.length >> 1];
  console.log(`| ${[name, won, drawn, score, time, median].join(" | ")} |`);
}
