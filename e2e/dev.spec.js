import { cp, readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "./fixtures.js";
import { binaryOf, root } from "./programs.js";
import { button, expectAccessible, invite, link, phone } from "./scenes.js";

const example = "examples/connect-four";
const column = (page, n) => page.getByRole("button", { name: `Column ${n}:` });
const seat = (page, n) => page.getByRole("button", { name: `Seat ${n}:` });
const expectShown = (choice) => expect(choice).toHaveAttribute("aria-pressed", "true");

test("with --dev one window plays every seat and follows edits", async ({ run, scratch, browse }) => {
  const folder = join(scratch, "my-game");
  for (const file of ["board.js", "board.css"]) await cp(join(root, example, file), join(folder, file));
  const [url] = await run(binaryOf("connect-four"), ["--dev", "--addr", "127.0.0.1:0"]).prints(
    /http:\/\/127\.0\.0\.1:\d+(?=")/,
  );

  const ada = await browse(url, "Ada", phone);
  await invite(ada, "Connect Four");
  await button(ada, "Play every seat").click();
  for (const [i, n] of [1, 2, 1].entries()) {
    await expectShown(seat(ada, i % 2));
    await column(ada, n).click();
  }
  await expectShown(seat(ada, 1));
  await button(ada, "Spectator").click();
  await expect(button(ada, "Resign")).toBeHidden();
  await expect(column(ada, 1)).toHaveAccessibleName("Column 1: red, red");
  await expect(column(ada, 1)).toBeDisabled();
  await seat(ada, 1).click();
  await expect(column(ada, 1)).toBeEnabled();
  await expectAccessible(ada);

  // A file is replaced in one step, so that each edit is one reload.
  const edit = async (file, change) => {
    await writeFile(join(scratch, file), change(await readFile(join(root, example, file), "utf8")));
    await rename(join(scratch, file), join(folder, file));
  };
  await edit("board.css", (style) => `${style} .disc { opacity: 0.75 }`);
  await expect(ada.locator(".disc").first()).toHaveCSS("opacity", "0.75");
  await edit("board.js", (script) => `${script} }`);
  await expect(ada.getByText("SyntaxError")).toBeVisible();
  await edit("board.js", (script) => script.replace("Column ", "Chute "));

  await expect(ada.getByRole("button", { name: "Chute 7:" })).toBeEnabled();

  await link(ada, "Parlor").click();
  await expect(ada.getByRole("heading", { name: "Playing as Ada" })).toBeVisible();
});

test.describe("a game that panics", () => {
  test.use({ binary: binaryOf("custom") });

  test("shows where, and after which moves, with --dev", async ({ serve, browse }) => {
    const ada = await browse((await serve("--dev")).url, "Ada", phone);
    await invite(ada, "Fragile");
    await button(ada, "Play every seat").click();
    for (const [index, move] of ["pass", "break"].entries()) {
      await expectShown(seat(ada, index));
      await button(ada, move).click();
    }
    const panic = ada.locator(".dev-fault");
    await expect(panic.getByRole("alert")).toHaveText("The game broke: <b>broken</b>.");
    await expect(panic.locator("pre")).toHaveText(/^main\.\(\*match\)\.Apply/);
    await expect(panic.getByRole("listitem")).toHaveText(['Seat 0: "pass"', 'Seat 1: "break"']);
    await expectAccessible(ada);

    await link(ada, "Parlor").click();
    await expect(ada.getByRole("heading", { name: "Playing as Ada" })).toBeVisible();
  });
});
