import "./document.js";
import { test } from "node:test";
import { expect } from "@playwright/test";
import { Identity } from "../../static/app/identity.js";
import { JSONStorage } from "../../static/app/storage.js";

/** Web storage, whose items are its properties. */
class WebStorage {
  setItem(key, value) {
    this[key] = value;
  }
  removeItem(key) {
    delete this[key];
  }
}

const noLogIn = { url: "", byAuth: false, byCookie: false, guests: true };
const byAuth = { ...noLogIn, url: "/login", byAuth: true };
const jwt = (sub, issued = 1) => `header.${btoa(JSON.stringify({ sub, issued }))}.signature`;

/** A browser, with its `local` storage, the server's `cookie` and the methods of its `fetches`. */
function openBrowser(login = noLogIn) {
  const browser = { local: new WebStorage(), fetches: [] };
  async function getJSON(path, { method = "GET", headers }) {
    browser.fetches.push(method);
    const name = new URL(path, "http://127.0.0.1/").searchParams.get("name");
    if (method === "PUT") browser.cookie = { token: headers.Authorization.replace("Bearer ", ""), name };
    if (method === "DELETE") browser.cookie = undefined;
    return browser.cookie;
  }
  browser.openTab = (session = new WebStorage()) =>
    new Identity({
      browser: new JSONStorage(() => browser.local),
      tab: new JSONStorage(() => session),
      login,
      getJSON,
      traces: { forgetInBrowser() {}, forgetInTab() {} },
    });
  return browser;
}

let lastToken = 0;
const welcomeFor = ({ name, fallbackName, token, auth }) => ({
  player: { name: name ?? fallbackName },
  token: auth ? undefined : (token ?? `token ${++lastToken}`),
});

/** Says hello and is welcomed, and then renames if a name is given. */
function connect(tab, name = "") {
  tab.proposedName = name;
  expect(tab.accept(welcomeFor(tab.hello()))).toBe(true);
  if (name) tab.acceptName(name);
  tab.proposedName = "";
  return tab;
}

test("a visitor is a guest with no name, and keeps the token when they give one", () => {
  const tab = openBrowser().openTab();
  expect(tab.hello()).toEqual({ name: "Guest", listed: true });
  const { token } = connect(tab).welcome;
  tab.acceptName("Guest");
  expect([tab.name, tab.maySit, tab.stored]).toEqual(["", false, { token }]);
  tab.acceptName("Ada");
  expect([tab.name, tab.maySit, tab.needsHello]).toEqual(["Ada", true, false]);
  expect(tab.hello()).toEqual({ token, fallbackName: "Ada", listed: true });
  expect(connect(openBrowser().openTab(), "Guest").stored.name).toBe("Guest");
});

test("what either release stored is the same player", () => {
  for (const more of [{}, { shared: "p1" }]) {
    const browser = openBrowser();
    browser.local["parlor/player"] = JSON.stringify({ name: "Ada", token: "kept", ...more });
    expect(browser.openTab().hello()).toEqual({ fallbackName: "Ada", token: "kept", listed: true });
    const session = Object.assign(new WebStorage(), { "parlor/player": '{"name":"Lin","token":"own"}' });
    expect(browser.openTab(session).hello()).toEqual({ fallbackName: "Lin", token: "own", listed: true });
  }
  const browser = openBrowser(byAuth);
  browser.local["parlor/account"] = JSON.stringify({ auth: jwt("ada"), name: "Ada" });
  expect(browser.openTab().hello()).toEqual({ fallbackName: "Ada", auth: jwt("ada"), listed: true });
});

test("of tabs that were opened together, the first to be welcomed gives the browser its player", () => {
  const browser = openBrowser();
  const slow = browser.openTab();
  const late = welcomeFor(slow.hello());
  const quick = connect(browser.openTab(), "Ada");
  expect(slow.accept(late)).toBe(false);
  expect(slow.hello()).toMatchObject({ fallbackName: "Ada", token: quick.welcome.token });
});

test("the server's name wins over the stored one, and no tab says hello again for it", () => {
  const browser = openBrowser();
  const [tab, other] = [connect(browser.openTab(), "Ada"), connect(browser.openTab())];
  tab.accept({ ...welcomeFor(tab.hello()), player: { name: "Grace" } });
  expect([tab.name, other.stored.name, other.needsHello]).toEqual(["Grace", "Grace", false]);
});

test("a guest's welcome does not hide a name that another tab has given meanwhile", () => {
  const browser = openBrowser();
  const [quick, slow] = [connect(browser.openTab()), browser.openTab()];
  const late = welcomeFor(slow.hello());
  quick.acceptName("Ada");
  expect([slow.accept(late), slow.stored.name, connect(slow).name]).toEqual([false, "Ada", "Ada"]);
});

test("a visitor who came by a code is unlisted until they play in public", () => {
  const browser = openBrowser();
  browser.openTab().noteCameByCode();
  const tab = connect(browser.openTab(), "Ada");
  expect(tab.hello().listed).toBe(false);
  tab.notePlayedInPublic();
  tab.noteCameByCode();
  expect(browser.openTab().hello().listed).toBe(true);
});

test("a shared screen is one in every tab of its player", () => {
  const browser = openBrowser();
  connect(browser.openTab()).setScreenOf("K7QW2M", true);
  const tab = connect(browser.openTab(), "Ada");
  expect([tab.isScreenOf("K7QW2M"), tab.isScreenOf("AAAAAA")]).toEqual([true, false]);
  tab.setTabPlayer({});
  expect(tab.isScreenOf("K7QW2M")).toBe(false);
});

test("a stored name that the server refuses is given up", () => {
  const tab = connect(openBrowser().openTab(), "Ada");
  tab.dropRefusedName();
  expect(tab.hello().fallbackName).toBe("Guest");
});

test("a tab's own player leaves the browser's and its cookie alone", async () => {
  const browser = openBrowser();
  const [tab, other] = [connect(browser.openTab(), "Ada"), connect(browser.openTab())];
  tab.setTabPlayer({});
  await connect(tab, "Lin").syncCookie();
  expect(tab.welcome.token).not.toBe(other.welcome.token);
  expect([other.needsHello, browser.fetches]).toEqual([false, []]);
  await tab.forget();
  expect(connect(tab).name).toBe("Ada");
});

test("the cookie is read once, written when it is out of date, and outlasts cleared storage", async (t) => {
  const browser = openBrowser();
  const tab = connect(browser.openTab());
  await tab.syncCookie();
  await connect(tab, "Ada").syncCookie();
  await connect(tab).syncCookie();
  expect(browser.fetches.splice(0)).toEqual(["POST", "PUT"]);
  const tomorrow = Date.now() + 25 * 3600_000;
  t.mock.method(Date, "now", () => tomorrow);
  await tab.syncCookie();
  expect(browser.fetches).toEqual(["PUT"]);

  browser.local = new WebStorage();
  const later = connect(browser.openTab());
  await later.syncCookie();
  expect(later.needsHello).toBe(true);
  expect(later.hello()).toMatchObject({ fallbackName: "Ada", token: tab.welcome.token });
});

test("a forgotten player is gone from storage, the cookie and other tabs", async () => {
  const browser = openBrowser();
  const [tab, other] = [connect(browser.openTab(), "Ada"), connect(browser.openTab())];
  await tab.syncCookie();
  await tab.forget();
  expect(JSON.stringify([browser.local, browser.cookie])).not.toMatch(/Ada|token \d/);
  expect([other.needsHello, other.hello(), other.welcome]).toEqual([
    true,
    { name: "Guest", listed: true },
    undefined,
  ]);
});

test("an erased player is forgotten once, and a tab that was asleep learns why", async () => {
  const browser = openBrowser();
  const [tab, asleep] = [connect(browser.openTab(), "Ada"), connect(browser.openTab())];
  await tab.syncCookie();
  tab.forgetErased();
  asleep.acceptName("Ada");
  expect(JSON.stringify([browser.local, browser.cookie])).not.toMatch(/Ada|token \d/);
  const { token } = connect(tab, "Lin").welcome;
  expect([tab.wasErased, asleep.wasErased]).toEqual([false, true]);
  asleep.forgetErased();
  expect([connect(asleep).stored, asleep.wasErased]).toEqual([{ token, name: "Lin" }, false]);
  await tab.forget();
  expect(asleep.wasErased).toBe(false);
});

test("an erased member is logged out", () => {
  const tab = openBrowser(byAuth).openTab();
  tab.logIn(jwt("ada"));
  connect(tab, "Ada").forgetErased();
  expect(tab.auth).toBeUndefined();
  tab.logIn(jwt("ada"));
  expect(tab.hello().fallbackName).toBeUndefined();
});

test("a member is stored apart from the guest, and their chosen name is theirs alone", () => {
  const tab = connect(openBrowser(byAuth).openTab(), "Sam");
  const guest = tab.hello();
  tab.logIn(jwt("ada"));
  expect([tab.needsHello, tab.hello()]).toEqual([true, { auth: jwt("ada"), listed: true }]);
  expect([connect(tab, "Ada").mayRename, tab.credential]).toEqual([true, jwt("ada")]);
  tab.logIn(jwt("ada", 2));
  expect(tab.hello().fallbackName).toBe("Ada");

  tab.logIn(jwt("lin"));
  expect(tab.hello().fallbackName).toBeUndefined();
  tab.accept({ player: { name: "Named by the site" }, named_by_site: true });
  expect([tab.name, tab.mayRename]).toEqual(["Named by the site", false]);
  tab.logIn("");
  expect(tab.hello()).toEqual(guest);
});

test("a server with no log-in takes no auth", () => {
  const browser = openBrowser();
  browser.openTab().logIn(jwt("ada"));
  expect(Object.keys(browser.local)).toEqual([]);
});

test("a tab is sent to the log-in once, and never after a log-out or without storage", () => {
  const browser = openBrowser(byAuth);
  const tab = browser.openTab();
  expect(tab.maySendToLogIn).toBe(true);
  tab.noteSentToLogIn();
  expect(tab.maySendToLogIn).toBe(false);
  tab.logIn(jwt("ada"));
  expect(connect(tab, "Ada").maySendToLogIn).toBe(true);
  expect(browser.openTab(Object.freeze(new WebStorage())).maySendToLogIn).toBe(false);
  tab.logOut();
  expect(tab.maySendToLogIn).toBe(false);
});

test("with storage blocked or damaged, a player lasts as long as the page", () => {
  const browser = openBrowser();
  browser.local = Object.freeze(Object.assign(new WebStorage(), { "parlor/player": "{damaged" }));
  const tab = connect(browser.openTab(), "Ada");
  expect(tab.hello()).toMatchObject({ fallbackName: "Ada", token: tab.welcome.token });
});
