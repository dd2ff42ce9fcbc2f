import { test } from "node:test";
import { expect } from "@playwright/test";
import WebSocket from "ws";
import { destinationOf, Position } from "../../static/app/position.js";
import { routeOf } from "../../static/app/route.js";
import { Connection } from "../../static/connection.js";
import { serve } from "./server.js";

const named = { maySit: true };
const route = (path, intent) => routeOf(path, { entry: String(Math.random()), ...intent });
const queue = { game: "dice", options: {}, clock: { clock: 30 }, since: 0 };

test("an address names a page, and survives the sentence around it", () => {
  const pages = {
    "": ["lobby", ""],
    "me/": ["me", ""],
    t: ["tournament", ""],
    "t/k7q-w2m": ["tournament", "K7QW2M"],
    "r/k7qw2m).": ["room", "K7QW2M"],
    "r/%E0%A4%A": ["room", "E0A4A"],
    "m/Abc/": ["replay", "Abc"],
    "l/dice": ["leaderboard", "dice"],
    "p/u:https%3A%2F%2Fid%2Fada.": ["player", "u:https://id/ada."],
    "p/(": ["player", "-"],
    "x/1": ["missing", "1"],
    "a/b/c": ["missing", ""],
  };
  for (const after of [")", ".", ").", "%5D,", "%E2%80%9D"]) pages[`p/p12ab${after}`] = ["player", "p12ab"];
  for (const [path, [page, id]] of Object.entries(pages))
    expect(route(path), path).toMatchObject({ page, id });
  expect(route("", { queue }).page).toBe("queue");
});

test("a room is joined by a player with a name who came for a seat, and otherwise watched", () => {
  const attach = (intent, player) => destinationOf(route("r/K7QW2M", intent), player).attach;
  expect(attach({}, named)).toEqual({ type: "join", room: "K7QW2M", past: true, accept: false });
  expect(attach({ accept: true }, named).accept).toBe(true);
  expect(attach({}, { maySit: false }).type).toBe("watch");
  expect(attach({ as: "host" }, named).type).toBe("watch");
  expect(attach({ as: "spectator" }, named).type).toBe("watch");
  expect(attach({}, { ...named, isOut: true })).toBeUndefined();
});

test("only the lobby and the queue ask for the whole lobby, and every page for the player's rooms", () => {
  const waiting = destinationOf(route("", { queue }), named);
  expect(waiting.attach).toEqual({ type: "queue", game: "dice", options: {}, clock: 30, replace: true });
  expect(waiting.lobby).toMatchObject({ on: true, places: true });
  expect(destinationOf(route(""), named).lobby).toMatchObject({ on: true, places: true });
  const other = destinationOf(route("l/dice"), named);
  expect([other.lobby.on, other.lobby.places, other.attach]).toEqual([false, true, undefined]);
});

test("the tournament on show is followed, and otherwise the player's own", () => {
  const followed = (route, tournament) => destinationOf(route, { ...named, tournament }).follow?.tournament;
  expect(followed(route("t/K7QW2M"), "AAAAAA")).toBe("K7QW2M");
  expect(followed(route("r/CCCCCC", { tournament: "K7QW2M" }), "AAAAAA")).toBe("K7QW2M");
  expect(followed(route("t"), "AAAAAA")).toBe("AAAAAA");
  expect(followed(route(""))).toBeUndefined();
});

/** A tab without its page: what it has `sent`, the `messages` that were not stale, and its `refusals`. */
function openTab(t, server, name) {
  const tab = { sent: [], messages: [], refusals: [] };
  class Overheard extends WebSocket {
    send(text) {
      tab.sent.push(JSON.parse(text).type);
      super.send(text);
    }
  }
  const onMessage = (message) => tab.position.isStale(message) || tab.messages.push(message);
  const connection = new Connection({ url: server.url, name, WebSocket: Overheard, onMessage });
  t.after(() => connection.close());
  tab.position = new Position(connection, ({ code }, { type }) => tab.refusals.push(`${type}: ${code}`));
  tab.send = (request) => connection.send(request);
  tab.go = (route) => tab.position.moveTo(destinationOf(route, named));
  tab.states = () => tab.messages.filter(({ type }) => type === "state");
  /** Waits for the answers so far, and gives the requests since the last call. */
  tab.settle = async () => {
    await connection.send({ type: "ping" });
    return tab.sent.splice(0).filter((type) => type !== "ping");
  };
  return tab;
}

async function createRoom(tab) {
  const before = tab.states().at(-1)?.room;
  await tab.send({ type: "create", game: "dice" });
  await expect.poll(() => tab.states().at(-1)?.room).not.toBe(before);
  return tab.states().at(-1).room;
}

test("leaving a room keeps the seat and the connection, and the same destination asks nothing", async (t) => {
  const server = await serve(t);
  const [ada, lin] = [openTab(t, server, "Ada"), openTab(t, server, "Lin")];
  const room = route(`r/${await createRoom(lin)}`);
  const adasSeat = () => lin.states().at(-1).seats[1];

  ada.go(room);
  ada.go(room);
  expect(await ada.settle()).toEqual(["hello", "join", "lobby"]);
  await expect.poll(() => adasSeat()?.online).toBe(true);

  ada.go(route(""));
  expect(await ada.settle()).toEqual(["detach", "lobby"]);
  await expect.poll(() => adasSeat().online).toBeFalsy();
  expect(adasSeat().name).toBe("Ada");

  ada.go(route("me"));
  expect(await ada.settle()).toEqual(["lobby"]);
});

test("a room that was left before it answered shows no state, and its refusal is not told", async (t) => {
  const server = await serve(t);
  const [ada, lin] = [openTab(t, server, "Ada"), openTab(t, server, "Lin")];
  const [first, second] = [await createRoom(lin), await createRoom(lin)];
  for (const code of [first, "AAAAAA", second]) ada.go(route(`r/${code}`));
  await ada.settle();
  await expect.poll(() => ada.states().length).toBeGreaterThan(0);
  expect(new Set(ada.states().map(({ room }) => room))).toEqual(new Set([second]));
  expect(ada.refusals).toEqual([]);

  ada.go(route("r/AAAAAA", { tournament: "CCCCCC" }));
  await ada.settle();
  expect(ada.refusals).toEqual(["follow: not_found", "join: room_not_found"]);
});

test("a room that the server has moved the connection to is not joined again, but is left", async (t) => {
  const ada = openTab(t, await serve(t), "Ada");
  const room = route(`r/${await createRoom(ada)}`);
  ada.position.wasMovedTo(destinationOf(room, named));
  ada.go(room);
  ada.go(route(""));
  expect(await ada.settle()).toEqual(["hello", "create", "lobby", "detach", "lobby"]);
});

test("leaving the queue's page leaves the queue", async (t) => {
  const server = await serve(t);
  const [ada, lin] = [openTab(t, server, "Ada"), openTab(t, server, "Lin")];
  await lin.send({ type: "lobby" });
  const waiting = () => lin.messages.findLast(({ type }) => type === "lobby")?.waiting.length;
  ada.go(route("", { queue: { ...queue, clock: undefined } }));
  await expect.poll(waiting).toBe(1);
  ada.go(route(""));
  await expect.poll(waiting).toBe(0);
});
