import { test } from "./fixed-draws.js"; // so that every hand has a move to make
import { expect } from "./fixtures.js";
import {
  banner,
  button,
  expectAccessible,
  invite,
  openRoom,
  phone,
  plate,
  resign,
  rewriteMessages,
  roll,
  startMatch,
} from "./scenes.js";

const absentMs = 5000;
test.use({ serverEnv: { TEST_WAIT_absent: `${absentMs}ms` } });

/** The page knows that the wait is a minute, so it is told that the rest has passed. */
const hasty = {
  prepare: (page) =>
    rewriteMessages(page, (message) =>
      JSON.parse(JSON.stringify(message), (key, value) =>
        key.endsWith("offline_ms") ? value + 60_000 - absentMs : value,
      ),
    ),
};

const casino = (seats) => ({ Variant: "Casino", Seats: String(seats) });
const names = (page) => page.locator(".plate-name");
const openControls = (page) => page.getByText("Host controls").click();

/** Each comes in once the one before has a seat. */
async function seat(browse, room, people, options) {
  const pages = [];
  for (const name of people) {
    const page = await browse(room, name, options);
    await expect(page.locator(".plate", { hasText: "(you)" })).toBeVisible();
    pages.push(page);
  }
  return pages;
}

test("a hosted table of five goes on when someone walks away", async ({ visit, browse }) => {
  const screen = await visit(undefined, { viewport: { width: 1280, height: 720 } });
  const room = await openRoom(screen, "Blackjack", "Host on this screen", casino(5));
  const [ada, lin, sam, kim, max] = await seat(browse, room, ["Ada", "Lin", "Sam", "Kim", "Max"], phone);
  await expect(button(ada, "Stay")).toBeEnabled();
  for (const page of [screen, ada]) await expect(page.getByText("0 watching")).toBeVisible();

  await ada.goto("about:blank");
  await expect(lin.getByRole("button", { name: /^Remove Ada in 0:0\d$/ })).toBeDisabled();
  await expect(lin.getByText("The match will keep for a day")).toBeVisible();
  await button(lin, "Remove Ada").click();
  await expect(lin.getByRole("alertdialog")).toContainText("They lose their seat and this match.");
  await button(lin, "Yes, remove").click();
  for (const page of [lin, sam, kim, max]) await button(page, "Stay").click();
  await expect(banner(screen)).toHaveText("Game Over!!");

  await ada.goto(room);
  await expect(ada.getByText("You were removed")).toBeVisible();
  await ada.goto("about:blank");

  await expect(plate(screen, 1)).toContainText("offline");
  await button(screen, "Start with those who are here").click();
  await expect(screen.getByRole("alertdialog")).toContainText("Start without Ada?");
  await button(screen, "Yes, start").click();
  await expect(names(screen)).toHaveText(["Lin", "Sam", "Kim", "Max"]);
  await expect(button(lin, "Stay")).toBeEnabled();
});

test("a host on a phone adds, fills and frees seats, and moves and shuffles players", async ({
  visit,
  browse,
}) => {
  const ada = await visit("Ada", phone);
  const [lin] = await seat(browse, await invite(ada, "Blackjack", casino(3)), ["Lin"]);
  await expect(lin.getByText("Host controls")).toBeHidden();
  await expect(button(lin, "Fill with the computer")).toBeHidden();
  await openControls(ada);

  await button(ada, "Add a seat").click();
  await button(lin, "Sit here, as player 4").click();
  await expect(names(ada)).toHaveText(["Ada", "Free seat", "Free seat", "Lin"]);
  await button(ada, "Shuffle").click();
  await expect(names(lin)).toHaveText(["Lin", "Free seat", "Free seat", "Ada"]);
  await button(ada, "Computer: seat 2").click();
  await expect(plate(lin, 2)).toContainText("Computer");
  await expectAccessible(ada);
  await button(ada, "Free: seat 2").click();
  await expect(plate(ada, 2)).toContainText("Free seat");
  await ada.getByLabel("Seat for Lin").selectOption("Seat 2");
  await expect(plate(ada, 2)).toContainText("Lin");
  await button(ada, "Take a seat away").click();
  await expect(names(lin)).toHaveText(["Free seat", "Lin", "Ada"]);

  // A full table would start at once, so the host can finish arranging it first.
  await button(ada, "Computer: seat 1").click();
  await ada.getByLabel("Seat for Ada").selectOption("Seat 1");
  await expect(banner(lin)).toHaveText("Waiting for players");
  await button(ada, "Start with these seats").click();
  await expect(names(lin)).toHaveText(["Ada", "Lin", /Computer/]);
  await expect(button(ada, "Stay")).toBeEnabled();
});

test("a spectator takes the seat of their choice, and keeps it through a reload", async ({
  visit,
  browse,
}) => {
  const ada = await visit("Ada");
  const room = await invite(ada, "Blackjack", casino(4));
  const sam = await visit("Sam");
  await sam.evaluate((room) => history.pushState({ as: "spectator" }, "", room), room);
  await sam.reload();
  await button(sam, "Sit here, as player 3").click();
  await expect(plate(sam, 3)).toContainText("(you)");
  await sam.reload();
  await expect(plate(sam, 3)).toContainText("(you)");
  await button(ada, "Start with those who are here").click();
  await expect(names(await browse(room))).toHaveText(["Ada", "Sam"]);
});

test("a start that crosses with someone's arrival takes them in, and another change says why it failed", async ({
  visit,
  browse,
}) => {
  let arrival;
  const prepare = (page) =>
    page.routeWebSocket(/\/ws$/, (socket) => {
      const server = socket.connectToServer();
      socket.onMessage(async (text) => {
        if (JSON.parse(text).type === "arrange") await arrival?.();
        server.send(text);
      });
    });
  const ada = await visit("Ada", { prepare });
  const room = await invite(ada, "Blackjack", casino(5));
  const comesFirst = (name) => {
    arrival = () => {
      arrival = undefined;
      return seat(browse, room, [name]);
    };
  };

  comesFirst("Lin");
  await openControls(ada);
  await button(ada, "Computer: seat 5").click();
  await expect(ada.getByText("Someone has just come or gone. Try again.")).toBeVisible();
  await expect(plate(ada, 2)).toContainText("Lin");

  comesFirst("Sam");
  await button(ada, "Start with those who are here").click();
  await expect(names(ada)).toHaveText(["Ada", "Lin", "Sam"]);
  await expect(button(ada, "Stay")).toBeEnabled();
});

test("the host removes a player, bars a spectator and locks the room", async ({ server, browse }) => {
  const { ada, lin, room } = await startMatch(browse, server.url, "Dice");
  await resign(lin);
  const sam = await browse(room, "Sam");
  await expect(sam.getByText("The room is full")).toBeVisible();
  await button(sam, "Hello!").click();
  await openControls(ada);
  await button(ada, "Remove Sam").click();
  await expectAccessible(ada);
  await button(ada, "Remove and bar").click();
  await expect(sam.getByRole("alert")).toContainText("You were removed");
  await expect(button(ada, "Remove Sam")).toBeHidden();
  await button(sam, "Go back in").click();
  await expect(sam.getByRole("alert")).toContainText("barred");

  await ada.getByLabel("Lock the room").check();
  await button(ada, "Remove Lin").click();
  await button(ada, "Yes, remove").click();
  await expect(lin.getByRole("alert")).toContainText("You were removed");
  await button(lin, "Go back in").click();
  await expect(lin.getByRole("alert")).toContainText("locked");
  await ada.getByLabel("Lock the room").uncheck();
  await expect(ada.getByText("· locked")).toBeHidden();
  await button(lin, "Go back in").click();
  await expect(plate(ada, 2)).toContainText("Lin");
});

test("the players get the seat controls while the host is gone", async ({ visit, browse }) => {
  const ada = await visit("Ada");
  const room = await invite(ada, "Blackjack", casino(4));
  const [lin] = await seat(browse, room, ["Lin"], hasty);
  await ada.goto("about:blank");
  await expect(lin.getByText(/You can change the seats in 0:0\d/)).toBeVisible();
  await openControls(lin);
  await expect(lin.getByLabel("Lock the room")).toBeHidden();
  await button(lin, "Add a seat").click();
  await expect(names(lin)).toHaveCount(5);

  await ada.goto(room);
  await expect(lin.getByText("Host controls")).toBeHidden();
  await ada.goto("about:blank");
  await button(lin, "Free this seat").click();
  await button(lin, "Yes, free it").click();
  await expect(plate(lin, 1)).toContainText("Free seat");
  await expect(plate(lin, 2)).toContainText("host");
});

test("a host who leaves the shared screen is asked first, and a player takes over", async ({
  visit,
  browse,
}) => {
  const screen = await visit();
  const room = await openRoom(screen, "Dice", "Host on this screen");
  const [ada] = await seat(browse, room, ["Ada"]);
  await expect(plate(screen, 1)).toContainText("Ada");
  await button(screen, "Leave").click();
  await button(screen, "Yes, leave").click();
  await button(ada, "Fill with the computer").click();
  await expect(roll(ada, 1)).toBeEnabled();
});
