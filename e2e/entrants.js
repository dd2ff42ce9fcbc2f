// Tournaments whose other players are played over the protocol.
import WebSocket from "ws";
import { Connection } from "../static/connection.js";
import { test as base } from "./fixtures.js";

/** A player with no browser, who goes to each match. With a `hand` they play it, in rock-paper-scissors. */
class Entrant {
  tournament;
  #state;
  #hand;
  #connection;

  constructor(url, name) {
    this.#connection = new Connection({
      url,
      name,
      WebSocket,
      onMessage: (message) => this.#receive(message),
    });
  }

  send = (request) => this.#connection.send(request);
  close = () => this.#connection.close();

  play(hand) {
    this.#hand = hand;
    const you = this.#state?.you;
    if (hand && you?.moves.length) this.#try({ type: "move", n: you.n, move: hand });
  }

  /** A room may have moved on, or closed. */
  #try = (request) => this.send(request).catch(() => {});

  #receive(message) {
    if (message.type === "tournament") {
      if (message.room && message.room !== this.tournament?.room)
        this.#try({ type: "join", room: message.room });
      this.tournament = message;
    }
    if (message.type !== "state") return;
    if (message.phase === "waiting" && message.room !== this.#state?.room) this.#try({ type: "ready" });
    this.#state = message;
    this.play(this.#hand);
  }
}

export const test = base.extend({
  server: async ({ serve }, use) => use(await serve("--rate", "0", "--people-per-address", "0")),

  /** enter(code, ...names) enters an Entrant for each name, in that order. */
  enter: async ({ server }, use) => {
    const all = [];
    await use(async (tournament, ...names) => {
      const entrants = [];
      for (const name of names) {
        entrants.push(all[all.push(new Entrant(server.url, name)) - 1]);
        await entrants.at(-1).send({ type: "enter", tournament });
      }
      return entrants;
    });
    for (const entrant of all) entrant.close();
  },
});
