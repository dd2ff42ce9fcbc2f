import { test } from "node:test";
import { expect } from "@playwright/test";
import WebSocket from "ws";
import { Connection } from "../../static/connection.js";
import { relayTo, serve } from "./server.js";

test("a client is soon back after a restart, though a refused socket reports no close", async (t) => {
  const server = await serve(t);
  // Node 22's own WebSocket is like this.
  let refusals = 0;
  class NoCloseAfterError extends WebSocket {
    constructor(url) {
      super(url);
      this.on("error", () => {
        refusals++;
        this.removeAllListeners("close");
      });
    }
  }
  const statuses = [];
  const onStatus = (status) => statuses.push(status);
  const settings = { url: server.url, name: "Ada", WebSocket: NoCloseAfterError, onStatus, onMessage() {} };
  const connection = new Connection(settings);
  t.after(() => connection.close());
  await connection.send({ type: "ping" });
  await server.kill("SIGTERM");
  // The second try would otherwise wait for the handshake's 10 s.
  await expect.poll(() => refusals, { timeout: 8000 }).toBeGreaterThan(1);
  await server.restart();
  await connection.send({ type: "ping" });
  expect(statuses).toEqual(["open", "restarting", "open"]);
});

test("a damaged token is replaced", async (t) => {
  const server = await serve(t);
  const { type, token } = await new Promise((onMessage) => {
    const connection = new Connection({ url: server.url, name: "Ada", token: "?", WebSocket, onMessage });
    t.after(() => connection.close());
  });
  expect({ type, token }).toEqual({ type: "welcome", token: expect.stringMatching(/.{16}/) });
});

/** A connection, with the `hellos` that it has said and the `messages` that it has got. */
function overhear(t, settings) {
  const [hellos, messages] = [[], []];
  class Overheard extends WebSocket {
    send(text) {
      const { type, name, listed } = JSON.parse(text);
      if (type === "hello") hellos.push({ name, listed });
      super.send(text);
    }
  }
  const onMessage = (message) => messages.push(message);
  const connection = new Connection({ ...settings, WebSocket: Overheard, onMessage });
  t.after(() => connection.close());
  const welcome = async () => {
    await connection.send({ type: "ping" });
    return messages.findLast(({ type }) => type === "welcome");
  };
  return { connection, hellos, messages, welcome };
}

test("a reconnect says a name only if the server has none, and undoes no rename", async (t) => {
  const server = await serve(t);
  const relay = await relayTo(t, server);
  const phone = overhear(t, { url: relay.url, name: "Ada", listed: false });
  const { token } = await phone.welcome();
  phone.connection.reconnect();
  await phone.connection.send({ type: "rename", listed: true });
  expect(phone.hellos.map(({ name }) => name)).toEqual(["Ada", undefined, "Ada"]);

  phone.connection.reconnect();
  relay.cut();
  const laptop = overhear(t, { url: server.url, token, fallbackName: "Ada" });
  await laptop.connection.send({ type: "rename", name: "Grace" });
  relay.mend();
  expect((await phone.welcome()).player.name).toBe("Grace");
  expect(phone.hellos.slice(3)).toEqual([{ listed: true }]);

  const nameAfter = async (names) =>
    (await overhear(t, { url: server.url, token, ...names }).welcome()).player.name;
  expect([await nameAfter({ fallbackName: "Lin" }), await nameAfter({ name: "Lin" })]).toEqual([
    "Grace",
    "Lin",
  ]);
});

test("an erasure ends a connection, also one that was away, and its token can start afresh", async (t) => {
  const server = await serve(t);
  const relay = await relayTo(t, server);
  const awake = overhear(t, { url: server.url, name: "Ada" });
  const { token } = await awake.welcome();
  const asleep = overhear(t, { url: relay.url, token, fallbackName: "Ada" });
  await asleep.welcome();
  relay.cut();
  await fetch(`${server.url}api/me`, { method: "DELETE", headers: { Authorization: `Bearer ${token}` } });
  asleep.hellos.length = 0;
  relay.mend();
  for (const { messages, connection } of [awake, asleep]) {
    await expect.poll(() => messages.at(-1)).toEqual({ type: "erased" });
    await expect(connection.send({ type: "ping" })).rejects.toMatchObject({ code: "closed" });
  }
  expect([awake.hellos, asleep.hellos]).toEqual([[{ name: "Ada" }], [{}]]);

  const afresh = overhear(t, { url: server.url, token, name: "Lin" });
  await afresh.connection.send({ type: "rename", name: "Lin" });
  afresh.connection.reconnect();
  expect((await afresh.welcome()).player.name).toBe("Lin");
});

test("a socket that goes silent is replaced, and the move in doubt counts once", async (t) => {
  const relay = await relayTo(t, await serve(t));
  let state;
  const statuses = [];
  const connection = new Connection({
    url: relay.url,
    name: "Ada",
    WebSocket,
    onStatus: (status) => statuses.push(status),
    onMessage(message) {
      if (message.type === "state") state = message;
    },
  });
  t.after(() => connection.close());
  await connection.send({ type: "create", game: "dice", bots: 1 });
  await connection.send({ type: "ready" });
  relay.loseReplies();
  await connection.send({ type: "move", n: 0, move: "roll" });
  await expect.poll(() => state.view?.rolls.map((rolls) => rolls.length)).toEqual([1, 1]);
  expect(statuses).toEqual(["open", "dropped", "open"]);

  await expect(connection.send({ type: "move", n: 0, move: "roll" })).rejects.toMatchObject({
    code: "stale_move",
  });
  connection.close();
  await expect(connection.send({ type: "leave" })).rejects.toMatchObject({ code: "closed" });
});

test("a detach that is in doubt is not preceded by a return to the queue", async (t) => {
  const relay = await relayTo(t, await serve(t));
  const sent = [];
  class Overheard extends WebSocket {
    send(text) {
      sent.push(JSON.parse(text).type);
      super.send(text);
    }
  }
  const connection = new Connection({ url: relay.url, name: "Ada", WebSocket: Overheard, onMessage() {} });
  t.after(() => connection.close());
  await connection.send({ type: "queue", game: "dice" });
  relay.cut();
  const detached = connection.send({ type: "detach" });
  relay.mend();
  await detached;
  expect(sent.slice(sent.lastIndexOf("hello"))).toEqual(["hello", "detach"]);
});

test("reconnects back off, each client at its own pace", (t) => {
  let timer;
  t.mock.method(globalThis, "setTimeout", (action, ms) => {
    timer = { action, ms };
  });
  function waitsOfOneClient() {
    let socket;
    class Refused {
      constructor() {
        socket = this;
      }
      close() {}
    }
    new Connection({ url: "http://127.0.0.1/", name: "Ada", WebSocket: Refused, onMessage() {} });
    return Array.from({ length: 15 }, () => {
      socket.onclose({ code: 1006 });
      const { action, ms } = timer;
      action();
      return ms;
    });
  }
  const waits = waitsOfOneClient();
  expect(waits[0]).toBeLessThan(300);
  expect(waits.at(-1)).toBeGreaterThan(1900);
  expect(Math.max(...waits)).toBeLessThan(4100);
  expect(waits).not.toEqual(waitsOfOneClient());
});

test("a tournament's requests whose replies are lost are sent again, and a pause holds", async (t) => {
  const server = await serve(t);
  let losesReply = false;
  class Unlucky extends WebSocket {
    send(text) {
      super.send(text);
      if (!losesReply) return;
      losesReply = false;
      this.onmessage = () => this.terminate();
    }
  }
  const connection = new Connection({ url: server.url, name: "Ada", WebSocket: Unlucky, onMessage() {} });
  t.after(() => connection.close());
  const sendTwice = (request) => {
    losesReply = true;
    return connection.send(request);
  };
  const form = { name: "Cup", game: "chess", format: "arena", minutes: 10 };
  const { tournament } = await connection.send({ type: "organize", ...form });
  const read = () => fetch(`${server.url}api/tournaments/${tournament}`);
  await connection.send({ type: "enter", tournament });
  await sendTwice({ type: "pause", tournament });
  await sendTwice({ type: "amend", tournament, ...form, name: "Shield" });
  expect(await (await read()).json()).toMatchObject({ name: "Shield", players: [{ paused: true }] });
  await sendTwice({ type: "finish", tournament });
  expect((await read()).status).toBe(404);
});

test("a reconnect accepts no challenge", async (t) => {
  const server = await serve(t);
  const [ada, lin] = ["Ada", "Lin"].map((name) => overhear(t, { url: server.url, name }));
  const state = ({ messages }) => messages.findLast(({ type }) => type === "state");
  await lin.connection.send({ type: "create", game: "chess" });
  await expect.poll(() => state(lin)).toBeDefined();
  const first = state(lin).room;
  await ada.connection.send({ type: "join", room: first });
  for (const { connection } of [ada, lin]) await connection.send({ type: "ready" });
  for (const [n, move] of ["f2f3", "e7e5", "g2g4", "d8h4"].entries()) {
    await expect.poll(() => state(lin).phase).toBe("playing");
    const mover = state(lin).you.seat === n % 2 ? lin : ada;
    await mover.connection.send({ type: "move", n: Math.floor(n / 2), move });
  }
  const invite = (await ada.welcome()).player.id;
  await lin.connection.send({ type: "create", game: "chess", invite });
  await expect.poll(() => state(lin).room).not.toBe(first);
  const { room } = state(lin);
  await ada.connection.send({ type: "join", room, accept: false });
  ada.connection.reconnect();
  ada.messages.length = 0;
  await expect.poll(() => state(ada)?.room).toBe(room);
  expect(state(ada).you).toBeUndefined();
});
