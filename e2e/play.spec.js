import { expect, test } from "./fixtures.js";
import {
  banner,
  button,
  giveName,
  invite,
  link,
  openRoom,
  plate,
  rewriteMessages,
  roll,
  rollRounds,
  setHidden,
  startMatch,
} from "./scenes.js";

async function killAndRestart(server, pages) {
  await server.kill();
  for (const page of pages) await expect(page.getByText("Reconnecting")).toBeVisible();
  await server.restart();
  for (const page of pages) await expect(page.getByText("Reconnecting")).toBeHidden();
}

test("two browsers play dice before a spectator, through a reload and a kill -9", async ({
  server,
  browse,
}) => {
  const { ada, lin, room } = await startMatch(browse, server.url, "Dice");
  const sam = await browse(room, "Sam");
  const everyone = [ada, lin, sam];
  await expect(sam.getByText("The room is full.")).toBeVisible();
  for (const page of everyone) {
    await expect(page.getByText("Player 1, It is your turn!!")).toBeVisible();
    await expect(page.getByText("1 watching")).toBeVisible();
    await expect(roll(page, 1)).toBeEnabled({ enabled: page === ada });
    await expect(roll(page, 2)).toBeDisabled();
  }
  await expect(ada.getByRole("timer")).toBeHidden();

  await roll(ada, 1).click();
  for (const page of everyone) await expect(banner(page)).toHaveText("Player 2, It is your turn!!");
  await lin.reload();
  await roll(lin, 2).click();
  await rollRounds(ada, lin, 1);
  await expect(roll(ada, 1)).toBeEnabled();
  await killAndRestart(server, everyone);
  await rollRounds(ada, lin, 3);

  for (const page of everyone) {
    await expect(page.getByText("Game Over!!")).toBeVisible();
    for (const player of [1, 2]) await expect(roll(page, player)).toBeDisabled();
  }
  const download = await sam.getByRole("link", { name: "Download the record" }).getAttribute("href");
  const { moves, results } = await (await fetch(server.url + download)).json();
  expect(moves).toHaveLength(10);
  const verdict = { won: "Ada wins", lost: "Lin wins", draw: "It is a draw" }[results[0]];
  for (const page of everyone) await expect(page.getByText(verdict)).toBeVisible();
});

test("two browsers play rock-paper-scissors before a spectator, through a reload and a kill -9", async ({
  server,
  browse,
}) => {
  const { ada, lin, room } = await startMatch(browse, server.url, "Rock Paper Scissors");
  const sam = await browse(room, "Sam");
  await button(ada, "Paper").click();
  for (const page of [lin, sam]) await expect(page.getByText("has picked")).toBeVisible();
  await ada.reload();
  await expect(button(ada, "Paper")).toBeDisabled();
  await killAndRestart(server, [ada, lin, sam]);
  await button(lin, "Rock").click();

  for (const page of [ada, lin, sam]) await expect(page.getByText("Paper covers Rock")).toBeVisible();
  await expect(ada.getByText("You won")).toBeVisible();
  await expect(lin.getByText("You lost")).toBeVisible();
  await expect(sam.getByText("Ada wins")).toBeVisible();
  await expect(plate(sam, 1)).toContainText("★ 1");

  await test.step("a rematch takes a click from each, and the spectator stays", async () => {
    await button(ada, "Rematch").click();
    await expect(lin.getByText("Ada would like another match")).toBeVisible();
    await expect(banner(ada)).toHaveText("Game Over!!");
    await button(lin, "Rematch").click();
    await expect(sam.getByText("Ada wins")).toBeHidden();
    for (const page of [ada, lin]) await button(page, "Scissors").click();
    for (const page of [ada, lin]) await expect(page.getByText("You draw")).toBeVisible();
    await expect(sam.getByText("It is a draw")).toBeVisible();
  });
});

test("one click starts a match against the computer, and another resigns it", async ({ visit }) => {
  const ada = await visit("Ada");
  await openRoom(ada, "Dice", "Play the computer");
  await roll(ada, 1).click();
  await expect(ada.getByText("Rolls: 1 of 5")).toHaveCount(2);
  await button(ada, "Resign").click();
  await expect(ada.getByText("Computer wins by resignation")).toBeVisible();
  await button(ada, "Rematch").click();
  await expect(ada.getByText("Rolls: 0 of 5")).toHaveCount(2);
});

test("a host who is away sending the link loses nothing", async ({ visit, browse }) => {
  const ada = await visit("Ada");
  const room = await invite(ada, "Dice", { Clock: "30 seconds" });
  await setHidden(ada, true);
  const lin = await browse(room, "Lin");
  await expect(lin.getByText("Waiting for Ada to return")).toBeVisible();
  await expect(ada).toHaveTitle(/^Everyone is here!/);
  await expect(roll(lin, 1)).toBeHidden();
  await setHidden(ada, false);
  await expect(roll(ada, 1)).toBeEnabled();
});

test("a second tab can play as another player", async ({ visit }) => {
  const ada = await visit("Ada");
  const room = await invite(ada, "Dice");
  const tab = await ada.context().newPage();
  await tab.goto(room);
  await button(tab, "Play as another player here").click();
  await giveName(tab, "Lin");
  await rollRounds(ada, tab, 1);
  for (const page of [ada, tab]) await page.reload();
  await rollRounds(ada, tab, 1);
  await expect(plate(ada, 1)).toContainText(/Ada.*\(you\)/);
  await expect(plate(tab, 2)).toContainText(/Lin.*\(you\)/);
});

test("a game with no icon of its own gets its board's", async ({ visit }) => {
  const dropIcons = async (route) => {
    const { games } = await (await route.fetch()).json();
    await route.fulfill({
      json: { games: games.map((game) => (game.id === "dice" ? { ...game, icon: undefined } : game)) },
    });
  };
  const prepare = async (page) => {
    await page.route("**/api/games", dropIcons);
    await page.route("**/dice/board.js", (route) =>
      route.fulfill({ contentType: "text/javascript", body: 'export const icon = "@";' }),
    );
  };
  const ada = await visit("Ada", { prepare });
  await expect(ada.locator(".ticket-title", { hasText: "Dice" })).toContainText("@");
  await expect(ada.locator(".ticket-title", { hasText: "Blackjack" })).toContainText("🃏");
});

test("a game without a board is played from its view and its moves", async ({ visit }) => {
  const dropBoards = async (route) => {
    const { games } = await (await route.fetch()).json();
    await route.fulfill({ json: { games: games.map(({ board: _board, style: _style, ...game }) => game) } });
  };
  const ada = await visit("Ada", { prepare: (page) => page.route("**/api/games", dropBoards) });
  await openRoom(ada, "Dice", "Play the computer");
  const rolls = ada.locator("dt:text-is('rolls') + dd li li");
  for (let round = 1; round <= 5; round++) {
    await button(ada, "roll").click();
    await expect(rolls).toHaveCount(2 * round);
  }
  await expect(ada.getByText(/You (won|lost|draw)/)).toBeVisible();
});

test("a board that throws is reported, and the match goes on without it", async ({ server, page }) => {
  const body = "export default () => { throw new Error('no pips'); };";
  await page.route("**/games/dice/board.js", (route) =>
    route.fulfill({ body, contentType: "text/javascript" }),
  );
  await page.goto(server.url);
  await giveName(page, "Ada");
  const [error] = await Promise.all([
    page.waitForEvent("pageerror"),
    openRoom(page, "Dice", "Play the computer"),
  ]);
  expect(error.message).toBe("no pips");
  await expect(page.getByRole("alert")).toContainText("No pips");
  await expect(button(page, "roll")).toBeEnabled();
});

test("the page works with storage blocked", async ({ visit }) => {
  const block = () => {
    for (const storage of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, storage, {
        get() {
          throw new DOMException("Access is denied", "SecurityError");
        },
      });
    }
  };
  const ada = await visit("Ada", { prepare: (page) => page.addInitScript(block) });
  await openRoom(ada, "Rock Paper Scissors", "Play the computer");
  await button(ada, "Rock").click();
  await ada.getByText("Fairness checked").click();
  await expect(ada.getByText("The record has the salt that this browser sent")).toBeVisible();
});

test("a board is told which rules made its view, in a room and in a replay", async ({ visit }) => {
  const board = `
    export default ({ html, state }) => html\`<p>Drawn by rules \${state.rules}</p>\`;
    export const describe = (before, after, names, rules) => "Told by rules " + rules;`;
  const prepare = async (page) => {
    await page.route("**/dice/board.js", (route) =>
      route.fulfill({ contentType: "text/javascript", body: board }),
    );
    await page.route("**/api/games", async (route) => {
      const { games } = await (await route.fetch()).json();
      await route.fulfill({ json: { games: games.map((game) => ({ ...game, version: 3 })) } });
    });
    await rewriteMessages(page, (message) => (message.type === "state" ? { ...message, rules: 2 } : message));
  };
  const ada = await visit("Ada", { prepare });
  await openRoom(ada, "Dice", "Play the computer");
  await expect(ada.getByText("Drawn by rules 2")).toBeVisible();
  await expect(ada.getByText("Told by rules 2")).toBeAttached();

  await button(ada, "Resign").click();
  await link(ada, "Replay").click();
  await expect(ada.getByText("Drawn by rules 1")).toBeVisible();
});

test("a room whose game the server no longer has says so, and can be tried again", async ({ visit }) => {
  const message = 'the game "dice" is not one that this program has';
  let lacksGame = false;
  const prepare = (page) =>
    page.routeWebSocket(/\/ws$/, (socket) => {
      const server = socket.connectToServer();
      socket.onMessage((text) => {
        const { type, id } = JSON.parse(text);
        if (type !== "join" || !lacksGame) return server.send(text);
        socket.send(JSON.stringify({ type: "error", id, code: "unknown_game", message }));
      });
    });
  const ada = await visit("Ada", { prepare });
  await openRoom(ada, "Dice", "Play the computer");
  lacksGame = true;
  await ada.reload();
  await expect(ada.getByText(message)).toBeVisible();
  lacksGame = false;
  await button(ada, "Go back in").click();
  await expect(roll(ada, 1)).toBeEnabled();
});
