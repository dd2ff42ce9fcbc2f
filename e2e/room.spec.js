import { scan } from "./camera.js";
import { expect, test } from "./fixtures.js";
import {
  banner,
  button,
  giveName,
  invite,
  link,
  onHomeNetwork,
  openRoom,
  phone,
  plate,
  resign,
  rewriteMessages,
  roll,
  setHidden,
  startMatch,
} from "./scenes.js";

test("an invite can be read, scanned, shared and copied, on plain http too", async ({ server, browse }) => {
  const addShareSheet = () => {
    navigator.share = async ({ url }) => {
      window.shared = url;
    };
  };
  const ada = await browse(onHomeNetwork(server.url), "Ada", {
    prepare: (page) => page.addInitScript(addShareSheet),
  });
  const room = await invite(ada, "Dice");
  await expect(link(ada, room)).toBeVisible();
  expect(await scan(ada)).toBe(room);
  await button(ada, "Share").click();
  expect(await ada.evaluate(() => window.shared)).toBe(room);
  await button(ada, "Copy link").click();
  await expect(ada.getByText("Copied.")).toBeVisible();
  await ada.getByLabel("Chat message").press("ControlOrMeta+v");
  await expect(ada.getByLabel("Chat message")).toHaveValue(room);

  const preview = await (await fetch(`${server.url}r/${room.slice(-6)}`)).text();
  expect(preview).toMatch(/<meta property="og:title" content="[^"]*Dice/);
});

test("on localhost, the invite has the address that others can reach", async ({ visit }) => {
  // A server that listens only on loopback has no such address to give.
  const addAddress = (message) =>
    message.type === "welcome" ? { ...message, lan_url: "http://parlor.test:81" } : message;
  const ada = await visit("Ada", { prepare: (page) => rewriteMessages(page, addAddress) });
  const code = (await invite(ada, "Dice")).slice(-6);
  await expect(link(ada, `http://parlor.test:81/r/${code}`)).toBeVisible();
});

test("a table is never stuck: seats can be filled, freed and taken by a spectator", async ({
  server,
  browse,
}) => {
  const { ada, lin, room } = await startMatch(browse, server.url, "Dice");
  const sam = await browse(room);
  await button(sam, "Just watch").click();
  await lin.goBack();
  await expect(plate(ada, 2)).toContainText("offline");
  await expect(ada.getByText("Lin stepped out")).toBeVisible();
  await lin.goForward();
  await resign(lin);
  await button(lin, "Leave").click();
  await expect(ada.getByText("Lin left the room")).toBeVisible();

  await button(ada, "Fill with the computer").click();
  await expect(plate(sam, 2)).toContainText("Computer");
  await button(ada, "Free this seat").click();
  await button(sam, "Take a seat").click();
  await giveName(sam, "Sam");
  await button(ada, "Rematch").click();
  await roll(ada, 1).click();
  await expect(roll(sam, 2)).toBeEnabled();
});

test("hosting on this screen takes no seat, and shows the code between matches", async ({
  visit,
  browse,
}) => {
  const screen = await visit();
  const room = await openRoom(screen, "Rock Paper Scissors", "Host on this screen");
  const code = screen.getByText(room.slice(-6), { exact: true });
  await screen.reload();
  await expect(screen.getByText("Free seat")).toHaveCount(2);
  const ada = await browse(await scan(screen), "Ada");
  const lin = await browse(room, "Lin");
  await button(ada, "Rock").click();
  await expect(screen.getByText("has picked")).toBeVisible();
  await expect(code).toBeHidden();
  const size = (page) =>
    banner(page).evaluate((element) => Number.parseFloat(getComputedStyle(element).fontSize));
  expect(await size(screen)).toBeGreaterThan(await size(ada));
  await button(lin, "Paper").click();
  await expect(screen.getByText("Lin wins")).toBeVisible();
  await expect(code).toBeVisible();
});

test("your turn is told by a sound, the title and the icon, and the clock warns before it runs out", async ({
  visit,
}) => {
  const countNotes = () => {
    window.notes = 0;
    OscillatorNode.prototype.start = () => window.notes++;
    OscillatorNode.prototype.stop = () => {};
  };
  const ada = await visit("Ada");
  const room = await invite(ada, "Dice", { Clock: "1 minute" });
  const prepare = (page) => Promise.all([page.addInitScript(countNotes), page.clock.install()]);
  // By way of the lobby: a guest at the door is a spectator, whose going sends one more state later.
  const lin = await visit("Lin", { prepare });
  await lin.getByLabel("Room code").fill(room);
  await button(lin, "Go").click();
  const notes = () => lin.evaluate(() => window.notes);
  const icon = lin.locator("link[rel=icon]");

  await expect(roll(lin, 1)).toBeVisible();
  await setHidden(lin, true);
  await expect(lin).toHaveTitle("Dice · Parlor");
  expect(await notes()).toBe(0);
  await roll(ada, 1).click();
  await expect(lin).toHaveTitle(/^Your turn/);
  await expect(icon).toHaveAttribute("href", /icon-turn/);
  const heard = await notes();
  expect(heard).toBeGreaterThan(0);

  await button(lin, "Sound").click();
  await roll(lin, 2).click();
  await expect(icon).toHaveAttribute("href", /icon\.svg/);
  await roll(ada, 1).click();
  await expect(lin).toHaveTitle(/^Your turn/);
  await expect(lin.getByRole("alert")).toBeHidden();
  await lin.clock.fastForward(50_000);
  await expect(lin.getByRole("alert")).toHaveText("Hurry!");
  await expect(lin.getByRole("timer")).toHaveText(/^0:(10|0\d)$/);
  expect(await notes()).toBe(heard);
});

test("every dead end says what happened and offers a next step", async ({ server, visit }) => {
  const ada = await visit("Ada");
  const deadEnds = {
    "r/AAAAAA": "No such room",
    "m/none": "No such match",
    "l/none": "No such game",
    "a/b/c": "No such page",
  };
  for (const [path, words] of Object.entries(deadEnds)) {
    await ada.goto(server.url + path);
    await expect(ada.getByRole("alert")).toContainText(words);
    await link(ada, "Back to the lobby").click();
    await expect(ada).toHaveURL(server.url);
  }

  const room = await invite(ada, "Dice");
  const tab = await ada.context().newPage();
  await tab.goto(room);
  await button(tab, "Leave").click();
  await expect(ada.getByRole("alert")).toContainText("You left this room");
  await button(ada, "Go back in").click();
  await expect(plate(ada, 1)).toContainText("Ada");

  await server.kill("SIGTERM");
  await expect(ada.getByText("The server is restarting")).toBeVisible();
  await server.restart();
  await expect(ada.getByText("The server is restarting")).toBeHidden();
});

test("after a reload the invitation is still the main thing in your own waiting room", async ({ visit }) => {
  const ada = await visit("Ada", { viewport: { width: 360, height: 640 } });
  await invite(ada, "Blackjack", { Variant: "Casino", Seats: "5" });
  await ada.reload();
  await expect(ada.locator(".stage .primary")).toHaveText(["Copy link"]);
  await expect(button(ada, "Copy link")).toBeInViewport();
});

test("the details of the fairness check fold away behind one line", async ({ visit }) => {
  const ada = await visit("Ada");
  await openRoom(ada, "Rock Paper Scissors", "Play the computer");
  await button(ada, "Rock").click();
  const line = ada.locator("summary", { hasText: "✓ Fairness checked" });
  await expect(line).toBeVisible();
  await expect(ada.getByText("SHA-256")).toBeHidden();
  await line.click();
  await expect(ada.getByText("SHA-256")).toBeVisible();
});

test.describe("with an admin", () => {
  const token = "the-token-of-the-admin";
  test.use({ serverEnv: { PARLOR_ADMIN_TOKEN: token } });

  test("a room that is closed says so", async ({ server, browse, request }) => {
    const ada = await browse(server.url, "Ada", phone);
    const room = await invite(ada, "Dice");
    const code = new URL(room).pathname.split("/").pop();
    await request.delete(new URL(`admin/rooms/${code}`, server.url).href, {
      headers: { Authorization: `Bearer ${token}` },
    });
    await expect(ada.getByRole("heading", { name: "This room was closed" })).toBeVisible();
    await expect(button(ada, "Go back in")).toHaveCount(0);
  });
});
