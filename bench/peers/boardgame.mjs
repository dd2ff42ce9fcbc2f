// Dice on boardgame.io with its in-memory store, set up to be as fast as we can make it. Usage: node boardgame.mjs PORT
import { Server, SocketIO } from "boardgame.io/dist/cjs/server.js";

const ROLLS_EACH = 5;
const BACKLOG = 4096;

const setup = () => ({ rolls: [[], []], scores: [0, 0], result: null });

function roll({ G, playerID, random }) {
  if (G.result) Object.assign(G, setup());
  const die = random.D6();
  G.rolls[playerID].push(die);
  G.scores[playerID] += die;
  if (G.rolls[1].length === ROLLS_EACH)
    G.result = ["lost", "draw", "won"][1 + Math.sign(G.scores[0] - G.scores[1])];
}

const dice = {
  name: "dice",
  setup,
  disableUndo: true,
  turn: { minMoves: 1, maxMoves: 1 },
  moves: { roll: { move: roll, client: false } },
};

const transport = new SocketIO({
  socketOpts: { transports: ["websocket"], perMessageDeflate: false, pingInterval: 60_000 },
});
// The server's own run() would listen on every interface.
Server({ games: [dice], transport, origins: [] }).app.listen(Number(process.argv[2]), "127.0.0.1", BACKLOG);
