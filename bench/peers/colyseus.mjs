// Dice on Colyseus, set up to be as fast as we can make it. Usage: node colyseus.mjs PORT
import { Room, Server } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";

const MOVES_IN_MATCH = 10;
const BACKLOG = 4096;

const Seat = schema({ id: t.string(), name: t.string(), score: t.uint8(), rolls: t.array("uint8") }, "Seat");
// colyseus.go decodes only the start of each patch, so `moves` must be the first field and the first to change.
const Dice = schema({ moves: t.uint32(), turn: t.uint8(), result: t.string(), seats: t.array(Seat) }, "Dice");

class DiceRoom extends Room {
  onCreate() {
    this.state = new Dice({ moves: 0, turn: 0, result: "" });
    // Each move is sent at once, not at the next 50 ms tick. A rate of null would start a 60 Hz timer for each room.
    this.patchRate = 3_600_000;
    this.onMessage("roll", (client) => this.roll(client));
  }

  onJoin(client, { name, watch }) {
    if (watch || this.state.seats.length === 2) return;
    this.state.seats.push(new Seat({ id: client.sessionId, name, score: 0 }));
    this.broadcastPatch();
  }

  roll(client) {
    const { state } = this;
    const seat = state.seats[state.turn];
    if (state.seats.length < 2 || seat.id !== client.sessionId) return;
    state.moves++;
    if (state.result) this.rematch();
    const die = 1 + Math.floor(Math.random() * 6);
    seat.rolls.push(die);
    seat.score += die;
    state.turn = 1 - state.turn;
    if (state.moves % MOVES_IN_MATCH === 0) {
      state.result = ["lost", "draw", "won"][1 + Math.sign(state.seats[0].score - state.seats[1].score)];
    }
    this.broadcastPatch();
  }

  rematch() {
    this.state.result = "";
    for (const seat of this.state.seats) {
      seat.score = 0;
      seat.rolls.clear();
    }
  }
}

// By default it would ping every 3 s, and be charged for that.
const server = new Server({ transport: new WebSocketTransport({ pingInterval: 60_000 }), greet: false });
server.define("dice", DiceRoom);
await server.listen(Number(process.argv[2]), "127.0.0.1", BACKLOG);
