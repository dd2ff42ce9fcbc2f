// A lesson with the quiz: a teacher's spreadsheet, a shared screen, and six phones on two nodes.
import { startRedis } from "./deployment.js";
import { expect, test } from "./fixtures.js";
import { button, expectAccessible, expectToFit, link, settings } from "./scenes.js";

const phone = { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true };
const names = ["Ada", "Lin", "Sam", "Kim", "Max", "Ida"];

/** As a spreadsheet puts it on the clipboard. */
const spreadsheet = [
  "No.\tQuestion\tRight answer\tWrong answer\tWrong answer\tWrong answer",
  "1\tWhat is the capital of France?\tParis\tLyon\tRome\tOslo",
  "2\tRed, yellow and blue: which is <b>not</b> one of them?\tGreen\tRed\tBlue\t",
  "3\tThe Moon is a planet.\tFalse\tTrue\t\t",
].join("\r\n");

const board = (page) => page.locator(".quiz");
const question = (page) => board(page).locator(".question");
const answer = (page, text) => board(page).getByRole("button", { name: new RegExp(`^[A-D] ${text}`) });

/** The right answer is shown for only five seconds, so each page notes all that its board has shown. */
const noteWhatIsShown = (page) =>
  page.addInitScript(() => {
    window.shown = new Set();
    const note = () => window.shown.add(document.querySelector(".quiz")?.textContent);
    new MutationObserver(note).observe(document, { subtree: true, childList: true, characterData: true });
  });

const expectToHaveShown = (page, pattern) =>
  expect
    .poll(() => page.evaluate(() => [...window.shown]), { timeout: 60_000 })
    .toContainEqual(expect.stringMatching(pattern));

test("a teacher pastes a quiz, and six phones play it through a kill -9", async ({ run, serve, browse }) => {
  test.slow();
  const { url: redis } = await startRedis(run);
  const nodes = [await serve("--redis", redis), await serve("--redis", redis)];
  const screen = await browse(nodes[0].url, "", { prepare: noteWhatIsShown });

  await test.step("the teacher sees the spreadsheet as it is understood", async () => {
    const card = await settings(screen, "Quiz");
    await card.getByRole("button", { name: /^Questions:/ }).click();
    const dialog = screen.getByRole("dialog");
    await dialog.getByRole("textbox").fill(`${spreadsheet}\r\n4\tWhat is 2 + 2?\t4\t4`);
    await expect(dialog).toContainText("Line 5: The answer “4” is there twice.");
    await dialog.getByRole("textbox").fill(spreadsheet);
    await expect(dialog.getByRole("row").filter({ hasText: "France" }).getByRole("cell")).toContainText([
      "What is the capital of France?",
      "Paris",
      "Lyon",
      "Rome",
      "Oslo",
    ]);
    await expect(dialog).toContainText(/heading/i);
    await button(dialog, "Done").click();
    await card.getByRole("spinbutton", { name: "Seconds for a question" }).fill("40");
    await button(card, "Host on this screen").click();
    await expect(screen).toHaveURL(/\/r\/\w{6}$/);
  });

  const phones = [];
  let sentToAda = "";
  for (const [index, name] of names.entries()) {
    const prepare = async (page) => {
      await noteWhatIsShown(page);
      if (name !== "Ada") return;
      page.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => (sentToAda += payload)));
    };
    const room = screen.url().replace(nodes[0].url, nodes[index % 2].url);
    phones.push(await browse(room, name, { ...phone, prepare }));
  }
  const [ada, lin, sam, kim, max, ida] = phones;
  await expect(screen.getByText("Ida", { exact: true })).toBeVisible();
  await screen.getByRole("button", { name: /^Start with/ }).click();

  await test.step("all answer the first question", async () => {
    await expect(question(screen)).toHaveText("What is the capital of France?");
    for (const page of [ada, lin, sam, kim]) await answer(page, "Paris").tap();
    await answer(max, "Lyon").tap();
    await expect(board(screen)).toContainText("5 of 6 answered");
    await expect(board(screen).getByRole("timer")).toHaveText(/^\d+$/);
    await expect(answer(max, "Lyon")).toContainText("Your answer");
    expect(sentToAda).toContain("France");
    expect(sentToAda).not.toMatch(/Moon|yellow|"right":\d/);
    await expectToFit(ida);
    await ida.keyboard.press(await answer(ida, "Lyon").locator(".letter").textContent());

    await expectToHaveShown(screen, /Paris\s+✓\s+4chosen by 4.*Leaders1\. Ada/);
    await expectToHaveShown(screen, /Lyon\s+2chosen by 2/);
    await expectToHaveShown(ada, /Right! 1 point · Place 1 of 6/);
    await expectToHaveShown(ida, /Wrong 0 points · Place 5 of 6/);
  });

  await test.step("a node is killed during the second, which Ida does not answer", async () => {
    await expect(question(screen)).toHaveText("Red, yellow and blue: which is <b>not</b> one of them?");
    await answer(ada, "Green").tap();
    await expect(board(screen)).toContainText("1 of 6 answered");
    await nodes[0].kill();
    await answer(lin, "Green").tap();
    await answer(kim, "Red").tap();
    await expect(board(kim)).toContainText("Waiting for the others");
    await nodes[0].restart();
    await answer(sam, "Blue").tap();
    await answer(max, "Blue").tap();
    await expect(board(screen)).toContainText("5 of 6 answered");
    await expectToHaveShown(screen, /Green\s+✓\s+2chosen by 2/);
    await expectToHaveShown(ida, /No answer 0 points/);
  });

  await test.step("the last question decides the podium", async () => {
    for (const page of [ada, sam]) await answer(page, "False").tap();
    for (const page of [lin, kim, max, ida]) await answer(page, "True").tap();
    await expect(screen.getByRole("list", { name: "Podium" }).getByRole("listitem")).toHaveText([
      "1. 3 points Ada",
      "2. 2 points Lin Sam",
    ]);
    await expect(board(kim)).toContainText("1 point · Place 4 of 6");
    await expectAccessible(kim);
    await link(ada, "Replay").click();
    await expect(question(ada)).toHaveText("What is the capital of France?");
    await expectAccessible(ada);
  });
});
