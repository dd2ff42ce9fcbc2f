// Codes and keys, as people type and paste them.
import { test } from "node:test";
import { expect } from "@playwright/test";
import { keyOf, tokenIn } from "../../static/account/key.js";
import { roomCode } from "../../static/app/code.js";

test("a code is found in whatever people say around it", () => {
  const pastes = [
    "Code:D4ANW7",
    "room code is d4anw7.",
    "join my game: D4A-NW7 thanks!",
    "join my game d4a nw7",
    "“D4ANW7” 🎲",
    "d 4 a n w 7",
    "D4\u200bANW7",
    "D4АNW7",
    "[28/12/2026, 10:42] Ada: create D4ANW7 at 345678",
    "https://mail.example/?url=https%3A%2F%2Fparlor.example%2Fr%2FD4ANW7&from=me",
  ];
  for (const pasted of pastes) expect(roomCode(pasted), pasted).toBe("D4ANW7");
  expect(roomCode("the code is dhanwx")).toBe("DHANWX");
  expect(roomCode("SB2-ZU7")).toBe("5822V7");
});

test("a key is found however it is written, and no slip of one character is another player's", () => {
  const token = "OIBQ7XK2M4ZSTUVW3EFGH56JLN";
  const key = keyOf(token);
  const written = [
    key.toLowerCase(),
    key.replaceAll("-", ""),
    key.replaceAll("-", " –\n"),
    key.replace("OIB", "018"),
    `My Parlor key is “${key}”. Keep it safe`,
    `\u200b${key.replace("Q", "Ｑ")}\u00a0`,
  ];
  for (const text of written) expect(tokenIn(text), text).toBe(token);

  const plain = key.replaceAll("-", "");
  const slips = [...plain].flatMap((_, at) => [
    plain.slice(0, at) + plain.slice(at + 1),
    ...[..."ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"].flatMap((other) => [
      plain.slice(0, at) + other + plain.slice(at),
      plain.slice(0, at) + other + plain.slice(at + 1),
    ]),
  ]);
  expect(slips.filter((slip) => slip !== plain && tokenIn(slip))).toEqual([]);
});
