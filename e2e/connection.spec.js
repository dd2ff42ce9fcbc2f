import { join } from "node:path";
import { expect, test } from "./fixtures.js";
import { root } from "./programs.js";
import { banner, button, choose, invite, openRoom, roll } from "./scenes.js";

test.use({ pressShield: true });

test("the example bot plays a quick match against a person", async ({ server, run, visit }) => {
  const bot = run(process.execPath, [join(root, "examples/bot/bot.js"), server.url, "dice"]);
  await bot.prints(/waiting/);
  const ada = await visit("Ada");
  await choose(ada, "Dice", "Quick match");
  for (let round = 1; round <= 5; round++) {
    await roll(ada, 2).click();
    await expect(ada.getByText(`Rolls: ${round} of 5`).last()).toBeVisible();
    await expect(ada.getByText(`Rolls: ${round - 1} of 5`)).toBeHidden();
  }
  await expect(banner(ada)).toHaveText("Game Over!!");
  expect(await bot.exited).toBe(0);
  expect(bot.output).toMatch(/^waiting.*\n(won|lost|draw): match \w+\n$/);
});

test("a move made with no network is sent when it returns", async ({ relay, browse, server }) => {
  const ada = await browse(relay.url, "Ada");
  const room = await invite(ada, "Dice");
  const lin = await browse(room.replace(relay.url, server.url), "Lin");
  await expect(roll(ada, 1)).toBeEnabled();
  relay.cut();
  await expect(ada.getByText("Reconnecting")).toBeVisible();
  await roll(ada, 1).dblclick();
  relay.mend();
  await roll(lin, 2).click();
  await expect(roll(ada, 1)).toBeEnabled();
  await expect(ada.getByText("Rolls: 1 of 5")).toHaveCount(2);
  await expect(button(ada, "Dismiss")).toBeHidden();
});

test("a device that goes offline says so, and returns to its seat", async ({ visit }) => {
  const ada = await visit("Ada");
  await openRoom(ada, "Dice", "Play the computer");
  await expect(roll(ada, 1)).toBeEnabled();
  await ada.context().setOffline(true);
  await expect(ada.getByText("Reconnecting")).toBeVisible();
  await ada.context().setOffline(false);
  await roll(ada, 1).click();
  await expect(ada.getByText("Rolls: 1 of 5")).toHaveCount(2);
});

test("a request made while the socket is closing waits for the next one", async ({ server, browse }) => {
  const page = await browse(server.url);
  const game = await page.evaluate(async () => {
    const { Connection } = await import(new URL("static/connection.js", document.baseURI));
    let socket;
    class Exposed extends WebSocket {
      constructor(url) {
        super(url);
        socket = this;
      }
    }
    const { promise: seated, resolve } = Promise.withResolvers();
    const onMessage = (message) => message.type === "state" && resolve(message.game);
    const connection = new Connection({ url: location.href, name: "Ada", WebSocket: Exposed, onMessage });
    await connection.send({ type: "leave" });
    socket.close();
    connection.check();
    await connection.send({ type: "create", game: "dice" });
    return seated;
  });
  expect(game).toBe("dice");
});
