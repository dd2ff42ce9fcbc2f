import { WebSocket } from "ws";
import { Connection } from "../static/connection.js";
import { expect, test } from "./fixtures.js";
import { button, expectAccessible, invite, link, openRoom, plate, resign, startMatch } from "./scenes.js";

const lines = (page) => page.getByRole("log").locator("p");

test("chat has one-tap phrases and muting, and text stays text", async ({ visit, browse }) => {
  const markup = "<img src=x onerror=a()>";
  const ada = await visit("Ada");
  const lin = await browse(await invite(ada, "Dice"), markup);
  await expect(plate(ada, 2)).toContainText(markup);
  await button(ada, "Good luck!").click();
  await expect(lines(lin)).toHaveText(["Ada: Good luck!"]);
  await lin.getByLabel("Chat message").fill("<b>bold</b> &amp;");
  await lin.keyboard.press("Enter");
  await expect(lines(ada)).toHaveText(["Ada: Good luck!", `${markup}: <b>bold</b> &amp;`]);

  await button(lin, "Mute Ada").click();
  await button(ada, "Hello!").click();
  await expect(lines(ada)).toHaveCount(3);
  await button(lin, "Nice one!").click();
  await expect(lines(lin)).toHaveText([/bold/, /Nice one!/]);
  await button(lin, "Unmute Ada").click();
  await expect(lines(lin)).toHaveCount(4);
});

test("lines outlast a reload, a look at the replay and a lost network, each once", async ({
  server,
  relay,
  browse,
}) => {
  const ada = await browse(server.url, "Ada");
  const room = await invite(ada, "Dice");
  const lin = await browse(room.replace(server.url, relay.url), "Lin");
  await resign(lin);
  await button(ada, "Hello!").click();
  await expect(lines(lin)).toHaveCount(1);
  await lin.reload();
  await expect(lines(lin)).toHaveText(["Ada: Hello!"]);

  await link(lin, "Replay").click();
  await expect(plate(ada, 2)).toContainText("offline");
  await button(ada, "Good game!").click();
  await expect(lines(ada)).toHaveCount(2);
  await lin.goBack();
  await expect(lines(lin)).toHaveCount(2);

  relay.cut();
  await button(ada, "Nice one!").click();
  await expect(lines(ada)).toHaveCount(3);
  relay.mend();
  await expect(lines(lin)).toHaveText(["Ada: Hello!", "Ada: Good game!", "Ada: Nice one!"]);
});

test("a phone shows a sign of unread lines, until they have been seen", async ({ server, browse }) => {
  const { ada, lin } = await startMatch(browse, server.url, "Dice");
  await lin.setViewportSize({ width: 360, height: 560 });
  await expect(lin.getByRole("log")).not.toBeInViewport();
  await button(ada, "Hello!").click();
  await expect(button(lin, "1 new line")).toBeInViewport();
  await button(ada, "Good luck!").click();
  await expectAccessible(lin);
  await button(lin, "2 new lines").click();
  await expect(lines(lin).last()).toBeInViewport();
  await expect(lin.getByText("new line")).toBeHidden();

  await lin
    .locator(".stage-scroller, .board-frame")
    .evaluateAll((all) => all.map((one) => one.scrollTo(0, 0)));
  await lin.reload();
  await expect(lines(lin)).toHaveCount(2);
  // Until the board has loaded, the page is short enough to show the log.
  await expect(lin.locator(".board-frame button").first()).toBeVisible();
  await expect(lin.getByRole("log")).not.toBeInViewport();
  await button(ada, "Nice one!").click();
  await expect(lines(lin)).toHaveCount(3);
  await expect(button(lin, "1 new line")).toBeVisible();
});

test("the first of ten speakers can still be muted", async ({ server, visit }) => {
  const ada = await visit("Ada");
  const room = (await invite(ada, "Dice")).slice(-6);
  for (let count = 1; count <= 10; count++) {
    const speaker = new Connection({ url: server.url, name: `Fan ${count}`, onMessage() {}, WebSocket });
    await speaker.send({ type: "watch", room });
    await speaker.send({ type: "chat", text: "Hello!" });
    speaker.close();
  }
  await expect(lines(ada)).toHaveCount(10);
  await button(ada, "Mute Fan 1").click();
  await expect(lines(ada)).toHaveCount(9);
  await expect(lines(ada).first()).toContainText("Fan 2");
});

test("the shared screen shows the chat, but never what the audience said during a match", async ({
  visit,
  browse,
}) => {
  const screen = await visit();
  const room = await openRoom(screen, "Dice", "Host on this screen");
  const [ada, lin, sam] = [await browse(room, "Ada"), await browse(room, "Lin"), await browse(room, "Sam")];
  await expect(button(ada, "Resign")).toBeVisible();
  await button(sam, "Nice one!").click();
  await expect(lines(sam)).toHaveCount(1);
  await button(ada, "Good luck!").click();
  await expect(lines(screen)).toHaveText(["Ada: Good luck!"]);
  await expect(lines(screen)).toBeInViewport();
  await resign(lin);
  await button(sam, "Good game!").click();
  await expect(lines(screen)).toHaveText(["Ada: Good luck!", "Sam (audience): Good game!"]);
  await screen.reload();
  await expect(lines(screen)).toHaveText(["Ada: Good luck!", "Sam (audience): Good game!"]);
});

test("the host sets the chat, within what the server allows", async ({ serve, browse }) => {
  const { url } = await serve("--chat", "phrases");
  const { ada, lin } = await startMatch(browse, url, "Dice");
  await expect(button(lin, "Hello!")).toBeVisible();
  await expect(lin.getByLabel("Chat message")).toBeHidden();
  await ada.getByText("Host controls").click();
  const rule = ada.getByRole("combobox", { name: "Chat" });
  await expect(rule.getByRole("option")).toHaveText(["Phrases only", "Off"]);
  await rule.selectOption("Off");
  await expect(lin.getByText("Chat is off")).toBeVisible();
  await expect(button(lin, "Hello!")).toBeHidden();
  await rule.selectOption("Phrases only");
  await button(lin, "Hello!").click();
  await expect(lines(ada)).toHaveText(["Lin: Hello!"]);
});
