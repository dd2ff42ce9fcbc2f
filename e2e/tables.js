// Rooms whose other seats are played over the protocol, which costs far less than a browser for each.
import WebSocket from "ws";
import { Connection } from "../static/connection.js";
import { test as fixedDraws } from "./fixed-draws.js";
import { test as base, expect } from "./fixtures.js";

/** A player with no browser. */
class Client {
  state;
  #connection;

  constructor(url, name) {
    const onMessage = (message) => {
      if (message.type === "state") this.state = message;
    };
    this.#connection = new Connection({ url, name, WebSocket, onMessage });
  }

  send = (request) => this.#connection.send(request);
  close = () => this.#connection.close();

  /** Waits for this player's turn, and moves. */
  async move(move) {
    await expect.poll(() => this.state?.you.moves).toContain(move);
    await this.send({ type: "move", n: this.state.you.n, move });
  }
}

/** Makes a client's first legal move whenever it has one, until the match is over. */
export async function playOut(player) {
  while (player.state.phase !== "finished") {
    const { seq, you } = player.state;
    if (you.moves.length > 0) await player.send({ type: "move", n: you.n, move: you.moves[0] });
    await expect.poll(() => player.state.seq, { intervals: [5] }).toBeGreaterThan(seq);
  }
}

const fixtures = {
  server: async ({ serve }, use) => use(await serve("--rate", "0")),

  /** client(name) connects a Client to the test's server. */
  client: async ({ server }, use) => {
    const clients = [];
    await use((name) => clients[clients.push(new Client(server.url, name)) - 1]);
    for (const client of clients) client.close();
  },

  /** seat(room, ...names) seats a Client for each name, and each says that it is ready. */
  seat: async ({ client }, use) => {
    await use(async (room, ...names) => {
      const players = names.map(client);
      for (const player of players) await player.send({ type: "join", room });
      for (const player of players) await player.send({ type: "ready" });
      return players;
    });
  },

  /** table(settings, name, options) creates a room, and seats a page in its first seat: {page, room, url}. */
  table: async ({ server, client, browse }, use) => {
    await use(async (settings, name, { via = server, ...options } = {}) => {
      const maker = client("Maker");
      await maker.send({ type: "create", sit: false, ...settings });
      await expect.poll(() => maker.state).toBeDefined();
      const { room } = maker.state;
      maker.close();
      const page = await browse(`${via.url}r/${room}`, name, options);
      await expect(page.locator(".plate").first()).toContainText("(you)");
      return { page, room, url: `${server.url}r/${room}` };
    });
  },
};

/** With the fixed draws, no natural ends a hand before a test has played it. */
export const test = fixedDraws.extend(fixtures);
export const anyDraws = base.extend(fixtures);

export const casino = (seats) => ({ game: "blackjack", options: { variant: "casino" }, seats });

/** Has these clients sit out, so that a continuous table starts no further match. It tells whether the table is one. */
export async function stopDealing(clients) {
  const replies = await Promise.allSettled(clients.map((client) => client.send({ type: "pause" })));
  return replies.some(({ status }) => status === "fulfilled");
}
