// Nodes and games of different versions, as the page meets them in a deploy.
import { expect, test } from "./fixtures.js";
import { button, link, openRoom, rewriteMessages, roll } from "./scenes.js";

const lacksGame = 'the game "dice" is not one that this program has';

/**
 * Stands for a balancer before nodes that may lack the room's game. The next `lacking` requests for a
 * room are refused, by a node whose welcome has these `features`. All else is the real server's.
 */
function mixedNodes(features) {
  const nodes = { lacking: 0, refusals: 0 };
  nodes.prepare = (page) =>
    page.routeWebSocket(/\/ws$/, (socket) => {
      const server = socket.connectToServer();
      nodes.hangUp = () => socket.close({ code: 1012 });
      server.onMessage((text) => {
        const message = JSON.parse(text);
        socket.send(JSON.stringify(message.type === "welcome" ? { ...message, features } : message));
      });
      socket.onMessage((text) => {
        const { type, id } = JSON.parse(text);
        if (!["join", "watch"].includes(type) || nodes.lacking === 0) return server.send(text);
        nodes.lacking--;
        nodes.refusals++;
        socket.send(JSON.stringify({ type: "error", id, code: "unknown_game", message: lacksGame }));
      });
    });
  return nodes;
}

async function playBehind(nodes, visit) {
  const ada = await visit("Ada", { prepare: nodes.prepare });
  await openRoom(ada, "Dice", "Play the computer");
  await expect(roll(ada, 1)).toBeEnabled();
  return ada;
}

test("a player keeps the room past old nodes that lack its game", async ({ visit }) => {
  const nodes = mixedNodes(undefined);
  const ada = await playBehind(nodes, visit);
  for (const [round, interrupt] of [() => nodes.hangUp(), () => ada.reload()].entries()) {
    nodes.lacking = 2;
    await interrupt();
    await expect.poll(() => nodes.lacking).toBe(0);
    await roll(ada, 1).click();
    await expect(ada.getByText(`Rolls: ${round + 1} of 5`)).toHaveCount(2);
  }
});

test("the search for a node with the game ends, and can be started again", async ({ visit }) => {
  const nodes = mixedNodes(undefined);
  const ada = await playBehind(nodes, visit);
  nodes.lacking = Infinity;
  await nodes.hangUp();
  await expect(ada.getByText(lacksGame)).toBeVisible({ timeout: 60_000 });
  expect(nodes.refusals).toBe(8);

  nodes.lacking = 1;
  await button(ada, "Go back in").click();
  await expect(roll(ada, 1)).toBeEnabled();
});

test("a newer node's word that a game is gone is final", async ({ visit }) => {
  const nodes = mixedNodes([]);
  const ada = await playBehind(nodes, visit);
  nodes.lacking = Infinity;
  await nodes.hangUp();
  await expect(ada.getByText(lacksGame)).toBeVisible();
  expect(nodes.refusals).toBe(1);
});

test("a board is told which rules made its view, in a room and in a replay", async ({ visit }) => {
  const board = `
    export default ({ html, state }) => html\`<p>Drawn by rules \${state.rules}</p>\`;
    export const describe = (before, after, names, rules) => "Told by rules " + rules;`;
  let rules = 2;
  const prepare = async (page) => {
    await page.route("**/dice/board.js", (route) =>
      route.fulfill({ contentType: "text/javascript", body: board }),
    );
    await page.route("**/api/games", async (route) => {
      const { games } = await (await route.fetch()).json();
      await route.fulfill({ json: { games: games.map((game) => ({ ...game, version: 3 })) } });
    });
    await rewriteMessages(page, (message) => (message.type === "state" ? { ...message, rules } : message));
  };
  const ada = await visit("Ada", { prepare });
  await openRoom(ada, "Dice", "Play the computer");
  await expect(ada.getByText("Drawn by rules 2")).toBeVisible();
  await expect(ada.getByText("Told by rules 2")).toBeAttached();

  rules = undefined; // as from a node of the first release
  await ada.reload();
  await expect(ada.getByText("Drawn by rules 3")).toBeVisible();

  await button(ada, "Resign").click();
  await link(ada, "Replay").click();
  await expect(ada.getByText("Drawn by rules 1")).toBeVisible();
});
