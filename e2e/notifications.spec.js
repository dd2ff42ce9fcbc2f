// The home screen and Web Push. These need the whole of Chromium, since its headless shell shows no notifications.
import { copyFile } from "node:fs/promises";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import WebSocket from "ws";
import { Connection } from "../static/connection.js";
import { startNginx } from "./deployment.js";
import { test as base, expect } from "./fixtures.js";
import { binaryOf, findProgram, root } from "./programs.js";
import { deliver, endpointOf, PushService, press, shown } from "./push-service.js";
import { button, expectAccessible, invite, link, onHomeNetwork, region, roll, setHidden } from "./scenes.js";

const token = "a token that is long enough to be safe";
const smallPhone = { viewport: { width: 360, height: 640 } };
const days = { Clock: "3 days" };

const launchOptions = {
  executablePath: findProgram("chromium", "chromium-browser", "google-chrome"),
  // No name leads off this machine.
  args: [
    "--disable-gpu",
    "--host-resolver-rules=MAP parlor.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  ],
};

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  service: async ({}, use) => {
    const service = await new PushService().listen();
    await use(service);
    service.close();
  },

  /** A server with the members Ada and Lin, and the address at which each logs in: {server, ada, lin}. */
  club: async ({ serve, service, request }, use) => {
    const server = await serve("--admin-token", token, "--no-guests", "--push-origin", service.origin);
    const headers = { Authorization: `Bearer ${token}` };
    const added = await request.post(`${server.url}admin/members`, {
      headers,
      data: { names: ["Ada", "Lin"] },
    });
    const [ada, lin] = (await added.json()).members.map((member) => ({
      ...member,
      url: `${server.url}#auth=${member.key}`,
    }));
    await use({ server, ada, lin });
  },
});
test.use({ launchOptions });

const offer = (page) => region(page, "Notifications");

async function turnOn(page) {
  await link(page, "History").click();
  await button(page, "Turn notifications on").click();
  await expect(button(page, "Turn notifications off")).toBeVisible();
}

test("a challenge is accepted from a notification, and a turn calls its player back", async ({
  club,
  service,
  browse,
}) => {
  const lin = await browse(club.lin.url, "", { ...service.device, ...smallPhone });
  await turnOn(lin);
  await expectAccessible(lin);
  await club.server.kill();
  await club.server.restart();

  const ada = await browse(club.ada.url, "", { ...service.device, ...smallPhone });
  await expect(link(ada, "History")).toBeVisible();
  await expect(offer(ada), "on arrival").toBeHidden();
  await ada.goto(`${club.server.url}c/${club.lin.id}`);
  await ada.getByRole("combobox", { name: "Game", exact: true }).selectOption({ label: "Dice" });
  await ada.getByRole("combobox", { name: "Clock", exact: true }).selectOption({ label: days.Clock });
  await button(ada, "Send the challenge").click();
  await expect(offer(ada)).toBeVisible();
  await expectAccessible(ada);
  const room = ada.url();
  const tag = room.slice(club.server.url.length);

  await service.deliver(lin);
  await expect.poll(() => shown(lin)).toEqual([{ title: "Ada challenges you", tag }]);
  await press(lin, tag);
  await expect(lin).toHaveURL(room);
  expect([await shown(lin), lin.context().pages().length]).toEqual([[], 1]);
  await button(lin, "Accept").click();
  await expect(button(ada, "Resign")).toBeVisible();

  await link(lin, "Parlor").click();
  await roll(ada, 1).click();
  await expect(button(ada, "Not now"), "once she must wait").toBeInViewport({ ratio: 1 });
  await button(ada, "Not now").click();
  await ada.reload();
  await expect(button(ada, "Resign")).toBeVisible();
  const { data } = await service.deliver(lin);
  await expect.poll(() => shown(lin)).toEqual([{ title: "Dice: it is your turn", tag }]);
  await expect(offer(ada), "after “Not now”").toBeHidden();

  await deliver(lin, data.replace("your turn", "still your turn"));
  await expect
    .poll(() => shown(lin), "one for a room")
    .toEqual([{ title: "Dice: it is still your turn", tag }]);
  await lin.goBack();
  await expect.poll(() => shown(lin), "once the room is open").toEqual([]);

  await setHidden(lin, true);
  await deliver(lin, data);
  await expect.poll(() => shown(lin)).toHaveLength(1);
  await setHidden(lin, false);
  await expect.poll(() => shown(lin), "once its tab is in sight").toEqual([]);
});

test("a subscription follows its language and the browser, and leaves a tablet with its member", async ({
  club,
  service,
  browse,
}) => {
  const tablet = await browse(club.lin.url, "", service.device);
  const puts = [];
  tablet.context().on("response", (response) => {
    const asked = response.request();
    if (asked.url().endsWith("/me/push") && asked.method() === "PUT" && response.ok())
      puts.push(asked.postDataJSON());
  });
  await turnOn(tablet);
  await tablet.goto(`${club.server.url}?lang=de`);
  await expect.poll(() => puts.at(-1).language).toBe("de");
  const endpoint = await service.expire(tablet);

  const ada = await browse(club.ada.url);
  await expect(link(ada, "History")).toBeVisible();
  await ada.goto(`${club.server.url}c/${club.lin.id}`);
  await button(ada, "Send the challenge").click();
  expect((await service.deliver(tablet)).endpoint).toBe(endpoint);
  await expect.poll(() => shown(tablet)).toHaveLength(1);

  await tablet.goto(`${club.server.url}?lang=en`);
  await link(tablet, "History").click();
  const dropped = tablet.waitForResponse(
    (response) => response.request().method() === "DELETE" && response.url().endsWith("/push"),
  );
  await button(tablet, "Log out").click();
  expect((await dropped).status()).toBe(204);
  await expect.poll(() => endpointOf(tablet)).toBeUndefined();
  expect(await shown(tablet)).toEqual([]);

  await tablet.goto(`${club.server.url}?lang=en#auth=${club.ada.key}`);
  await turnOn(tablet);
  await tablet.goto(`${club.server.url}?lang=en#auth=${club.lin.key}`);
  await expect.poll(() => endpointOf(tablet), "once another member has come").toBeUndefined();
});

test("a guest is offered notifications in a game of days, and keeps them until they are erased", async ({
  serve,
  service,
  browse,
  scratch,
}) => {
  await copyFile(join(root, "static/icon.svg"), join(scratch, "logo.svg"));
  const server = await serve("--push-origin", service.origin, "--page", scratch);
  const ada = await browse(server.url, "Ada", service.device);
  await invite(ada, "Dice", days);
  await button(ada, "Notify me").click();
  await expect(offer(ada)).toBeHidden();
  const first = await endpointOf(ada);
  await deliver(ada, "not JSON");
  await expect.poll(() => shown(ada)).toEqual([{ title: server.address, tag: "./" }]);
  const icon = await ada.evaluate(async () => {
    const [notification] = await (await navigator.serviceWorker.ready).getNotifications();
    return notification.icon;
  });
  expect(icon).toContain(`${server.url}static/logo.svg`);

  // The worker is in charge of the page now, and must not stand between it and a new build.
  const script = () => ada.locator("#script").getAttribute("src");
  expect(await ada.evaluate(() => navigator.serviceWorker.controller.state)).toBe("activated");
  const oldScript = await script();
  await server.kill("SIGTERM");
  const tab = await ada.context().newPage();
  await expect(tab.goto(ada.url()), "with no server").rejects.toThrow("ERR_CONNECTION_REFUSED");
  await tab.close();
  await Promise.all([ada.waitForEvent("load"), server.restart(binaryOf("custom"))]);
  expect(await script()).not.toBe(oldScript);

  await ada.route("**/api/push", (route) =>
    route.fulfill({ json: { key: Buffer.alloc(65, 4).toString("base64url") } }),
  );
  await ada.reload();
  await expect
    .poll(async () => ![first, undefined].includes(await endpointOf(ada)), "under another key")
    .toBe(true);

  await link(ada, "History").click();
  await button(ada, "Delete my data").click();
  await button(ada, "Yes, delete").click();
  await expect.poll(() => endpointOf(ada)).toBeUndefined();
});

test("a device that becomes another player hears of that player's tournament", async ({
  serve,
  service,
  browse,
}) => {
  const { url } = await serve("--push-origin", service.origin);
  const [host, sam] = ["Host", "Sam"].map((name) => new Connection({ url, name, WebSocket, onMessage() {} }));
  try {
    const form = { name: "Club night", game: "rps", format: "swiss", starts: Date.now() + 3_600_000 };
    const { tournament } = await host.send({ type: "organize", ...form });
    for (const player of [host, sam]) await player.send({ type: "enter", tournament });
    const page = await browse(`${url}t/${tournament}`, "Ada", service.device);
    await button(page, "Notify me").click();
    await expect(offer(page)).toBeHidden();
    const adas = await endpointOf(page);

    await page.goto(`${url}me#${(await sam.send({ type: "link" })).code}`);
    await button(page, "Yes, switch").click();
    await expect.poll(async () => ![adas, undefined].includes(await endpointOf(page))).toBe(true);
    const sams = await endpointOf(page);
    // The lock is held until the server has the new subscription.
    await page.evaluate(() => navigator.locks.request(`${document.baseURI}subscriber`, () => {}));
    sam.close();
    await page.goto(`${url}static/lib/LICENSES.txt`);
    await host.send({ type: "begin", tournament });
    expect((await service.deliver(page)).endpoint).toBe(sams);
    const tag = `t/${tournament}`;
    await expect.poll(() => shown(page)).toEqual([{ title: "Your tournament has started", tag }]);

    const lobby = await page.context().newPage();
    await lobby.goto(`${url}l/dice`);
    await page.bringToFront();
    await press(page, tag);
    await expect(lobby).toHaveURL(/\/[tr]\/\w{6}$/);
    await expect(page, "a tab that is not the page's").toHaveURL(/LICENSES/);
  } finally {
    for (const player of [host, sam]) player.close();
  }
});

test("where notifications cannot work, the page says why", async ({ server, browse }) => {
  const inSafariTab = (page) =>
    page.addInitScript(() => {
      delete window.PushManager;
      Object.defineProperties(navigator, { standalone: { value: false }, maxTouchPoints: { value: 5 } });
    });
  const withNone = (page) => page.addInitScript(() => delete window.PushManager);
  for (const [url, options, words] of [
    [onHomeNetwork(server.url), {}, "this site is on plain http"],
    [server.url, { prepare: inSafariTab }, "Add to Home Screen"],
    [server.url, { prepare: withNone }, "This browser cannot show notifications"],
    [server.url, { permissions: [] }, "This browser blocks notifications"],
  ]) {
    const page = await browse(url, "Ada", { ...options, ...smallPhone });
    await invite(page, "Dice", days);
    await expect(offer(page)).toContainText(words);
    await button(offer(page), "Dismiss").click();
    await link(page, "History").click();
    await expect(offer(page)).toContainText(words);
    await expect(offer(page).getByRole("button")).toHaveCount(0);
    await page.close();
  }
});

test("a members' site under a path can be installed, with its own name and colour", async ({
  run,
  scratch,
  serve,
}) => {
  const look = ["--site-name", "Class 7b", "--page", join(root, "examples/page")];
  const node = await serve("--admin-token", token, "--no-guests", ...look);
  const site = await startNginx(run, scratch, [node, node], "/games/");
  // Nothing can be installed from a private window, which every other context is.
  const profile = await chromium.launchPersistentContext(join(scratch, "profile"), launchOptions);
  try {
    const [page] = profile.pages();
    await page.goto(`${site}r/K7QW2M`);
    const devtools = await profile.newCDPSession(page);
    const { errors, manifest, data } = await devtools.send("Page.getAppManifest");
    expect(errors).toEqual([]);
    expect(manifest).toMatchObject({ name: "Class 7b", startUrl: site, scope: site });
    expect(JSON.parse(data)).toMatchObject({ theme_color: "#12386b", background_color: "#e9f0f7" });
    expect(await devtools.send("Page.getInstallabilityErrors")).toEqual({ installabilityErrors: [] });
    const appleWidth = await page.locator("link[rel=apple-touch-icon]").evaluate(async ({ href }) => {
      return (await createImageBitmap(await (await fetch(href)).blob())).width;
    });
    expect(appleWidth).toBe(180);
  } finally {
    await profile.close();
  }
});
