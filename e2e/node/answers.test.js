import "./document.js";
import { test } from "node:test";
import { expect } from "@playwright/test";
import { intentFor, playsInPublic, queueAfter, remedyFor, seatsScreen } from "../../static/app/answers.js";

const room = "K7QW2M";
const inRoom = { page: "room", id: room };
const you = { seat: 0 };

test("the address follows the server into a room, and into a seat", () => {
  expect(intentFor({ page: "lobby" }, { room, you })).toEqual({ replace: false });
  expect(intentFor({ page: "lobby" }, { room })).toEqual({ replace: false, as: "host" });
  expect(intentFor({ page: "queue" }, { room, you })).toEqual({ replace: true });
  expect(intentFor({ ...inRoom, as: "spectator" }, { room, you })).toEqual({ replace: true });
  expect(intentFor(inRoom, { room, you, tournament: "CCCCCC" }).tournament).toBe("CCCCCC");
  for (const as of [undefined, "spectator", "host"])
    expect(intentFor({ ...inRoom, as }, { room })).toBeUndefined();
});

test("a seat's state is not for a shared screen", () => {
  const screen = { ...inRoom, as: "host" };
  expect(seatsScreen(screen, { room, you })).toBe(true);
  expect([seatsScreen(screen, { room }), seatsScreen(inRoom, { room, you })]).toEqual([false, false]);
});

test("to play in public is to sit in a public room or a quick match", () => {
  const states = [{ you, public: true }, { you, quick: true }, { you }, { public: true }];
  expect(states.map((state) => Boolean(playsInPublic(state)))).toEqual([true, true, false, false]);
});

test("only a player who was ready for a quick match that never began is back in the queue", () => {
  const state = { game: "dice", options: {}, clock: 30, you, seats: [{ ready: true }] };
  expect(queueAfter("no_show", state)).toMatchObject({ game: "dice", clock: { clock: 30 }, noShow: true });
  expect(queueAfter("closed", state)).toBeUndefined();
  for (const change of [{ seats: [{}] }, { tournament: "CCCCCC" }, { you: undefined }])
    expect(queueAfter("no_show", { ...state, ...change })).toBeUndefined();
});

test("whoever gets no seat watches, if the room will have them", () => {
  const remedy = (code, state, route = inRoom) =>
    remedyFor(route, code, { type: "join" }, { name: "Ada", state });
  expect(remedy("room_full")).toBe("watch");
  expect(remedy("room_full", undefined, { ...inRoom, as: "spectator" })).toBe("end");
  expect([remedy("forbidden", { locked: true }), remedy("forbidden")]).toEqual(["watch", "end"]);
  expect([remedy("room_not_found"), remedy("not_found")]).toEqual(["try tournament", "unfollow"]);
  expect(remedy("forbidden", undefined, { page: "lobby" })).toBe("tell");
});
