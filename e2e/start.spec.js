// How the page's files arrive, and what it says when they don't.
import { once } from "node:events";
import { createServer, request } from "node:http";
import { test as base, expect } from "./fixtures.js";
import { button, expectAccessible, giveName, invite, openRoom, region, roll } from "./scenes.js";

const test = base.extend({
  /**
   * A proxy that serves the test's server under /play/, and lists the paths that reach it. Playwright's
   * own routes would turn the browser's cache off. `answer(path, response)` may take a request over.
   */
  front: async ({ server }, use) => {
    const front = { paths: [], answer: () => false };
    const pass = ({ url, headers }) => {
      const path = url.slice("/play/".length);
      front.paths.push(path);
      return {
        path,
        onward: () =>
          request(server.url + path, { headers })
            .on("error", () => {})
            .end(),
      };
    };
    const proxy = createServer((incoming, response) => {
      const { path, onward } = pass(incoming);
      if (front.answer(path, response)) return;
      onward().on("response", (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers)));
    });
    proxy.on("upgrade", (incoming, browser) => {
      pass(incoming)
        .onward()
        .on("upgrade", ({ headers }, node) => {
          const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
          browser.write(`HTTP/1.1 101 Switching Protocols\r\n${lines.join("")}\r\n`);
          for (const socket of [browser, node]) socket.on("error", () => {});
          browser.pipe(node).pipe(browser);
        });
    });
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    front.url = `http://127.0.0.1:${proxy.address().port}/play/`;
    await use(front);
    proxy.close().closeAllConnections();
  },
});

const trouble = (page) => page.locator("#trouble");
const expectLobby = (page) => expect(region(page, "Dice")).toBeVisible();
const script = (response, text) => response.writeHead(200, { "content-type": "text/javascript" }).end(text);

test("a first visit makes at most 19 requests, and a second at most 5", async ({ front, browse }) => {
  const host = await browse(front.url, "Ada");
  const room = await invite(host, "Dice");
  await host.close();
  for (const url of [front.url, room]) {
    const page = await browse("about:blank");
    for (const most of [19, 5]) {
      front.paths = [];
      await page.goto(url);
      // A room's board is the last file that it asks for. The lobby needs none.
      const hasBoard = () => performance.getEntries().some(({ name }) => name.endsWith("board.js"));
      if (url === room) await expect.poll(() => page.evaluate(hasBoard)).toBe(true);
      await page.waitForLoadState("networkidle");
      await expect(page.getByRole("heading", { name: "Dice" })).toBeVisible();
      await expect(trouble(page)).toBeHidden();
      expect(await page.evaluate(hasBoard)).toBe(url === room);
      expect(front.paths.length, front.paths.join("\n")).toBeLessThanOrEqual(most);
      await page.goto("about:blank");
    }
  }
});

test("a board may import its own files and the page's Preact", async ({ front, browse }) => {
  const board = `
    import { useState } from "../../static/lib/hooks.js";
    import { word } from "./words.js";
    export default function Board({ html }) {
      const [count, setCount] = useState(0);
      return html\`<button onClick=\${() => setCount(count + 1)}>\${word} \${count}</button>\`;
    }`;
  front.answer = (path, response) =>
    (path.endsWith("dice/board.js") && script(response, board)) ||
    (path.endsWith("dice/words.js") && script(response, 'export const word = "Pressed";'));
  const ada = await browse(front.url, "Ada");
  await openRoom(ada, "Dice", "Play the computer");
  await button(ada, "Pressed 0").press("Enter");
  await expect(button(ada, "Pressed 1")).toBeVisible();
});

for (const file of ["board.js", "board.css"]) {
  test(`a ${file} that does not load is named, and the match goes on`, async ({ front, browse }) => {
    front.answer = (path, response) => path.endsWith(file) && response.writeHead(404).end();
    const ada = await browse(front.url, "Ada");
    await openRoom(ada, "Dice", "Play the computer");
    await expect(ada.getByRole("alert")).toHaveText(RegExp(`cannot be shown.*games/dice/${file}`));
    await button(ada, "roll").click();
    await expect(ada.locator("dt:text-is('rolls') + dd li li")).toHaveCount(2);
    front.answer = () => false;
    await button(ada, "Try again").click();
    await expect(roll(ada, 1)).toBeEnabled();
  });
}

for (const file of ["main.js", "lib/hooks.js", "css/main.css"]) {
  test(`when ${file} is refused the page says so, and starts once it arrives`, async ({ front, page }) => {
    front.answer = (path, response) => path.endsWith(file) && response.writeHead(429).end();
    await page.goto(front.url);
    await expect(trouble(page)).toContainText("did not load. Trying again");
    await expect(trouble(page)).toBeVisible();
    front.answer = () => false;
    await expect(page.locator("body")).toHaveCSS("margin-top", "0px");
    await expectLobby(page);
    await expect(trouble(page)).not.toBeAttached();
  });
}

test("the page stops trying after five times", async ({ front, page }) => {
  front.answer = (path, response) => path.endsWith("main.js") && response.destroy();
  await page.addInitScript(() => {
    const later = setTimeout;
    window.setTimeout = (act) => later(act);
  });
  await page.goto(front.url, { waitUntil: "commit" });
  await expect(trouble(page)).toContainText("Check your connection and reload this page");
  expect(front.paths.filter((path) => path === "")).toHaveLength(6);
  await expectAccessible(page);
});

for (const [fault, answer] of Object.entries({
  "every file is lost": (path, response) => path && response.writeHead(404).end(),
  "no file ever arrives": (path) => path,
  "the script never arrives": (path) => path.endsWith("main.js"),
})) {
  test(`a line says what to do when ${fault}`, async ({ front, page }) => {
    front.answer = answer;
    await page.goto(front.url, { waitUntil: "commit" });
    await expect(page.getByText("check your connection and reload this page")).toBeVisible();
  });
}

test("a script that cannot run is reported", async ({ front, page }) => {
  front.answer = (path, response) => path.endsWith("main.js") && script(response, "syntax of the future");
  await page.goto(front.url);
  await expect(page.getByRole("alert")).toContainText("could not start. Reload this page");
});

test("an old browser is told which ones work, and may still try", async ({ server, page }) => {
  await page.addInitScript(() => {
    CSS.supports = () => false;
  });
  await page.goto(server.url);
  await giveName(page, "Ada");
  await expect(page.getByText(/too old for Parlor.*Firefox 121/)).toBeVisible();
});

test("with scripts off, the page asks for them", async ({ server, browse }) => {
  const page = await browse(server.url, undefined, { javaScriptEnabled: false });
  await expect(page.locator("noscript p")).toBeVisible();
  await expect(page.locator("noscript p")).toHaveCSS("text-align", "center");
  await expect(trouble(page)).toHaveCSS("display", "none");
});

test("a page that is refused with 429 says so, and comes by itself", async ({ serve, page }) => {
  const { url } = await serve("--people-per-address", "1");
  // The allowance comes back all the while, so the browser may get in before it is used up again.
  await expect(async () => {
    await page.goto("about:blank");
    while ((await fetch(`${url}api/games`, { method: "HEAD" })).ok);
    expect((await page.goto(url)).status()).toBe(429);
  }).toPass();
  await expect(page.locator("main")).toContainText(/reload by itself.*too many requests from your address/);
  await expect(page.getByRole("link", { name: "Leaderboard" }).first()).toBeVisible({ timeout: 60_000 });
});
