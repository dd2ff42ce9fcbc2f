import { startNginx, startRedis } from "./deployment.js";
import { expect, test } from "./fixtures.js";
import { binaryOf } from "./programs.js";
import { banner, invite, link, rewriteMessages, roll, rollRounds, startMatch } from "./scenes.js";

const nextBuild = binaryOf("custom");
const scriptOf = (page) => page.locator("#script").getAttribute("src");

test("a match through nginx, under a sub-path, outlives the node that a player is on", async ({
  run,
  scratch,
  serve,
  browse,
}) => {
  const redis = await startRedis(run);
  const flags = ["--redis", redis.url, "--trusted-proxy", "127.0.0.1/32"];
  const nodes = [await serve(...flags), await serve(...flags)];
  const site = await startNginx(run, scratch, nodes, "/games/");

  let adasNode;
  const strays = [];
  const watchNetwork = async (page) => {
    page.on("request", (request) => request.url().startsWith(site) || strays.push(request.url()));
    const devtools = await page.context().newCDPSession(page);
    devtools.on("Network.webSocketHandshakeResponseReceived", ({ response }) => {
      adasNode = nodes.find(({ address }) => response.headers["X-Node"].endsWith(address));
    });
    await devtools.send("Network.enable");
  };
  const ada = await browse(site, "Ada", { prepare: watchNetwork });
  const room = await invite(ada, "Dice");
  expect(room).toContain("/games/r/");
  await expect(link(ada, room)).toBeVisible();
  const lin = await browse(room, "Lin");
  await rollRounds(ada, lin, 2);

  const killed = adasNode;
  await killed.kill();
  await rollRounds(ada, lin, 3);
  expect(adasNode).not.toBe(killed);
  for (const page of [ada, lin]) await expect(page.getByText("Fairness checked")).toBeVisible();
  await link(ada, "Replay").click();
  await ada.reload();
  await expect(ada.getByText("Move 0 of 10")).toBeVisible();
  expect(strays).toEqual([]);
});

test("a move made while Redis is down counts once it is back", async ({ run, serve, browse }) => {
  const redis = await startRedis(run);
  const ada = await browse((await serve("--redis", redis.url)).url, "Ada");
  const lin = await browse(await invite(ada, "Dice"), "Lin");
  await expect(roll(ada, 1)).toBeEnabled();
  await redis.kill();
  await roll(ada, 1).click();
  await expect(ada.getByText("The server is busy")).toBeVisible();
  await redis.restart();
  await expect(banner(lin)).toHaveText("Player 2, It is your turn!!");
  await expect(ada.getByText("The server is busy")).toBeHidden();
  await expect(ada.getByText("Rolls: 1 of 5")).toHaveCount(1);
});

test("a page reloads for a new build, once, and keeps its seat", async ({ server, browse }) => {
  const { ada, lin } = await startMatch(browse, server.url, "Dice");
  await rollRounds(ada, lin, 1);

  // Lin's page is old even after a reload, as it may be in the middle of a deploy.
  await lin.addInitScript(() => {
    document.onreadystatechange = () => {
      document.querySelector("meta[name=build]").content = "old";
    };
  });
  const oldScript = await scriptOf(ada);
  const loads = [0, 0];
  const reloads = [ada, lin].map((page, seat) => {
    page.on("domcontentloaded", () => loads[seat]++);
    return page.waitForEvent("domcontentloaded");
  });
  await server.kill("SIGTERM");
  await Promise.all([...reloads, server.restart(nextBuild)]);

  await rollRounds(ada, lin, 1);
  await expect(ada.getByText("Rolls: 2 of 5")).toHaveCount(2);
  expect(await scriptOf(ada)).not.toBe(oldScript);
  expect(loads).toEqual([1, 1]);
});

test("the first page is under 100 KB compressed, whether the lobby or an invite", async ({
  server,
  visit,
  browse,
}) => {
  const room = await invite(await visit("Ada"), "Dice");
  for (const url of [server.url, room]) {
    const requests = [];
    const prepare = (page) => page.on("requestfinished", (request) => requests.push(request.sizes()));
    const page = await browse(url, undefined, { prepare });
    await expect(page.getByRole("heading", { name: "Dice" })).toBeVisible();
    await page.waitForLoadState("networkidle");
    const sizes = await Promise.all(requests);
    const bytes = sizes.reduce((sum, size) => sum + size.responseHeadersSize + size.responseBodySize, 0);
    expect(bytes, url).toBeLessThan(100_000);
  }
});

test("the page runs no inline script", async ({ server, page }) => {
  await page.goto(server.url);
  const refusal = page.waitForEvent("console", (message) => message.type() === "error");
  await page.evaluate(() => {
    document.body.append(Object.assign(document.createElement("script"), { text: "window.ran = true" }));
  });
  expect((await refusal).text()).toContain("Content Security Policy");
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
});

test("a page starts and plays while two nodes have different files", async ({
  run,
  scratch,
  serve,
  browse,
}) => {
  const redis = await startRedis(run);
  const nodes = [await serve("--redis", redis.url), await serve("--redis", redis.url)];
  await nodes[1].kill("SIGTERM");
  await nodes[1].restart(nextBuild);
  const site = await startNginx(run, scratch, nodes, "/games/");

  const caching = new Set();
  const prepare = (page) => {
    page.on(
      "response",
      (reply) => reply.url().includes("/v/") && caching.add(reply.headers()["cache-control"]),
    );
    // The reload for another build has its own test, and here would come in the middle of a step.
    return rewriteMessages(page, (message) => ({ ...message, build: undefined }));
  };
  const { ada, lin } = await startMatch((url, name) => browse(url, name, { prepare }), site, "Dice");
  await rollRounds(ada, lin, 1);
  await expect(ada.getByText("Rolls: 1 of 5")).toHaveCount(2);
  expect([...caching].sort()).toEqual(["no-store", "public, max-age=31536000, immutable"]);
});
