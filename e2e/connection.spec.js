import { join } from "node:path";
import WebSocket from "ws";
import { Connection } from "../static/connection.js";
import { expect, test } from "./fixtures.js";
import { root } from "./programs.js";
import { banner, button, choose, invite, openRoom, roll } from "./scenes.js";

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

test("a client is soon back after a restart, though a refused socket reports no close", async ({
  server,
}) => {
  // Node 22's own WebSocket is like this.
  let refusals = 0;
  class NoCloseAfterError extends WebSocket {
    constructor(url) {
      super(url);
      this.on("error", () => {
        refusals++;
        this.removeAllListeners("close");
      });
    }
  }
  const statuses = [];
  const onStatus = (status) => statuses.push(status);
  const settings = { url: server.url, name: "Ada", WebSocket: NoCloseAfterError, onStatus, onMessage() {} };
  const connection = new Connection(settings);
  await connection.send({ type: "ping" });
  await server.kill("SIGTERM");
  // The second try would otherwise wait for the handshake's 10 s.
  await expect.poll(() => refusals, { timeout: 8000 }).toBeGreaterThan(1);
  await server.restart();
  await connection.send({ type: "ping" });
  connection.close();
  expect(statuses).toEqual(["open", "restarting", "open"]);
});

test("a damaged token is replaced", async ({ server }) => {
  const { type, token } = await new Promise((onMessage) => {
    const connection = new Connection({ url: server.url, name: "Ada", token: "?", WebSocket, onMessage });
    connection.send({ type: "leave" }).then(() => connection.close());
  });
  expect({ type, token }).toEqual({ type: "welcome", token: expect.stringMatching(/.{16}/) });
});

test("a socket that goes silent is replaced, and the move in doubt counts once", async ({ relay }) => {
  let state;
  const statuses = [];
  const connection = new Connection({
    url: relay.url,
    name: "Ada",
    WebSocket,
    onStatus: (status) => statuses.push(status),
    onMessage(message) {
      if (message.type === "state") state = message;
    },
  });
  await connection.send({ type: "create", game: "dice", bots: 1 });
  await connection.send({ type: "ready" });
  relay.loseReplies();
  await connection.send({ type: "move", n: 0, move: "roll" });
  await expect.poll(() => state.view?.rolls.map((rolls) => rolls.length)).toEqual([1, 1]);
  expect(statuses).toEqual(["open", "dropped", "open"]);

  await expect(connection.send({ type: "move", n: 0, move: "roll" })).rejects.toMatchObject({
    code: "stale_move",
  });
  connection.close();
  await expect(connection.send({ type: "leave" })).rejects.toMatchObject({ code: "closed" });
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

test("reconnects back off, each client at its own pace", async ({ server, browse }) => {
  const page = await browse(server.url);
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await page.evaluate(async () => {
    const { Connection } = await import(new URL("static/connection.js", document.baseURI));
    window.attempts = [[], []];
    for (const times of window.attempts) {
      class Refused {
        constructor() {
          times.push(Date.now());
          setTimeout(() => this.onclose({ code: 1006 }));
        }
        close() {}
      }
      new Connection({ url: location.href, name: "Ada", WebSocket: Refused, onMessage() {} });
    }
  });
  await page.clock.runFor(40_000);
  const [first, second] = await page.evaluate(() => window.attempts);
  const gaps = first.slice(1).map((time, index) => time - first[index]);
  expect(gaps[0]).toBeLessThan(300);
  expect(gaps.at(-1)).toBeGreaterThan(1900);
  expect(Math.max(...gaps)).toBeLessThan(4100);
  expect(first).not.toEqual(second);
});
