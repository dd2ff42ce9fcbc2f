// Parlor is at 127.0.0.1 and the other site at localhost, which a browser takes for two sites.
import { createHmac } from "node:crypto";
import { once } from "node:events";
import { copyFile, readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { bank, expectOn, playMoves } from "./chess-scenes.js";
import { test as base, expect } from "./fixtures.js";
import { root } from "./programs.js";
import { button, giveName, invite, link, plate, resign } from "./scenes.js";

const secret = "a secret of at least thirty-two bytes";

function jwt(name, seconds = 600) {
  const claims = { sub: name, name, exp: Math.floor(Date.now() / 1000) + seconds };
  const body = [{ alg: "HS256" }, claims]
    .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
    .join(".");
  return `${body}.${createHmac("sha256", secret).update(body).digest("base64url")}`;
}

const test = base.extend({
  /** The other site: {origin, parlor(...flags)}. It serves the examples, the built package, and an empty page at /blank. */
  site: async ({ run, serve, scratch }, use) => {
    const tsc = run(join(root, "node_modules/.bin/tsc"), ["-p", join(root, "client/js"), "--outDir", "dist"]);
    expect(await tsc.exited, tsc.output).toBe(0);
    await copyFile(join(root, "client/js/index.js"), join(scratch, "index.js"));

    let parlor;
    const read = async (path) => {
      if (path.endsWith(".js")) return readFile(join(scratch, path));
      if (path === "/blank") return "<!doctype html><div style='height: 90vh'></div>";
      const example = await readFile(join(root, "examples", path, "index.html"), "utf8");
      return example
        .replace("http://localhost:8080/static/embed.js", "/index.js")
        .replaceAll("localhost:8080", parlor.address);
    };
    const server = createServer(async (request, reply) => {
      const [path] = request.url.split("?");
      reply.setHeader("Content-Type", path.endsWith(".js") ? "text/javascript" : "text/html");
      reply.end(await read(path).catch(() => ""));
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    const origin = `http://localhost:${server.address().port}`;
    await use({
      origin,
      async parlor(...flags) {
        parlor = await serve("--frame-origin", origin, ...flags);
        return parlor;
      },
    });
    server.close();
  },
});

const inFrame = (page) => page.frameLocator("iframe");

/** As a browser does that blocks all of a third party's storage. */
const blockedStorage = {
  prepare: (page) =>
    page.addInitScript(() => {
      const get = () => {
        throw new DOMException("Access is denied", "SecurityError");
      };
      if (parent !== window)
        Object.defineProperties(window, { localStorage: { get }, sessionStorage: { get } });
    }),
};

async function reloadFrame(page) {
  const [, frame] = page.frames();
  await Promise.all([page.waitForEvent("framenavigated"), frame.evaluate(() => location.reload())]);
}

/** Mounts, unmounts and mounts, as React's strict mode does. `tokens` are what the function `auth` gives in turn. */
const mount = (page, settings) =>
  page.evaluate(async ({ tokens, ...settings }) => {
    const { mountRoom } = await import("/index.js");
    window.mounted?.unmount();
    window.heard = [];
    const hear = (news) => window.heard.push(news.code ?? news);
    const all = { auth: tokens && (() => tokens.shift()), ...settings, onRoom: hear, onError: hear };
    mountRoom(document.querySelector("div"), all).unmount();
    window.mounted = mountRoom(document.querySelector("div"), all);
  }, settings);

const heard = (page) => page.evaluate(() => window.heard);

const addFrame = (page, src) =>
  page.evaluate(
    (src) =>
      new Promise((onload) => {
        const frame = Object.assign(document.createElement("iframe"), { src, width: 900, height: 600 });
        frame.onload = () => onload();
        document.querySelector("div").append(frame);
      }),
    src,
  );

test("the example frame shows a room, keeps its player, and opens other pages in a new tab", async ({
  site,
  browse,
}) => {
  const { url } = await site.parlor();
  const ada = await browse(url, "Ada");
  const room = await invite(ada, "Chess");
  const page = await browse(`${site.origin}/frame?room=${room.slice(-6)}`);
  const lin = inFrame(page);
  await giveName(lin, "Lin");
  await expect(lin.locator(".plate", { hasText: "(you)" })).toContainText("Lin");
  await expect(lin.getByRole("banner")).toHaveCount(0);

  await page.reload();
  await expect(lin.locator(".plate", { hasText: "(you)" })).toContainText("Lin");
  await lin.getByLabel("Chat message").fill("Good luck");
  await lin.getByLabel("Chat message").press("Enter");
  await expect(ada.getByText("Good luck").first()).toBeVisible();
  await button(lin, "Turn the sound off").click();
  await expect(button(lin, "Turn the sound on")).toBeVisible();
  await resign(lin);

  const [replay] = await Promise.all([page.context().waitForEvent("page"), link(lin, "Replay").click()]);
  await expect(replay).toHaveURL(/\/m\/\w+/);
  await replay.close();
  const entries = await page.evaluate(() => history.length);
  await button(lin, "Leave").click();
  await expect(lin.getByRole("heading", { name: "You left this room" })).toBeVisible();
  await button(lin, "Go back in").click();
  await expect(lin.locator(".plate", { hasText: "(you)" })).toContainText("Lin");
  expect(await page.evaluate(() => history.length)).toBe(entries);
});

test("the example call makes a room, comes back to it with no storage in the frame, and hears each result", async ({
  site,
  browse,
}) => {
  await site.parlor();
  const page = await browse(`${site.origin}/embed`, undefined, blockedStorage);
  const ada = inFrame(page);
  await giveName(ada, "Ada");
  const invitation = () => link(page, "The link for your friend").evaluate(({ href }) => href);
  const room = await invitation();
  const lin = inFrame(await browse(room));
  await giveName(lin, "Lin");
  await playMoves([ada, lin], "e4 e5");

  await page.reload();
  expect(await invitation()).toBe(room);
  await playMoves([ada, lin], "Nf3");
  await expectOn(lin, "f3, white knight");
  await expect(bank(ada, "Lin")).toHaveText(/\d:\d\d/);
  await button(lin, "Offer a draw").click();
  await ada.getByRole("button", { name: /^Accept/ }).click();
  const results = page.getByRole("list", { name: "Results" }).getByRole("listitem");
  await expect(results).toHaveText(["Ada: draw, Lin: draw"]);

  await reloadFrame(page);
  for (const player of [ada, lin]) await button(player, "Rematch").click();
  await playMoves([lin, ada], "d4 d5");
  await resign(lin);
  await expect(results).toHaveText(["Ada: draw, Lin: draw", "Lin: lost, Ada: won"]);
});

test("a site's log-in and language reach its frames", async ({ site, browse }) => {
  const { url } = await site.parlor("--jwt-secret", secret, "--no-guests");
  const page = await browse(`${site.origin}/blank`);
  const settings = { url, create: { game: "dice" }, language: "es" };
  await mount(page, { ...settings, tokens: [jwt("Ada", -600), jwt("Ada")] });
  await expect(plate(inFrame(page), 1)).toContainText("Ada");
  await expect(inFrame(page).locator("html")).toHaveAttribute("lang", "es");
  await expect.poll(() => heard(page)).toEqual([expect.stringMatching(/^\w{6}$/)]);
  const [code] = await heard(page);

  const other = await browse(`${site.origin}/blank`, undefined, blockedStorage);
  await addFrame(other, `${url}r/${code}?lang=de#auth=${jwt("Lin")}`);
  await expect(plate(inFrame(other), 2)).toContainText("Lin");
  await reloadFrame(other);
  await expect(plate(inFrame(other), 2)).toContainText("Lin");
  await expect(inFrame(other).locator("html")).toHaveAttribute("lang", "de");

  // The last member's log-in does not outlast the site's.
  await mount(page, settings);
  await expect.poll(() => heard(page)).toEqual(["bad_auth"]);
  await page.evaluate(() => window.mounted.unmount());
  await expect(page.locator("iframe")).toHaveCount(0);
});

test("a page gives its player's name, hears of mistakes, and takes no message from another window", async ({
  site,
  browse,
}) => {
  const { url } = await site.parlor();
  const page = await browse(`${site.origin}/blank`);
  await mount(page, { url, name: "Ada", create: { game: "dice" } });
  await expect(plate(inFrame(page), 1)).toContainText("Ada");
  await expect.poll(() => heard(page)).toHaveLength(1);
  const rooms = await heard(page);
  await page.evaluate(() => {
    postMessage({ type: "room", room: "FORGED" }, "*");
    return new Promise((done) => addEventListener("message", () => done()));
  });
  expect(await heard(page)).toEqual(rooms);

  await mount(page, { url, name: "Grace", create: { game: "dice" } });
  await expect(plate(inFrame(page), 1)).toContainText("Grace");
  await expect.poll(() => heard(page)).toEqual(rooms);
  await mount(page, { url, create: { game: "nothing" } });
  await expect.poll(() => heard(page)).toEqual(["unknown_game"]);
  await mount(page, { url, room: "AAAAAA" });
  await expect.poll(() => heard(page)).toEqual(["room_not_found"]);
});

test("two rooms on one page have one player, who is back in both after a reload", async ({
  site,
  browse,
}) => {
  const { url } = await site.parlor();
  const page = await browse(`${site.origin}/blank`);
  const mountBoth = () =>
    page.evaluate(async (url) => {
      const { mountRoom } = await import("/index.js");
      const codeOf = (game) =>
        new Promise((onRoom) => mountRoom(document.body, { url, name: "Ada", create: { game }, onRoom }));
      return Promise.all([codeOf("dice"), codeOf("chess")]);
    }, url);
  const rooms = await mountBoth();
  await page.reload();
  expect(await mountBoth()).toEqual(rooms);
  for (const index of [0, 1])
    await expect(plate(page.locator("iframe").nth(index).contentFrame(), 1)).toContainText("(you)");
});

test("a site that is not listed gets no frame, and is told why", async ({ site, context }) => {
  const { url } = await site.parlor();
  const unlisted = site.origin.replace("localhost", "127.0.0.1");
  const page = await context.newPage();
  await page.goto(`${unlisted}/embed`);
  await expect(page.getByRole("alert")).toContainText(`--frame-origin ${unlisted}`);
  await expect(page.locator("iframe")).toHaveCount(0);

  await page.goto(`${unlisted}/blank`);
  const refusal = page.waitForEvent("requestfailed");
  await addFrame(page, `${url}?embed=${site.origin}`);
  expect((await refusal).failure().errorText).toMatch(/BLOCKED_BY/);
  await expect(inFrame(page).locator("#app")).toHaveCount(0);
});
