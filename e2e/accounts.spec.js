import { createHmac } from "node:crypto";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { test as base, expect } from "./fixtures.js";
import { binaryOf } from "./programs.js";
import {
  button,
  expectAccessible,
  expectToFit,
  giveName,
  invite,
  link,
  openRoom,
  phone,
  roll,
} from "./scenes.js";

const secret = "a secret that is long enough to be safe";

function jwt(claims) {
  const encode = (value) => Buffer.from(JSON.stringify(value)).toString("base64url");
  const text = `${encode({ alg: "HS256" })}.${encode({ exp: 4e9, ...claims })}`;
  return `${text}.${createHmac("sha256", secret).update(text).digest("base64url")}`;
}

const test = base.extend({
  /** A log-in that sends everyone straight back, with its `auth` and `cookie`, and lists their `visits`. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  site: async ({}, use) => {
    const site = { visits: [] };
    const server = createServer((request, response) => {
      const back = new URL(request.url, site.url).searchParams.get("return_to");
      site.visits.push(back);
      const location = site.auth ? `${back}#auth=${site.auth}` : back;
      response.writeHead(303, { location, "set-cookie": site.cookie ?? [] }).end();
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    site.url = `http://127.0.0.1:${server.address().port}/login?app=games`;
    await use(site);
    server.close().closeAllConnections();
  },
});

const heading = (page, name) => page.getByRole("heading", { name });
const stars = (page, name) => expect(heading(page, `Playing as ${name}`)).toBeVisible();

test("members play through a log-in, a reload, a new tab and a restart", async ({ serve, browse, site }) => {
  const server = await serve("--jwt-secret", secret, "--no-guests", "--login-url", site.url);
  const ada = await browse(`${server.url}#auth=${jwt({ sub: "https://id.example/ada?#%", name: "Ada" })}`);
  await stars(ada, "Ada");
  await expect(ada).toHaveURL(server.url);
  await expect(button(ada, "Change name")).toBeHidden();
  const room = await invite(ada, "Dice", { Clock: "None" });

  site.auth = jwt({ sub: "lin" });
  const lin = await browse(room, "", phone);
  await expect(heading(lin, "Welcome")).toBeVisible();
  await expect(lin).toHaveURL(room);
  await expectToFit(lin);
  await giveName(lin, "Lin");
  await roll(ada, 1).click();
  await lin.reload();
  await roll(lin, 2).click();
  await server.kill();
  await server.restart();
  await roll(ada, 1).click();
  await expect(roll(lin, 2)).toBeEnabled();
  expect(site.visits).toEqual([room]);

  const tab = await ada.context().newPage();
  await tab.goto(server.url);
  await link(tab, "History").click();
  await tab.reload();
  await expect(tab.getByText("No finished matches yet")).toBeVisible();
  await button(tab, "Log out").click();
  for (const page of [tab, ada])
    await expect(page.getByRole("alert")).toHaveText(/You need an account to play on Parlor\.$/);
});

test("with no guests, a member reads and downloads the lists, and a stranger is asked to log in", async ({
  serve,
  browse,
}) => {
  const server = await serve("--jwt-secret", secret, "--no-guests");
  const [ada, lin] = await Promise.all(
    ["Ada", "Lin"].map((name) => browse(`${server.url}#auth=${jwt({ sub: name, name })}`)),
  );
  for (const page of [ada, lin]) {
    await page.evaluate(async () => {
      const { Connection } = await import("./static/connection.js");
      const { auth } = JSON.parse(Object.values(localStorage).find((value) => value.includes('"auth"')));
      const connection = new Connection({
        url: location.href,
        auth,
        onMessage({ type, phase, match, seats, you }) {
          if (type !== "state" || !seats.every(Boolean)) return;
          if (phase === "waiting") connection.send({ type: "ready" }).catch(() => {});
          if (phase === "playing" && you.seat === 0)
            connection.send({ type: "resign", match }).catch(() => {});
        },
      });
      await connection.send({ type: "queue", game: "dice" });
    });
  }
  const tab = await ada.context().newPage();
  await expect(async () => {
    await tab.goto(`${server.url}l/dice`);
    await expect(link(tab, "Lin")).toBeVisible({ timeout: 1000 });
  }).toPass();
  const saving = tab.waitForEvent("download");
  await link(tab, "Download as CSV").click();
  const file = await saving;
  expect(file.suggestedFilename()).toBe("dice-wins.csv");
  expect(await readFile(await file.path(), "utf8")).toContain(",Lin,");
  await link(tab, "Lin").click();
  await expect(tab.getByRole("link", { name: /Dice/ }).first()).toBeVisible();

  for (const path of ["l/dice", "p/u:Lin"])
    await expect(heading(await browse(server.url + path), "Log in to play")).toBeVisible();
});

test("a log-in that keeps failing is tried once, and the browser's guest is kept", async ({
  serve,
  browse,
  site,
}) => {
  const server = await serve("--jwt-secret", secret, "--login-url", site.url);
  const page = await browse(server.url, "Sam", phone);
  site.auth = jwt({ sub: "ada", name: "Ada", nbf: 4e9 });
  await page.goto(`${server.url}#auth=${jwt({ sub: "ada", exp: 1 })}`);
  await expect(page.getByRole("alert")).toHaveText(
    /refused: the token is not valid yet, by its claim nbf\.$/,
  );
  expect(site.visits).toEqual([server.url]);
  await expectAccessible(page);
  await expectToFit(page);

  site.auth = jwt({ sub: "ada", name: "Ada", groups: "x".repeat(8000) });
  await link(page, "Log in").click();
  await expect(page.getByRole("alert")).toContainText("the token is too long");
  await button(page, "Play as a guest").click();
  await stars(page, "Sam");
  site.auth = jwt({ sub: "ada", name: "Ada" });
  await link(page, "Log in").press("Enter");
  await stars(page, "Ada");
  await page.goto(`${server.url}#auth=`);
  await stars(page, "Sam");
});

test("a visitor whom Identify refuses is sent to log in", async ({ run, browse, site }) => {
  const flags = ["--addr", "127.0.0.1:0", "--data", "data", "--login-url", site.url];
  const [url] = await run(binaryOf("custom"), flags, { env: { TEST_IDENTIFY: "1" } }).prints(
    /http:\/\/127\.0\.0\.1:\d+(?=\/?")/,
  );
  site.cookie = "member=yes";
  const page = await browse(url);
  await stars(page, "Computer");
  expect(site.visits).toEqual([`${url}/`]);

  await test.step("and is not taken for the computer, though their id starts with bot", async () => {
    await openRoom(page, "Dice", "Play the computer");
    await expect(page.locator(".plate-name")).toHaveText(["Person “Computer”", "Computer"]);
    await button(page, "Resign").click();
    await link(page, "Replay").click();
    await expect(page.locator(".plate-name a")).toHaveText(["Person “Computer”"]);
    await expect(page.locator(".plate-name a")).toHaveAttribute("href", "p/botha");
  });
});

test("a banned player is told so, and the page stops trying", async ({ serve, browse, request }) => {
  const server = await serve("--admin-token", secret);
  const page = await browse(server.url, "Eve", phone);
  const id = (await link(page, "History").getAttribute("href")).slice("p/".length);
  const ban = [
    `${server.url}admin/bans/${id}`,
    { headers: { Authorization: `Bearer ${secret}` }, data: { hours: 2 } },
  ];
  expect((await request.put(...ban)).status()).toBe(204);
  await expect(page.getByRole("alert")).toContainText("banned from this server until");

  // It would come back through this.
  const sockets = await page.evaluate(() => {
    let opened = 0;
    window.WebSocket = new Proxy(WebSocket, { construct: (real, given) => ++opened && new real(...given) });
    for (const event of ["online", "offline", "pageshow"]) dispatchEvent(new Event(event));
    return opened;
  });
  expect(sockets).toBe(0);
  await expect(page.getByText("Reconnecting")).toBeHidden();
  await request.delete(...ban);
  await button(page, "Try again").click();
  await stars(page, "Eve");
});
