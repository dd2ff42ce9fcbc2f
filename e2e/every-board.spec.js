// What holds for the board of every game: its rules, its size, and the reach of its styles.
import { expect } from "./fixtures.js";
import { button, expectAccessible, link, resign } from "./scenes.js";
import { casino, stopDealing, test } from "./tables.js";

const sizes = [
  { width: 360, height: 640 },
  { width: 740, height: 360 },
  { width: 1280, height: 720 },
  { width: 1366, height: 768 },
];
const guests = ["Maximiliana Wolfgang", "Lin", "Sam", "Kim"];

/** Each game's room, and words of its rules there. */
const rooms = {
  dice: [{ game: "dice", seats: 2 }, "Each player rolls five times"],
  rps: [{ game: "rps", seats: 2 }, "Rock beats Scissors.Paper"],
  spock: [
    { game: "rps", seats: 2, options: { variant: "spock", best_of: 5 } },
    /Lizard beats Paper and Spock.*three rounds/,
  ],
  treasure: [{ game: "treasure", seats: 2 }, "Hit the bomb"],
  blackjack: [{ game: "blackjack", seats: 1 }, "until it is ahead of you"],
  casino: [casino(5), "until it has 17 or more"],
  chess: [{ game: "chess", seats: 2 }, "en passant"],
  hearts: [{ game: "hearts", seats: 4, options: { to: 50 } }, /Points are bad.*reaches 50 points/],
  clues: [{ game: "clues", seats: 4 }, "If it is the trap"],
  reversi: [{ game: "reversi", seats: 2 }, "Black moves first"],
  quiz: [{ game: "quiz", seats: 2, options: { seconds: 120 } }, "has 120 seconds"],
  poker: [{ game: "poker", seats: 2, options: { chips: 500 } }, "You start with 500 chips"],
};

const board = (page) => page.locator("[data-board] > *");
const rules = (page) => page.getByRole("dialog", { name: /^How to play/ });

async function expectToFillItsFrame(page, size) {
  await page.setViewportSize(size);
  const at = `at ${size.width}×${size.height}`;
  const frame = page.locator(".board-frame");
  const hidden = (one) => [one.scrollWidth - one.clientWidth, one.scrollHeight - one.clientHeight];
  expect.soft(Math.max(...(await frame.evaluate(hidden))), `what is out of sight ${at}`).toBeLessThan(2);
  await expect(frame).toBeInViewport({ ratio: 0.99 });
  const [inner, outer] = [await board(page).boundingBox(), await frame.boundingBox()];
  expect.soft(inner.height / outer.height, `its share of the height ${at}`).toBeGreaterThan(0.9);
}

for (const [title, [settings, words]] of Object.entries(rooms)) {
  test(`${title} tells its rules, and its board fills the frame`, async ({ table, seat, browse }) => {
    const { page, room, url } = await table({ ...settings, clock: 600 }, "Ada", { viewport: sizes[0] });
    const others = await seat(room, ...guests.slice(0, settings.seats - 1));
    await expect(board(page)).toBeVisible();
    await button(page, "How to play").click();
    await expect(rules(page)).toContainText(words);
    if (title === "chess") await expectAccessible(page);
    await button(rules(page), "Close").click();
    await expect(button(page, "How to play")).toBeFocused();
    if (title === "chess") return; // its squares come first, and its moves may take scrolling

    const watcher = await browse(url);
    await button(watcher, "Just watch").click();
    for (const viewer of [page, watcher]) {
      // Only a card table names its players, and there the viewer is "You".
      const named = ["hearts", "poker"].includes(title) && viewer === watcher;
      await expect(board(viewer).getByText("Ada", { exact: true })).toHaveCount(named ? 1 : 0);
      for (const size of sizes) await expectToFillItsFrame(viewer, size);
    }

    // The result takes some of a phone's height, and a board may have the button for another match.
    await stopDealing(others);
    if (others.length === 0) await button(page, "Stay").click();
    else await resign(page);
    if (title === "casino") for (const other of others) await other.move("stay");
    if (title === "hearts") for (const other of others) await other.send({ type: "resign" });
    await expect(link(page, "Replay")).toBeVisible();
    for (const size of sizes.slice(0, 2)) await expectToFillItsFrame(page, size);
  });
}

test("a game that has no rules, or whose rules throw, shows its summary", async ({ table }) => {
  for (const more of ["", "export const howToPlay = () => { throw new Error('oops') }"]) {
    const prepare = async (page) => {
      await page.addInitScript(() => Object.assign(window, { reportError() {} }));
      const body = `export default () => "A board"; ${more}`;
      await page.route("**/games/dice/board.js", (route) =>
        route.fulfill({ contentType: "text/javascript", body }),
      );
    };
    const { page } = await table({ game: "dice" }, "Ada", { prepare });
    await button(page, "How to play").click();
    await expect(rules(page)).toContainText("Every pip counts");
  }
});

test("no rule of the page's or a tournament's matches in a board, nor a board's outside it", async ({
  table,
}) => {
  const { page } = await table({ game: "rps", bots: 1 }, "Ada");
  const sheets = () =>
    page.evaluate(() => [...document.styleSheets].map(({ href }) => href.split("/").slice(-2).join("/")));
  await expect(board(page)).toBeVisible();

  const changed = await board(page).evaluate((root) => {
    const looks = (parent, className) => {
      const element = parent.appendChild(Object.assign(document.createElement("div"), { className }));
      const style = getComputedStyle(element);
      const values = [...style].map((name) => style.getPropertyValue(name)).join();
      element.remove();
      return values;
    };
    const reached = (parent, classes) => classes.filter((name) => looks(parent, name) !== looks(parent, ""));
    return {
      inside: reached(root, ["panel", "plate", "clock", "room", "marquee", "now", "seat-name", "duel"]),
      outside: reached(document.querySelector("main"), ["rps", "panel"]),
    };
  });
  expect(changed).toEqual({ inside: ["seat-name", "duel"], outside: ["panel"] });

  await link(page, "Parlor").click();
  await link(page, "Tournament").click();
  await expect.poll(sheets).toEqual(["css/main.css", "tournament/page.css"]);
  await page.evaluate(() => history.go(-2));
  await expect.poll(sheets).toEqual(["css/main.css", "rps/board.css"]);
});

test("a name that is too long for its place is never broken in mid-word", async ({ visit }) => {
  for (const name of ["Maximilianus", "Wolfeschlegelsteinhausen"]) {
    const page = await visit(name, { viewport: sizes[0] });
    const lights = page.locator(".in-lights");
    await expect(lights).toHaveText(name);
    const cut = await lights.evaluate((one) => one.scrollWidth > one.clientWidth);
    expect(cut, "the name in lights is cut short").toBe(false);
    const lines = await lights.evaluate((one) => {
      one.parentElement.style.cssText = "display: block; width: 3em; overflow-wrap: anywhere";
      const text = new Range();
      text.selectNodeContents(one);
      return new Set([...text.getClientRects()].map(({ top }) => top)).size;
    });
    expect(lines).toBe(1);
  }
});
