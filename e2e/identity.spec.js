// Who the page takes a visitor for, and in what role.
import { expect, test } from "./fixtures.js";
import {
  button,
  choose,
  expectAccessible,
  giveName,
  invite,
  link,
  openRoom,
  panel,
  resign,
  roll,
  startMatch,
} from "./scenes.js";

const names = (page) => page.locator(".plate-name");
const inLights = (page) => page.locator(".in-lights");

/** Another device of the page's player. */
const twin = async (browse, page, url, options) =>
  browse(url, undefined, { storageState: await page.context().storageState(), ...options });

test("naming, renaming and going from room to room take one socket, and other tabs none", async ({
  server,
  visit,
}) => {
  const sockets = [];
  const prepare = (page) => page.on("websocket", (socket) => sockets.push(socket));
  const ada = await visit(undefined, { prepare });
  await expect(ada.getByText("1 online")).toBeVisible();
  const tab = await ada.context().newPage();
  prepare(tab);
  await tab.goto(server.url);
  await expect(tab.getByText("1 online")).toBeVisible();
  await giveName(ada, "Ada");
  await invite(tab, "Dice");
  await button(ada, "Change name").click();
  await ada.getByLabel("Your name").fill("\u200b");
  await ada.getByLabel("Your name").press("Enter");
  await expect(ada.getByLabel("Your name")).toHaveAccessibleDescription(/name/);
  await giveName(ada, "Grace");
  await expect(names(tab).first()).toHaveText("Grace");
  await openRoom(ada, "Dice", "Play the computer");
  await link(ada, "History").click();
  await expect(inLights(ada)).toHaveText("Grace");
  expect(sockets).toHaveLength(2);
});

test("a device that was away undoes no rename, and a cancelled one is never sent", async ({
  server,
  relay,
  browse,
}) => {
  const mobile = await browse(relay.url, "Ada");
  const stored = await mobile.evaluate(() => localStorage["parlor/player"]);
  const prepare = (page) =>
    page.addInitScript((stored) => localStorage.setItem("parlor/player", stored), stored);
  const laptop = await browse(server.url, undefined, { prepare });
  relay.cut();
  await expect(mobile.getByText("Reconnecting")).toBeVisible();
  await button(mobile, "Change name").click();
  await mobile.getByLabel("Your name").fill("Regret");
  await mobile.getByLabel("Your name").press("Enter");
  await button(mobile, "Cancel").click();
  await button(laptop, "Change name").click();
  await giveName(laptop, "Grace");
  relay.mend();
  await expect(inLights(mobile)).toHaveText("Grace");
  await invite(mobile, "Dice");
  await expect(names(mobile).first()).toHaveText("Grace");
  await expect(inLights(laptop)).toHaveText("Grace");
});

test("a visitor who came by a code is counted and not named, until they play in public", async ({
  server,
  browse,
}) => {
  const { ada, lin } = await startMatch(browse, server.url, "Dice");
  await link(ada, "Parlor").click();
  await lin.goto(server.url);
  await expect(lin.getByText("You came by a code")).toBeVisible();
  await expect(panel(lin, "2 online").getByRole("link")).toHaveText(["Ada"]);
  await expect(panel(ada, "2 online")).toContainText("and 1 more");
  await expectAccessible(lin);
  await choose(lin, "Dice", "Quick match");
  await expect(panel(ada, "2 online").getByRole("link")).toHaveText(["Lin"]);
});

test("a match is fair on both devices, whichever was ready first", async ({ server, browse }) => {
  const { ada, lin, room } = await startMatch(browse, server.url, "Dice");
  await resign(lin);
  // The second device is not told that the first is ready, as if both were pressed at once.
  let held;
  const prepare = (page) =>
    page.routeWebSocket(/\/ws$/, (socket) =>
      socket
        .connectToServer()
        .onMessage((text) => (held ? held.push(() => socket.send(text)) : socket.send(text))),
    );
  const mobile = await twin(browse, ada, room, { prepare });
  await expect(button(mobile, "Rematch")).toBeVisible();
  held = [];
  await button(ada, "Rematch").click();
  await expect(lin.getByText("Ada would like another match")).toBeVisible();
  await button(mobile, "Rematch").click();
  for (const release of held.splice(0)) release();
  held = undefined;
  await button(lin, "Rematch").click();
  await resign(lin);
  await expect(panel(ada, "Fairness checked").locator("li")).toHaveCount(3);
  await expect(panel(mobile, "Fairness checked")).toContainText("ready on another device first");
});

test("a shared screen stays one however its link is opened, and shows no seat's view", async ({
  visit,
  browse,
}) => {
  const screen = await visit("Ada");
  const room = await openRoom(screen, "Dice", "Host on this screen");
  const stored = await screen.evaluate(() => JSON.parse(localStorage["parlor/player"]));
  const seen = [];
  const tab = await screen.context().newPage();
  tab.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => seen.push(JSON.parse(payload))),
  );
  const stays = async () => {
    await expect(tab.locator(".hosting .stage-title")).toContainText("Dice");
    expect(seen.filter(({ type, you }) => type === "state" && you)).toEqual([]);
  };
  await tab.goto(room);
  await stays();

  // The host plays on their phone.
  const prepare = (page) =>
    page.addInitScript(
      ({ token }) => localStorage.setItem("parlor/player", JSON.stringify({ token })),
      stored,
    );
  const mobile = await browse(room, undefined, { prepare });
  await browse(room, "Lin");
  await expect(roll(mobile, 1)).toBeEnabled();
  await tab.reload();
  await stays();
  await link(tab, "Parlor").click();
  await button(tab, "Resume").click();
  await stays();
  await tab.goto(`${room.toLowerCase()}/`);
  await stays();
  await tab.goBack();
  await stays();

  await button(tab, "Play on this screen").click();
  await button(tab, "Yes, play here").click();
  await tab.reload();
  await expect(roll(tab, 1)).toBeEnabled();
});

test("a spectator of a locked room is back after a blip and a restart", async ({ server, relay, browse }) => {
  const { ada, lin, room } = await startMatch(browse, server.url, "Dice");
  const sam = await browse(room.replace(server.url, relay.url));
  await expect(ada.getByText("1 watching")).toBeVisible();
  await ada.getByText("Host controls").click();
  await ada.getByLabel(/lock/i).check();
  await giveName(sam, "Sam");
  await expect(sam.getByText("in the audience as Sam")).toBeVisible();
  relay.cut();
  await roll(ada, 1).click();
  relay.mend();
  await expect(sam.getByText("Rolls: 1 of 5")).toHaveCount(1);
  await server.kill();
  await server.restart();
  await roll(lin, 2).click();
  await sam.reload();
  await expect(sam.getByText("Rolls: 1 of 5")).toHaveCount(2);
});

test("chat in a game of days is there when the other player comes", async ({ server, visit, browse }) => {
  const ada = await visit("Ada");
  const room = await invite(ada, "Chess", { Clock: "3 days" });
  await button(ada, "Good luck!").click();
  await expect(ada.getByRole("log")).toContainText("Good luck!");
  await ada.goto("about:blank");
  await server.kill();
  await server.restart();
  const lin = await browse(room, "Lin");
  await expect(lin.locator(".chat-line")).toHaveText([/Ada.*Good luck!/]);
});
