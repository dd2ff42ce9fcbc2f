import WebSocket from "ws";
import { Connection } from "../static/connection.js";
import { drag, expectOn, field, listedMoves, playMove, playMoves, square, type } from "./chess-scenes.js";
import { expect, test } from "./fixtures.js";
import { button, expectAccessible, invite, link, resign, startMatch } from "./scenes.js";

const note = (page) => page.locator(".premove-note [aria-live]");
const marked = (page) => page.getByRole("button", { name: /premove (from|to) here/ });

/** Makes a move, which the other side's premove must answer. */
async function expectAnswer(page, move, answer) {
  await playMove(page, move);
  await expect(listedMoves(page).last()).toHaveText(answer);
}

test("premoves are made in every way, shown, cancelled, sent and dropped", async ({ visit, browse }) => {
  const ada = await visit("Ada", { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });
  const lin = await browse(await invite(ada, "Chess"), "Lin");
  await expect(field(lin)).toBeVisible();

  const cancellations = [
    () => button(lin, "Cancel the premove").click(),
    () => square(lin, "a4").click(),
    () => square(lin, "a4").click({ button: "right" }),
    () => field(lin).press("Escape"),
  ];
  for (const cancel of cancellations) {
    await drag(lin, "g8", "f6");
    await expect(note(lin)).toHaveText("Premove: knight from g8 to f6");
    await cancel();
    await expect(note(lin)).toHaveText("Premove cancelled.");
    await expect(marked(lin)).toHaveCount(0);
  }
  await drag(lin, "g8", "f6");
  await drag(lin, "d7", "d5");
  await expectAnswer(ada, "e4", "d5");

  await playMoves([ada, lin], "Nc3");
  await square(ada, "c3").tap();
  await expectOn(ada, "e4, white pawn, possible premove");
  await square(ada, "e4").tap();
  await expectOn(ada, "e4, white pawn, premove to here");
  await expectAccessible(ada);
  await expectAnswer(lin, "dxe4", "Nxe4");

  await type(ada, "Nf6");
  await playMove(lin, "h6");
  await expect(listedMoves(lin).last()).toHaveText("Nf6+");
  await type(ada, "axb3");
  await expect(ada.getByText("No pawn of yours can go to b3.")).toBeVisible();
  await playMoves([lin, ada], "exf6 Bc4");
  await type(ada, "Bxe6");
  await playMove(lin, "Qd5");
  await expect(note(ada)).toHaveText("Your premove was not legal, and was dropped.");

  await playMoves([ada, lin], "Nf3");
  await square(ada, "e1").press("Enter");
  await square(ada, "h1").press("Enter");
  await expect(note(ada)).toHaveText("Premove: castle kingside");
  await expectAnswer(lin, "a6", "O-O");
});

test("a premove promotes, and goes with a takeback and with the end", async ({ server, browse }) => {
  const { ada, lin } = await startMatch(browse, server.url, "Chess");
  await playMoves([ada, lin], "e4 d5 exd5 c6 dxc6 Nf6 cxb7");
  await drag(ada, "b7", "a8");
  await button(ada, "Knight").click();
  await expect(note(ada)).toHaveText("Premove: pawn from b7 to a8, as a knight");
  await expectAnswer(lin, "e6", "bxa8=N");

  await type(ada, "Nf3");
  await button(ada, "Take back").click();
  await button(lin, "Accept").click();
  await expect(listedMoves(ada)).toHaveCount(8);
  await expect(note(ada)).toHaveText("Premove cancelled.");
  await playMoves([ada, lin], "bxa8=N Be7 d4");

  await type(ada, "Nf3");
  await expect(marked(ada)).toHaveCount(2);
  await resign(lin);
  await expect(ada.getByText("1–0 · Resignation")).toBeVisible();
  await expect(marked(ada)).toHaveCount(0);
});

test("a premove may follow a move that is on its way, unless another device is first", async ({
  visit,
  browse,
}) => {
  let gate;
  /** Holds back all that Ada sends. Gives a function that lets it through. */
  const hold = () => {
    let release;
    gate = new Promise((resolve) => {
      release = resolve;
    });
    return release;
  };
  const prepare = (page) =>
    page.routeWebSocket(/\/ws$/, (socket) => {
      const upstream = socket.connectToServer();
      socket.onMessage(async (text) => {
        await gate;
        upstream.send(text);
      });
    });
  const ada = await visit("Ada", { prepare });
  const room = await invite(ada, "Chess");
  const lin = await browse(room, "Lin");
  await expect(field(ada)).toBeVisible();

  let release = hold();
  await type(ada, "e4");
  await type(ada, "exd5");
  await expect(note(ada)).toHaveText("Premove: pawn from e4 to d5");
  release();
  await expect(listedMoves(lin)).toHaveCount(1);
  await expectAnswer(lin, "d5", "exd5");
  await playMoves([lin, ada], "Nf6");

  const tablet = await browse(room, undefined, { storageState: await ada.context().storageState() });
  await expect(field(tablet)).toBeVisible();
  release = hold();
  await type(ada, "Nc3");
  await type(ada, "Nf3");
  await expect(marked(ada)).toHaveCount(2);
  await playMove(tablet, "a3");
  await expect(note(ada)).toHaveText("Premove cancelled.");
  release();
  await expect(marked(ada)).toHaveCount(0);
});

test("blitz with premoves through 150 ms of delay costs no time for the delay", async ({
  server,
  relay,
  visit,
  browse,
}) => {
  const [roundTripMs, incrementMs] = [150, 2000];
  const ada = await visit("Ada");
  const room = await invite(ada, "Chess", { Clock: "3 min + 2 s" });
  relay.delayMs = roundTripMs / 2;
  const lin = await browse(room.replace(server.url, relay.url), "Lin");

  // A spectator with no delay notes when each move is made.
  const madeAt = [];
  const onMessage = ({ view }) => {
    if (view) madeAt[view.moves.length] ??= performance.now();
  };
  const sam = new Connection({ url: server.url, name: "Sam", WebSocket, onMessage });
  await sam.send({ type: "watch", room });

  const line = "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6 O-O Bd6 d4 exd4 Qxd4 f6 Re1 Ne7 Nc3 O-O Be3 Be6".split(" ");
  for (let ply = 0; ply < line.length; ply += 2) {
    await expect(listedMoves(lin)).toHaveCount(ply);
    await type(lin, line[ply + 1]);
    await expect(marked(lin)).toHaveCount(2);
    await expectAnswer(ada, line[ply], line[ply + 1]);
  }
  await resign(ada);
  const address = await link(ada, "Download the record").evaluate(({ href }) => href);
  const { moves } = await (await ada.request.get(address)).json();
  sam.close();

  // The browser's own time is charged, and a busy machine stretches it. So the test is of what is left over.
  const forgiven = moves.flatMap((step, index) => {
    if (step.seat === 0) return [];
    const took = madeAt[index + 1] - madeAt[index];
    const charged = moves[index - 1].banks_ms[1] + incrementMs - step.banks_ms[1];
    return took - charged;
  });
  expect(forgiven).toHaveLength(line.length / 2);
  const median = forgiven.toSorted((a, b) => a - b)[forgiven.length / 2];
  expect(median).toBeGreaterThan(0.9 * roundTripMs);
});
