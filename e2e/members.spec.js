// The owner's list of members, and their cards.
import { expect, test } from "./fixtures.js";
import { englishOnly, layoutFaults, textsOnPage, wordsOf } from "./languages.js";
import { button, expectAccessible, panel, winQuickMatch } from "./scenes.js";

const token = "the-token-of-the-teacher";
const smallPhone = { viewport: { width: 360, height: 640 } };

test.use({ serverEnv: { PARLOR_ADMIN_TOKEN: token } });

async function openMembers(browse, server) {
  const owner = await browse(new URL(`admin#token=${token}`, server.url).href, undefined, smallPhone);
  await owner.getByRole("link", { name: "Members", exact: true }).click();
  return owner;
}

async function paste(owner, text) {
  await owner.getByLabel("Paste names").fill(text);
  await button(owner, "Check names").click();
}

const chooseFile = (owner, buffer) =>
  owner.getByLabel("Choose a file").setInputFiles({ name: "class.csv", mimeType: "text/csv", buffer });
const nameField = (owner, number) => owner.getByRole("textbox", { name: `Name ${number}`, exact: true });
const cards = (owner) => owner.getByRole("list", { name: "Members’ cards" }).getByRole("listitem");
const keyOf = (owner, name) => cards(owner).filter({ hasText: name }).locator(".key-card-key").innerText();
const memberRow = (owner, name) => owner.getByRole("listitem", { name, exact: true });

test("a pasted class becomes cards that let its pupils in, and is not doubled by a second paste", async ({
  server,
  browse,
}) => {
  const owner = await openMembers(browse, server);
  await chooseFile(owner, Buffer.from("Anna\nJürgen", "latin1"));
  await expect(owner.getByRole("alert")).toContainText("Line 2 has a letter that is not in UTF-8");

  const list =
    "Nr.;Name;Vorname\n1;Müller;Anna\n2;Schmidt-Hohenberg;Alexandra\n3;Schmidt-Hohenbach;Alexandra\n4;Li;Mei";
  await paste(owner, list);
  await expect(nameField(owner, 1)).toHaveValue("Anna Müller");
  await owner.getByLabel("Name, or first name").selectOption("Column 2: Name");
  await expect(nameField(owner, 1)).toHaveValue("Müller Anna");
  await owner.getByLabel("Name, or first name").selectOption("Column 3: Vorname");
  await expect(nameField(owner, 3)).toHaveValue("Alexandra Schmidt-Hohenb");
  await expect(nameField(owner, 3)).toHaveAccessibleDescription(/too long.*more than once/);
  await expectAccessible(owner);
  await nameField(owner, 3).fill("anna  MÜLLER");
  await expect(nameField(owner, 1)).toHaveAccessibleDescription(/more than once/);
  await nameField(owner, 3).fill("Alex Hohenbach");
  await owner.getByLabel("Add Mei Li").uncheck();
  await button(owner, "Add 3 members").click();
  await expect(cards(owner)).toContainText(["Anna Müller", "Alexandra Schmidt-Hohenb", "Alex Hohenbach"]);
  await expectAccessible(owner);

  const key = await keyOf(owner, "Anna Müller");
  owner.on("dialog", (leaving) => leaving.accept());
  await owner.reload();
  await button(owner, "Done").click();
  await button(owner, "Cancel").click();
  expect(await keyOf(owner, "Anna Müller")).toBe(key);
  const anna = await browse(`${server.url}#auth=${key}`);
  await expect(anna.getByText("Anna Müller").first()).toBeVisible();
  await button(owner, "Done").click();
  await button(owner, "Hide the keys").click();
  await expect(cards(owner)).toHaveCount(0);

  await paste(owner, list);
  await expect(nameField(owner, 1)).toHaveAccessibleDescription(/A member has this name already/);
  await button(owner, "Add 1 member").click();
  await expect(panel(owner, "4 members")).toBeVisible();

  await owner.getByLabel("Find a member").fill("muller");
  await expect(memberRow(owner, "Mei Li")).toHaveCount(0);
  await button(memberRow(owner, "Anna Müller"), "Rename").click();
  await owner.getByLabel("New name").fill("Anni Müller");
  await owner.keyboard.press("Enter");
  await button(memberRow(owner, "Anni Müller"), "New key").click();
  await button(owner, "Make a new key").click();
  expect(await keyOf(owner, "Anni Müller")).not.toBe(key);
  await button(memberRow(owner, "Anni Müller"), "Remove").click();
  await button(owner, "Remove member").click();
  await expect(panel(owner, "3 members")).toBeVisible();
  await expect(cards(owner)).toHaveText([/Mei Li/]);
});

test("a guest's results are kept, and a lost answer neither doubles anyone nor loses a key", async ({
  server,
  browse,
  visit,
}) => {
  const ada = await visit("Ada");
  await winQuickMatch(ada, await visit("Bob"));
  const owner = await openMembers(browse, server);
  await paste(owner, "Ada Lovelace, Cy");
  const guestsPage = await owner.getByRole("link", { name: "Ada", exact: true }).getAttribute("href");
  await owner.getByLabel("Keep the results of the guest Ada").check();
  const loseAnswer = async (route) => {
    await route.fetch();
    await route.abort();
  };
  await owner.route("**/admin/members", loseAnswer, { times: 1 });
  await button(owner, "Add 2 members").click();
  await expect(owner.getByRole("alert")).toContainText("The server did not answer");
  await button(owner, "Add 2 members").click();
  await expect(cards(owner)).toHaveCount(2);
  await expect(panel(owner, "2 members")).toBeVisible();
  await expect(memberRow(owner, "Ada Lovelace").getByRole("link")).toHaveAttribute(
    "href",
    new RegExp(guestsPage.split("/").at(-1)),
  );
});

test("a full list is saved, and its cards print eight to a sheet", async ({ server, browse }) => {
  const owner = await openMembers(browse, server);
  const names = Array.from({ length: 2000 }, (_, index) => `Jörg Wolfgang Weiß ${index + 1}`);
  await chooseFile(owner, Buffer.from(`\ufeff${names.join("\r\n")}`, "utf16le"));
  await owner.getByText("Add 2,000 members").click();
  await owner.getByText("Cards 1,801 to 2,000").click();
  await expect(owner.locator(".key-card path[d]")).toHaveCount(200);
  await expect(owner.locator(".key-card").last()).toContainText("Weiß 2000");
  for (const format of ["A4", "Letter"]) {
    const margin = { top: "15mm", bottom: "15mm", left: "15mm", right: "15mm" };
    const pdf = await owner.pdf({ format, margin });
    expect(pdf.toString("latin1").match(/\/Type \/Page\b/g)).toHaveLength(25);
  }
});

test("the section is in German and fits a phone, and a card has the address for phones", async ({
  server,
  browse,
}) => {
  const onWiFi = async (route) => {
    const health = await (await route.fetch()).json();
    await route.fulfill({ json: { ...health, address: "http://192.168.1.20:8080" } });
  };
  const prepare = (page) => page.route("**/admin/health", onWiFi);
  const owner = await browse(new URL(`admin#token=${token}`, server.url).href, undefined, {
    ...smallPhone,
    locale: "de",
    prepare,
  });
  const english = englishOnly("de");
  const expectGerman = async () => {
    expect(await owner.evaluate(layoutFaults)).toEqual([]);
    const words = (await owner.evaluate(textsOnPage)).flatMap(wordsOf);
    expect(words.filter((word) => english.has(word))).toEqual([]);
  };
  await owner.getByRole("link", { name: "Mitglieder", exact: true }).click();
  await owner.getByLabel("Namen einfügen").fill("Name;Klasse\nLi, Mei;5b\nLi, Mei;5c");
  await button(owner, "Namen prüfen").click();
  await expect(panel(owner, "2 Namen gefunden")).toBeVisible();
  await expectGerman();
  await button(owner, "2 Mitglieder hinzufügen").click();
  await expect(owner.locator(".key-card-address").first()).toHaveText("http://192.168.1.20:8080");
  await expect(owner.getByLabel("Mitglied suchen")).toBeVisible();
  await expectGerman();
});
