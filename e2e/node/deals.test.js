import "./document.js";
import { beforeEach, test } from "node:test";
import { expect } from "@playwright/test";
import {
  expectedOf,
  followDeals,
  forgetDeals,
  sayReady,
  stopFollowingDeals,
} from "../../static/room/deals.js";

const socket = () => ({ player: { id: "ada" } });
const state = (phase, commit, match, ready = false) => ({
  room: "K7QW2M",
  phase,
  commit,
  match,
  you: { seat: 0 },
  seats: [{ id: "ada", ready }],
});
const waiting = state("waiting", "first", "");
const agreed = state("waiting", "first", "", true);
const playing = state("playing", "first", "M1");
const recordWith = (changes) => ({ match: "M1", commit: "first", seats: [{ id: "ada" }], ...changes });

/** Sees the room, and says ready. It gives the salt, and the way to see more states on that socket. */
async function ready(reply = { id: "1" }) {
  const welcome = socket();
  const see = (...states) => states.map((state) => followDeals(state, welcome));
  see(waiting);
  let salt;
  await sayReady(waiting, "ada", async (request) => {
    salt = request.salt;
    return reply;
  });
  return { salt, see };
}

beforeEach(() => forgetDeals("ada"));

test("a record is held to the salt that counted and to the commitment, though both are swapped", async () => {
  const { salt, see } = await ready();
  see(agreed, { ...playing, commit: "swapped" });
  const forged = recordWith({ commit: "swapped", salts: ["swapped"] });
  expect(expectedOf(forged, "ada")).toEqual({ commit: "first", salt });
  expect(expectedOf(forged, "lin")).toEqual({});
});

test("a reload before the start does not let a forgery by", async () => {
  const { salt } = await ready();
  const welcome = socket();
  for (const seen of [agreed, playing]) followDeals(seen, welcome);
  expect(expectedOf(recordWith({ salts: ["swapped"] }), "ada").salt).toBe(salt);
});

test("a salt that came second, or whose answer was lost, is not expected", async () => {
  for (const reply of [{ id: "1", salt_unused: true }, {}]) {
    (await ready(reply)).see(agreed, playing);
    expect(expectedOf(recordWith({ salts: ["the phone's"] }), "ada")).toEqual({ commit: "first" });
  }
});

test("a salt is not expected once its seat has been unready", async () => {
  (await ready()).see(agreed, waiting, agreed, playing);
  expect(expectedOf(recordWith({ salts: ["the phone's"] }), "ada")).toEqual({ commit: "first" });
});

test("a browser that was away holds only its own match to its deal", async () => {
  const later = state("playing", "second", "M2");
  const { salt, see } = await ready();
  followDeals(later, socket());
  see(agreed);
  stopFollowingDeals();
  see(later);
  expect(expectedOf(recordWith({ match: "M2", commit: "second", salts: ["the phone's"] }), "ada")).toEqual(
    {},
  );
  expect(expectedOf(recordWith({ commit: "swapped", salts: [salt] }), "ada")).toEqual({
    commit: "first",
    salt,
  });
});
