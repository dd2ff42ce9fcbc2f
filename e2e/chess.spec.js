import { partsOf, reaches, squares, standsOf } from "../games/chess/position.js";
import { pieceName } from "../games/chess/words.js";
import { centre, drag, expectOn, field, square, type } from "./chess-scenes.js";
import { expect, test } from "./fixtures.js";
import { banner, button, expectAccessible, invite, link, resign, startMatch, withMotion } from "./scenes.js";

test.use(withMotion);

const sheet = (page) => page.getByRole("list", { name: "Moves" });
const listed = (page) => sheet(page).getByRole("button");
const corner = (page) => page.getByRole("grid").getByRole("button").first();

/** Types moves for each side in turn, from wherever the match stands. */
async function play(pages, moves, afterEach) {
  let ply = await listed(pages[0]).count();
  for (const text of moves.split(" ")) {
    await type(pages[ply++ % 2], text);
    for (const page of pages) await expect(listed(page)).toHaveCount(ply);
    await afterEach?.();
  }
}

/** What each square is called, going by the server's FEN. */
const namesBy = (fen) =>
  [
    ...fen
      .split(" ")[0]
      .replaceAll("/", "")
      .replace(/\d/g, (empty) => " ".repeat(empty)),
  ].map((piece, index) => (piece === " " ? squares[index] : `${squares[index]}, ${pieceName(piece)}`));

test("the board agrees with the server through every kind of move, and the replay tells them", async ({
  server,
  browse,
}) => {
  const states = new Map();
  const overhear = (url, name) =>
    browse(url, name, {
      prepare: (page) =>
        page.on("websocket", (socket) =>
          socket.on("framereceived", ({ payload }) => {
            const state = JSON.parse(payload);
            if (state.view) states.set(page, state);
          }),
        ),
    });
  const { ada, lin } = await startMatch(overhear, server.url, "Chess");
  const game = "e4 Nc6 e5 d5 exd6 Be6 dxc7 Qd7 Nf3 Rd8 cxd8=N Qxd8 Be2 g6 O-O Bg7 d3 Nf6 a3 O-O";
  await play([ada, lin], game, async () => {
    const names = await ada
      .locator("[data-square]")
      .evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel));
    expect(names).toEqual(namesBy(states.get(ada).view.fen));
    for (const { view, you } of states.values()) {
      const { position } = standsOf(view.moves).at(-1);
      const parts = (you.moves ?? []).map(partsOf);
      expect(parts.filter(({ from, to }) => !reaches(position, from, to))).toEqual([]);
    }
  });
  await expect(listed(lin)).toHaveText(game.split(" "));
  const white = lin.getByRole("group", { name: "White" });
  await expect(white.getByRole("img")).toHaveAccessibleName("Captured: rook, pawn, pawn");
  await expect(white).toContainText(/\+6.*king g1, queen d1, rook a1, rook f1/s);

  await resign(lin);
  await expect(lin.getByText("1–0 · Resignation")).toBeVisible();
  await lin.goto(`${server.url}m/${states.get(lin).match}`);
  const captions = {
    5: "moved the pawn from e5 to d6 and took a pawn en passant.",
    11: "moved the pawn from c7 to d8, took a rook and promoted to a knight.",
    15: "castled kingside.",
  };
  for (const [step, words] of Object.entries(captions)) {
    await lin.getByRole("slider").fill(step);
    await expect(lin.locator(".projector")).toContainText(words);
  }
  await expectOn(lin, "g1, white king");
  await expect(link(lin, "Download the record")).toBeVisible();
  await expect(lin.getByText("Fairness")).toHaveCount(0);
  await expectAccessible(lin);
});

test("pieces move by drag and by tap, and a rematch turns the board", async ({ server, browse }) => {
  const { ada, lin, room } = await startMatch(browse, server.url, "Chess");
  const sam = await browse(room, "Sam");
  await expect(corner(lin)).toHaveAccessibleName("h1, white rook");
  await expect(corner(sam)).toHaveAccessibleName("a8, black rook");
  await expect(field(sam)).toHaveCount(0);
  await button(sam, "Flip the board").click();
  await expect(corner(sam)).toHaveAccessibleName("h1, white rook");

  await drag(ada, "f2", "f5");
  await drag(ada, "f2", undefined);
  await drag(ada, "f2", "f3");
  await expect(listed(lin)).toHaveText(["f3"]);
  await square(lin, "e7").click();
  await expect(lin.getByRole("button", { name: "legal move" })).toHaveCount(2);
  await square(lin, "e5").click();
  await expect(square(ada, "e5")).toHaveAccessibleDescription("moved last");
  await drag(ada, "g2", "g4");
  await expectOn(lin, "g4, white pawn");
  await drag(lin, "d8", "h4");
  await expectOn(sam, "e1, white king, in check");
  await expect(sam.locator(".commentary")).toContainText("moved the queen from d8 to h4. Checkmate.");
  await expect(sam.getByText("0–1 · Checkmate")).toBeVisible();
  await expect(link(ada, "Download the record")).toBeVisible();
  await expect(ada.getByText("Fairness")).toHaveCount(0);

  for (const page of [ada, lin]) await button(page, "Rematch").click();
  await expect(corner(ada)).toHaveAccessibleName("h1, white rook");
  await drag(lin, "e2", "e4");
  await expect(listed(ada)).toHaveText(["e4"]);
});

test("a move shows at once, and is put back with the reason if it is refused", async ({ server, browse }) => {
  let gate;
  const held = (url, name) =>
    browse(url, name, {
      prepare: (page) =>
        page.routeWebSocket(/\/ws$/, (socket) => {
          const upstream = socket.connectToServer();
          socket.onMessage(async (text) => {
            await gate;
            upstream.send(text);
          });
        }),
    });
  const { ada, lin } = await startMatch(held, server.url, "Chess");
  await play([ada, lin], "d4 e6 Nc3 Bb4");
  let open;
  gate = new Promise((resolve) => {
    open = resolve;
  });
  await drag(ada, "c3", "e4");
  await expectOn(ada, "e4, white knight");
  open();
  await expect(ada.locator(".notices")).toContainText(/king|check/);
  await expectOn(ada, "c3, white knight");
  await play([ada, lin], "Bd2");
});

test("earlier moves can be looked at while the match goes on", async ({ server, browse }) => {
  const { ada, lin } = await startMatch(browse, server.url, "Chess");
  await play([ada, lin], "e4 e5 Nf3");
  await button(ada, "e4").click();
  await expectOn(ada, "e7, black pawn");
  await type(lin, "Nc6");
  await expect(listed(ada)).toHaveCount(4);
  await expectOn(ada, "b8, black knight");
  await ada.keyboard.press("ArrowRight");
  await expect(button(ada, "e5")).toBeFocused();
  await expect(ada.getByText("Move 1, Black: e5")).toBeAttached();
  await button(ada, "Starting position").click();
  await expectOn(ada, "e2, white pawn");
  await button(ada, "Current position").click();
  await expectOn(ada, "c6, black knight");

  await button(ada, "Previous move").click();
  await square(ada, "a4").click();
  await expect(button(ada, "Nc6")).toHaveAttribute("aria-current", "step");
});

test("the keyboard moves, promotes and castles", async ({ server, browse }) => {
  const { ada, lin } = await startMatch(browse, server.url, "Chess");
  const press = async (page, keys) => {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
  };
  await square(ada, "e2").focus();
  await press(ada, "Enter ArrowUp ArrowUp Enter");
  await expect(banner(lin)).toHaveText("Black to move");
  await square(lin, "e7").focus();
  await press(lin, "ArrowRight Space ArrowUp ArrowUp Space");
  await expect(listed(ada)).toHaveText(["e4", "d5"]);
  await expect(square(ada, "e4")).toBeFocused();

  await type(lin, "e3");
  await expect(lin.getByText("No pawn of yours can go to e3.")).toBeVisible();
  await play([ada, lin], "exd5 c6 dxc6 Nf6 cxb7 e6 Nf3 Be7");
  await type(ada, "bxa8");
  await expect(button(ada, "Queen")).toBeFocused();
  await expectAccessible(ada);
  await press(ada, "Escape");
  await expect(field(ada)).toBeFocused();
  await expectOn(ada, "a8, black rook");
  await square(ada, "b7").focus();
  await press(ada, "Enter ArrowUp ArrowLeft Enter");
  await expect(button(ada, "Queen")).toBeFocused();
  await press(ada, "Tab Enter");
  await expectOn(lin, "a8, white rook");
  await expect(square(ada, "a8")).toBeFocused();

  await square(lin, "e8").press("Enter");
  await square(lin, "h8").press("Enter");
  await expect(listed(ada).last()).toHaveText("O-O");
});

test("the board fills a small phone, and follows a finger", async ({ visit, browse }) => {
  const ada = await visit("Ada", { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });
  const lin = await browse(await invite(ada, "Chess"), "Lin");
  await expect(ada.getByRole("grid")).toBeInViewport({ ratio: 1 });
  expect(await ada.getByRole("grid").boundingBox()).toMatchObject({ x: 0, width: 360, height: 360 });

  await square(ada, "e2").tap();
  await square(ada, "e4").tap();
  await expect(listed(lin)).toHaveText(["e4"]);
  await play([ada, lin], "e5");

  // The drag comes last: Chromium takes so quick a one for a fling, and may swallow the next tap to stop it.
  const screen = await ada.context().newCDPSession(ada);
  const touch = (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", await centre(ada, "g1"));
  for (const name of ["g2", "f3"]) await touch("touchMove", await centre(ada, name));
  await touch("touchEnd");
  await expectOn(lin, "f3, white knight");
  await expectAccessible(ada);
});
