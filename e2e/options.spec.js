// The form for typed options, in the lobby and in a tournament.
import { expect } from "./fixtures.js";
import { button, expectAccessible, openRoom, settings } from "./scenes.js";
import { anyDraws as test } from "./tables.js";

const smallPhone = { viewport: { width: 360, height: 640 } };
const words = Array.from({ length: 25 }, (_, index) => `Bär${String.fromCharCode(97 + index)}`);
const questions = "Capital of Peru?\tLima\tQuito\nSix times seven?\t42\t36\t48";

const editor = (page) => page.getByRole("dialog");
const opener = (page, label) => page.getByRole("button", { name: new RegExp(`^${label}: `) });
const chooseFile = (page, name, buffer) =>
  page.getByLabel("Choose a file").setInputFiles({ name, mimeType: "text/csv", buffer });

test("a host's own words are checked, remembered, and dealt", async ({ server, visit, seat }) => {
  const ada = await visit("Ada", smallPhone);
  await settings(ada, "Clues");
  await opener(ada, "Words").click();
  const area = editor(ada).getByRole("textbox", { name: "Words" });
  await area.fill([...words, "!!!"].join("\n"));
  await expect(editor(ada).getByRole("status")).toContainText(/line 26.*needs a letter or a digit/i);
  await ada.keyboard.press("Escape");
  await expect(opener(ada, "Words")).toContainText("to be corrected");
  await expect(opener(ada, "Words")).toBeFocused();
  await button(ada, "Invite a friend").click();
  await expect(ada.getByText(/^Line 26: /)).toBeVisible();

  await opener(ada, "Words").click();
  const list = ["Words", ...words, words[0]].join("\r\n");
  await chooseFile(ada, "old.csv", Buffer.from(list, "latin1"));
  await expect(editor(ada).getByRole("alert")).toContainText("old.csv is not text in UTF-8 or UTF-16");
  await expect(area, "nothing is lost").toHaveValue(/!!!$/);
  await chooseFile(ada, "unicode.txt", Buffer.from(`\ufeff${list}`, "utf16le"));
  await expect(editor(ada).getByRole("status")).toHaveText("✓ Understood: 25");
  await expect(editor(ada)).toContainText("Set aside as a heading: Words");
  await expect(editor(ada)).toContainText("there already: Bära (line 27)");
  await expect(editor(ada).getByRole("row").nth(1)).toHaveText("2Bära");
  await expectAccessible(ada);
  await button(ada, "Use the game’s own").click();
  await button(ada, "Undo").click();

  await ada.goto(server.url);
  const card = await settings(ada, "Clues");
  await expect(opener(ada, "Words")).toContainText("your own (25)");
  await expect(card).toContainText("A quick match does not use what you have typed.");
  const room = await openRoom(ada, "Clues", "Invite a friend", { Seats: "4" });
  await seat(room.slice(-6), "Lin", "Sam", "Kim");
  const dealt = ada.getByRole("group", { name: "Words" }).locator("bdi");
  await expect(dealt).toHaveCount(25);
  expect((await dealt.allTextContents()).sort()).toEqual(words);
});

test("a secret shows only when asked for, and a changed tournament keeps it", async ({ server, visit }) => {
  const ada = await visit("Ada");
  await ada.goto(`${server.url}t`);
  await ada.getByLabel("Game").selectOption({ label: "Quiz" });
  const seconds = ada.getByRole("spinbutton", { name: "Seconds for a question" });
  await seconds.fill("500");
  await opener(ada, "Questions").click();
  await expect(seconds).toHaveValue("120");
  await editor(ada).getByRole("textbox").fill(questions);
  await expect(editor(ada).getByRole("cell", { name: "Lima" })).toBeVisible();
  await button(ada, "Done").click();
  await opener(ada, "Questions").click();
  await expect(editor(ada)).toContainText("This is secret");
  expect(await ada.content()).not.toContain("Lima");
  await button(ada, "Show").click();
  await expect(editor(ada).getByRole("textbox")).toHaveValue(questions);
  await button(ada, "Done").click();
  await button(ada, "Open the tournament").click();
  await expect(ada).toHaveURL(/\/t\/\w{6}$/);
  const tournament = ada.url().slice(-6);

  // As on another device, which never had the questions.
  await ada.evaluate(() => localStorage.removeItem("parlor/choices/quiz/questions"));
  await ada.goto(`${ada.url()}/edit`);
  await expect(opener(ada, "Questions")).toContainText("as before");
  await expect(seconds).toHaveValue("120");
  await seconds.fill("90");
  await button(ada, "Save").click();
  const [lin, sam] = [await visit("Lin"), await visit("Sam")];
  for (const page of [lin, sam]) {
    await page.goto(`${server.url}t/${tournament}`);
    await button(page, "Enter").click();
  }
  await ada.getByRole("button", { name: /^Start/ }).click();
  await expect(lin.getByRole("heading", { name: "Capital of Peru?" })).toBeVisible();
  await button(lin, "How to play").click();
  await expect(lin.getByRole("dialog")).toContainText("has 90 seconds");
});
