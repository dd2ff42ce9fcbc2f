// A teacher's whole way, as docs/teachers.md has it. The only commands are the start and the restore.
import { join } from "node:path";
import { IntlMessageFormat } from "../static/lib/messageformat.js";
import { expect, test } from "./fixtures.js";
import { catalogOf } from "./node/texts.js";
import { findProgram } from "./programs.js";
import { banner, button, link, onHomeNetwork } from "./scenes.js";

const laptop = { locale: "de-DE" };
const phone = { locale: "de-DE", viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true };

/** Two columns of a spreadsheet, with their heading. */
const classList = "Nachname\tVorname\r\nMüller\tJörg\r\nYılmaz\tAyşe\r\nNowak\tLena\r\nBraun\tIda\r\n";
const names = ["Jörg Müller", "Ayşe Yılmaz", "Lena Nowak", "Ida Braun"];

const german = catalogOf("static", "de");

/** A text as the page has it in German. */
function de(text, values) {
  expect(german[text], `the German for "${text}"`).toBeTruthy();
  return new IntlMessageFormat(german[text], "de").format(values);
}

const press = (within, text, values) => button(within, de(text, values)).click();
const openSection = (owner, title) =>
  owner
    .locator(".owner-tabs")
    .getByRole("link", { name: de(title) })
    .click();

/** Starts the server in a terminal, and reads its links from there. Ending the terminal is closing the window. */
async function startInTerminal(run, binary, data) {
  const command = `exec "$PROGRAM" --addr 127.0.0.1:0 --data ${data}`;
  const env = { PROGRAM: binary, SHELL: "/bin/sh" };
  const terminal = run(findProgram("script"), ["--quiet", "--flush", "--command", command, "/dev/null"], {
    env,
  });
  const [ownersLink, url] = await terminal.prints(/(http:\S+\/)admin#token=\S+(?=\s)/);
  return { terminal, ownersLink, url };
}

async function typeKey(page, key) {
  await page.getByLabel(de("Your key")).fill(key.toLowerCase().replaceAll("-", " "));
  await press(page, "Come in");
}

async function expectReport(owner) {
  await openSection(owner, "Reports");
  await expect(owner.locator(".owner-reports h2")).toHaveText(
    de("{by} reported {about}", { by: "Ayşe Yılmaz", about: "Lena Nowak" }),
  );
  await expect(owner.locator(".owner-lines li")).toHaveText([`Lena Nowak${de("Nice one!")}`]);
}

async function expectPodium(page) {
  const places = page.getByRole("list", { name: de("Podium") }).getByRole("listitem");
  await expect(places).toHaveText([/^1\.Jörg Müller/, /^2\.Ayşe Yılmaz/, /^3\.Lena Nowak/]);
}

test("from an empty directory to a class's tournament in German, a report and a restore", async ({
  run,
  binary,
  scratch,
  browse,
}) => {
  const first = await startInTerminal(run, binary, "first");
  const owner = await browse(first.ownersLink, "", laptop);

  await test.step("the teacher sets it up for a class", async () => {
    await openSection(owner, "Settings");
    await owner.getByLabel(de("Name of the site")).fill("Klasse 7b");
    await press(owner, "Save");
    await expect(link(owner, "Klasse 7b")).toBeVisible();
    await press(owner, "Set up for a class");
    await link(owner, de("Next: add your class and print their cards")).click();
  });

  const keys = await test.step("and pastes the list, which gives cards", async () => {
    await owner.getByLabel(de("Paste names")).fill(classList);
    await press(owner, "Check names");
    await press(owner, "{count, plural, one {Add # member} other {Add # members}}", { count: names.length });
    await expect(owner.locator(".key-card-name")).toHaveText(names);
    return owner.locator(".key-card-key").allTextContents();
  });

  const screen = await test.step("opens a tournament on the projector", async () => {
    const screen = await browse(first.url, "", laptop);
    await expect(screen.getByRole("heading")).toHaveText("Klasse 7b");
    await typeKey(screen, keys[3]);
    await link(screen, de("Tournament")).click();
    const games = screen.getByLabel(de("Game"), { exact: true });
    await games.selectOption("rps");
    await expect(games.locator("[value=blackjack]")).toHaveCount(0);
    await screen.getByRole("radio", { name: new RegExp(`^${de("Knockout")}`) }).check();
    await press(screen, "Open the tournament");
    await expect(screen).toHaveURL(/\/t\/\w{6}$/);
    return screen;
  });
  const code = screen.url().slice(-6);

  const [joerg, ayse, lena] = await test.step("one pupil scans a card, and two type their key", async () => {
    const front = onHomeNetwork(first.url);
    const phones = [];
    for (const [index, key] of keys.slice(0, 3).entries()) {
      const scans = index === 0;
      const page = await browse(scans ? `${front}#auth=${key}` : `${front}t/${code}`, "", phone);
      if (scans) {
        await page.getByLabel(de("Room code")).fill(code);
        await press(page, "Go");
      } else {
        await typeKey(page, key);
      }
      await press(page, "[tournament] Enter");
      await expect(banner(page)).toHaveText(de("You are in, {name}", { name: names[index] }));
      phones.push(page);
    }
    return phones;
  });

  await test.step("they play, and one reports another", async () => {
    await press(screen, "Start");
    await press(lena, "Nice one!");
    await expect(lena.locator(".chat").getByRole("textbox")).toHaveCount(0);
    await press(ayse.locator(".chat-line"), "Report {name}", { name: "Lena Nowak" });
    await press(ayse, "Yes, report");
    await button(ayse, "Papier").click();
    await button(lena, "Stein").click();
    await button(joerg, "Papier").click();
    await expect(ayse.locator(".plates")).toContainText("Jörg");
    await button(ayse, "Stein").click();
    await expectPodium(screen);
    await expectReport(owner);
  });

  const second = await test.step("the backup is restored into a new directory", async () => {
    await openSection(owner, "Overview");
    const downloading = owner.waitForEvent("download");
    await press(owner, "Download a backup");
    const download = await downloading;
    await download.saveAs(join(scratch, download.suggestedFilename()));
    for (const page of [owner, screen, joerg, ayse, lena]) await page.close();
    await first.terminal.kill("SIGTERM");

    const restore = run(binary, ["restore", download.suggestedFilename(), "--data", "second"]);
    expect(await restore.exited, restore.output).toBe(0);
    return startInTerminal(run, binary, "second");
  });

  await test.step("which has the same door, keys, results and report", async () => {
    const page = await browse(`${second.url}t/${code}`, "", laptop);
    await expect(page.getByRole("heading")).toHaveText("Klasse 7b");
    await typeKey(page, keys[3]);
    await expectPodium(page);
    for (const [index, matches] of [1, 2, 1].entries()) {
      await page.goto(`${second.url}me#auth=${keys[index]}`);
      await expect(page.getByRole("heading", { level: 1 })).toContainText(names[index]);
      await expect(page.getByRole("link", { name: /Schere, Stein, Papier/ })).toHaveCount(matches);
    }
    await expectReport(await browse(second.ownersLink, "", phone));
  });
});
