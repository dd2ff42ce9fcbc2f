import { test } from "node:test";
import { expect } from "@playwright/test";
import { seatLabel } from "../../games/clues/teams.js";
import { closedUp, displaced, grown, shrunk } from "../../static/room/layouts.js";
import { namesIn } from "../../static/room/names.js";
import { leaveWords, removalWords, resignWords } from "../../static/room/stakes.js";

const counts = [4, 5, 6, 7, 8, 9, 10, 11, 12];
const alternating = (length) => Array.from({ length }, (_, seat) => seat % 2);
const usualTeams = Object.fromEntries(counts.map((count) => [count, alternating(count)]));
const uneven = { counts, usualTeams, fixed: 4, seatLabel };
const even = { ...uneven, fixed: Infinity };
const person = (id, name = id) => ({ id, name });

/** A table of twelve, with a player in each of these seats. */
const tableWith = (taken) => ({
  seats: Array.from({ length: 12 }, (_, seat) => (taken.includes(seat) ? person(`p${seat}`) : null)),
  teams: alternating(12),
});

function start(from, rules) {
  const to = closedUp(from, from.seats.filter(Boolean), rules);
  return { ...to, moved: displaced(from, to, rules).map(({ id }) => id) };
}

test("every split that can be played starts as it sits, and any other names who would move", () => {
  for (let bits = 0; bits < 2 ** 12; bits++) {
    const taken = [...Array(12).keys()].filter((seat) => bits & (1 << seat));
    if (taken.length < 4) continue;
    const guesses = (team) => taken.some((seat) => seat > 1 && seat % 2 === team);
    const playable = taken.includes(0) && taken.includes(1) && guesses(0) && guesses(1);
    const { seats, teams, moved } = start(tableWith(taken), uneven);
    const got = [moved.length === 0, new Set(seats.filter(Boolean)).size, teams.slice(0, 4).join("")].join();
    if (got !== `${playable},${taken.length},0101`) throw new Error(`seats ${taken} give ${got}`);
  }
});

test("as few as possible are moved, within their team if that will do", () => {
  const noRedGiver = start(tableWith([1, 2, 3, 4, 5]), uneven);
  expect(noRedGiver.moved).toEqual(["p4"]);
  expect(noRedGiver.teams).toEqual([0, 1, 0, 1, 1]);
  expect(start(tableWith([0, 1, 2, 3, 5]), even).moved).toEqual(["p5"]);
});

test("a new seat joins the smaller team, and a seat goes only if nobody changes part", () => {
  const fourAgainstTwo = start(tableWith([0, 1, 2, 3, 4, 6]), uneven);
  expect(grown(fourAgainstTwo, uneven).teams).toEqual([0, 1, 0, 1, 0, 0, 1]);
  expect(grown(tableWith([]), uneven)).toBeUndefined();
  const without = (seat) => ({ ...fourAgainstTwo, seats: fourAgainstTwo.seats.with(seat, null) });
  expect(shrunk(without(4), uneven).teams).toEqual([0, 1, 0, 1, 0]);
  expect(shrunk(without(0), uneven)).toBeUndefined();
});

test("a question says what follows for the team", () => {
  const state = {
    ...tableWith([0, 1, 2, 3, 4]),
    phase: "playing",
    out: [],
    vital: [0, 1, 3],
    you: { seat: 2 },
  };
  expect(removalWords(state, 1)).toContain("Their whole team loses");
  expect(removalWords(state, 0)).toContain("Your whole team loses");
  expect(resignWords(state, 2)).toContain("Your team plays on");
  expect(resignWords({ ...state, teams: undefined }, 3)).toContain("over for everyone");
  expect(leaveWords({ you: { seat: 0 }, score: {} }, "p0")).toBe("");
  expect(leaveWords({ score: {}, locked: true }, "p0")).toContain("you cannot come back");
});

test("no two people in a room have the same name, whatever their ids", () => {
  const seats = [person("a", "Ada"), person("b", "Ada"), person("c", "Lin")];
  const guests = Array.from({ length: 200 }, (_, index) => person(`guest${index}`, "Guest"));
  const audience = [person("d", "Ada (1)"), person("e", "lin"), person("f", "Sam"), ...guests];
  const chat = audience.map((from) => ({ from }));
  const names = [...seats, ...audience].map(namesIn({ seats }, chat));
  expect(new Set(names).size).toBe(names.length);
  expect(names.slice(0, 6).join()).toMatch(/^Ada \(1\),Ada \(2\),Lin,Ada \(1\) #\d+,lin #\d+,Sam$/);
});
