import { expect, test } from "./fixtures.js";
import { englishOnly, textsOnPage, wordsOf } from "./languages.js";
import { button, expectAccessible, expectToFit, invite, plate } from "./scenes.js";

const token = "the-token-of-the-admin";
const smallPhone = { viewport: { width: 360, height: 640 } };

test("a line or a name is reported after a question, where someone reads reports", async ({
  serve,
  browse,
}) => {
  const { url } = await serve("--admin-token", token);
  const reports = async () => {
    const response = await fetch(new URL("/admin/reports", url), {
      headers: { Authorization: `Bearer ${token}` },
    });
    return (await response.json()).reports.map(({ by, about, lines }) => [by.name, about.name, lines.length]);
  };
  const ada = await browse(url, "Ada", smallPhone);
  const room = await invite(ada, "Dice");
  const bob = await browse(room, "Bob");
  await expect(plate(ada, 2)).toContainText("Bob");
  await button(bob, "Hello!").click();

  await button(ada, "Mute Bob").focus();
  await ada.keyboard.press("Tab");
  await ada.keyboard.press("Enter");
  await expect(ada.getByRole("alertdialog")).toContainText("Whoever runs this server will see");
  await expect(button(ada, "Yes, report")).toBeInViewport({ ratio: 1 });
  await expectAccessible(ada);
  await ada.keyboard.press("Escape");
  await expect(button(ada, "Report Bob")).toBeFocused();
  expect(await reports()).toEqual([]);
  await button(ada, "Report Bob").click();
  await button(ada, "Yes, report").click();
  await expect(ada.getByText("has your report about Bob")).toBeVisible();
  expect(await reports()).toEqual([["Ada", "Bob", 1]]);

  // Ada has said nothing, so only the list has her.
  const lin = await browse(url, undefined, { ...smallPhone, locale: "de" });
  await lin.goto(room);
  await button(lin, "Nur zuschauen").click();
  await button(lin, "Jemanden melden").click();
  await expect(button(lin, "Ada melden")).toBeInViewport();
  await button(lin, "Ada melden").click();
  await expectAccessible(lin);
  await expectToFit(lin);
  const english = englishOnly("de");
  expect(wordsOf((await lin.evaluate(textsOnPage)).join(" ")).filter((word) => english.has(word))).toEqual(
    [],
  );
  await button(lin, "Ja, melden").click();
  await expect.poll(async () => (await reports())[0][1]).toBe("Ada");

  const unread = await browse((await serve()).url, "Ada");
  await button(await browse(await invite(unread, "Dice"), "Bob"), "Hello!").click();
  await expect(button(unread, "Mute Bob")).toBeVisible();
  await expect(unread.getByRole("button", { name: /Report/ })).toHaveCount(0);
});
