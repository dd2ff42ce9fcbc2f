import { startRedis } from "./deployment.js";
import { expect, test } from "./fixtures.js";
import { button, expectAccessible, invite, link, region, resign, settings } from "./scenes.js";

const buyIn = 500;
const sum = (numbers) => numbers.reduce((total, n) => total + n, 0);

/** Someone at a browser, and all that the server has sent them. */
class Player {
  frames = [];

  static async arrive(browse, url, name, options) {
    const player = new Player();
    const prepare = (page) =>
      page.on("websocket", (socket) =>
        socket.on("framereceived", ({ payload }) => player.frames.push(JSON.parse(payload))),
      );
    player.page = await browse(url, name, { prepare, ...options });
    player.board = region(player.page, "Poker");
    return player;
  }

  /** The last state of the evening's nth hand, once it has reached this phase. */
  async hand(n, phase) {
    const find = () => this.frames.findLast((frame) => frame.view?.number === n && frame.phase === phase);
    await expect.poll(find, { intervals: [50] }).toBeDefined();
    return find();
  }

  group = (name) => this.board.getByRole("group", { name, exact: true });
  cards = (name) => this.group(name).locator("[data-card]");

  /** Presses one of the buttons that make a move, and waits until the move has counted. */
  async act(name, press = (control) => control.click()) {
    const control = this.board.locator(".acts").getByRole("button", { name });
    await expect(control).toBeEnabled();
    const answers = () => this.frames.filter(({ type }) => type === "ok").length;
    const before = answers();
    await press(control);
    await expect.poll(answers, { intervals: [20] }).toBeGreaterThan(before);
  }

  /** Puts in as much as the rules allow. */
  async shove() {
    await expect(button(this.board, "Fold")).toBeEnabled();
    if (await button(this.board, "All in").isEnabled()) await button(this.board, "All in").click();
    const mayRaise = await this.board.getByRole("button", { name: /^All in \d/ }).isVisible();
    await this.act(mayRaise ? /^All in \d/ : /^Call/);
  }
}

test.use({ serverEnv: { TEST_WAIT_break: "300ms" } });

test("an evening of poker across two nodes, with a latecomer and a kill -9", async ({
  run,
  serve,
  browse,
}) => {
  const redis = await startRedis(run);
  const nodes = [await serve("--redis", redis.url), await serve("--redis", redis.url)];
  const ada = await Player.arrive(browse, nodes[0].url, "Ada", { viewport: { width: 360, height: 640 } });
  const ticket = await settings(ada.page, "Poker");
  await ticket.getByRole("spinbutton", { name: "Chips to start with" }).fill(String(buyIn));
  await ticket.getByRole("spinbutton", { name: "Big blind" }).fill("20");
  const room = await invite(ada.page, "Poker");
  const lin = await Player.arrive(browse, room.replace(nodes[0].url, nodes[1].url), "Lin");
  await button(ada.page, "Start with those who are here").click();

  /** Each player starts a hand with what they last had, or buys in, and the hand only moves those chips. */
  const purses = [];
  const ends = [];
  async function countChips(n) {
    const end = await ada.hand(n, "finished");
    const { stacks, brought, buy_ins } = end.view;
    expect((await lin.hand(n, "finished")).view.stacks, "the other node's count").toEqual(stacks);
    for (const seat of stacks.keys()) {
      if (end.empty.includes(seat)) continue;
      const { chips = 0, buyIns = 0 } = purses[seat] ?? {};
      expect([brought[seat], buy_ins[seat]]).toEqual(chips > 0 ? [chips, buyIns] : [buyIn, buyIns + 1]);
      purses[seat] = { chips: stacks[seat], buyIns: buy_ins[seat] };
    }
    expect(sum(purses.map(({ chips }) => chips))).toBe(buyIn * sum(purses.map(({ buyIns }) => buyIns)));
    ends.push(end);
    return end.view;
  }

  let sam;
  await test.step("two play a hand, while a latecomer takes a seat", async () => {
    await expect(ada.cards("Your hand")).toHaveCount(2);
    sam = await Player.arrive(browse, room, "Sam");
    await expect(ada.board.locator(".empty", { hasText: "Sam" })).toContainText("Next hand");
    await expect(sam.board).toContainText("Pot 30");
    await expect(sam.board.locator("[data-card]")).toHaveCount(0);
    await button(ada.board, "Pot").click();
    await expect(button(ada.board, "Raise to 60")).toBeInViewport({ ratio: 1 });
    await expectAccessible(ada.page);
    await ada.act("Raise to 60");
    await expect(lin.page.locator(".commentary")).toContainText(/Ada\W* raises to 60\./);
    await lin.act("Fold");
    expect((await countChips(1)).stacks).toEqual([520, 480, 0, 0, 0, 0, 0, 0]);
  });

  await test.step("three play a hand, and a node is killed on the flop", async () => {
    await expect(sam.cards("Your hand")).toHaveCount(2);
    await ada.act("Call 20");
    await lin.act("Call 10");
    await sam.act("Check");
    await expect(lin.cards("Cards on the table")).toHaveCount(3);
    const before = (await lin.hand(2, "playing")).view;
    const sent = lin.frames.length;
    await nodes[1].kill("SIGKILL");
    await nodes[1].restart();
    await expect.poll(() => lin.frames.slice(sent).find(({ view }) => view)?.view).toEqual(before);

    const chips = lin.board.getByRole("textbox", { name: "Chips" });
    await chips.fill("5");
    await expect(button(lin.board, "The least is 20.")).toBeDisabled();
    await chips.fill("45");
    await lin.act("Bet 45", () => chips.press("Enter"));
    for (const player of [sam, ada]) await player.act("Call 45");
    await lin.act("Check");
    await sam.act("Fold");
    for (const player of [ada, lin, ada]) await player.act("Check");
    const { pots, shown } = await countChips(2);
    expect(pots).toMatchObject([{ chips: 195, seats: [0, 1] }]);
    expect(shown[1]).toEqual(before.hand);
  });

  await test.step("all go all in, which makes a side pot", async () => {
    for (const { page, board } of [lin, sam]) {
      await expect(board).toContainText("Hand 3");
      await button(page, "Sit out").click();
      await expect(button(page, "Come back")).toBeVisible();
    }
    for (const player of [lin, sam, ada]) await player.shove();
    const { pots, shown } = await countChips(3);
    expect(pots.map(({ seats }) => seats.length)).toEqual([3, 2]);
    const boards = ada.frames.filter(({ view }) => view?.number === 3).map(({ view }) => view.board.length);
    expect([...new Set(boards)], "the board comes card by card").toEqual([0, 3, 4, 5]);
    await expect(ada.cards("Sam").first()).toHaveAttribute("data-card", shown[2][0]);
    for (const { seat } of pots.flatMap(({ winners }) => winners))
      await expect(ada.group("Who won")).toContainText(`${["Ada", "Lin", "Sam"][seat]} wins`);
    await expectAccessible(ada.page);
  });

  await test.step("one sits out, and resigning folds a hand", async () => {
    await button(lin.page, "Come back").click();
    await expect(ada.board.locator(".empty", { hasText: "Sam" })).toContainText("Sitting out");
    await button(lin.page, "Sit out").click();
    await expect(button(lin.page, "Come back")).toBeVisible();
    await resign(ada.page);
    const { stacks, brought } = await countChips(4);
    expect(stacks.slice(0, 3)).toEqual([brought[0] - 10, brought[1] + 10, 0]);
    await expect(lin.group("Who won")).toContainText("Everyone else folded.");
  });

  await test.step("a hand that was not shown reached only its owner", async () => {
    const players = [ada, lin, sam];
    const kept = [];
    for (const { match, view } of ends) {
      const address = `${nodes[1].url}api/matches/${match}`;
      await expect.poll(async () => (await fetch(address)).status).toBe(200);
      const record = await (await fetch(address)).json();
      expect(record.sealed).toBe(true);
      for (const field of ["seed", "salts", "moves"]) expect(record).not.toHaveProperty(field);
      const replay = await (await fetch(`${address}/views`)).json();
      expect(JSON.stringify(replay)).toContain(JSON.stringify(view.stacks));

      for (const [seat, owner] of players.entries()) {
        if (view.shown[seat] || view.buy_ins[seat] === 0) continue;
        const others = players.filter((other) => other !== owner).flatMap(({ frames }) => frames);
        const heard = others.filter((frame) => !frame.view || frame.match === match);
        const told = JSON.stringify([heard, record, replay]);
        const { hand } = (await owner.hand(view.number, "finished")).view;
        for (const card of hand) expect(told).not.toContain(`"${card}"`);
        kept.push(...hand);
      }
    }
    expect(kept.length).toBeGreaterThanOrEqual(10);
  });

  await test.step("the evening is one line of a history", async () => {
    await link(lin.page, "History").click();
    const evening = lin.page.locator(".sitting");
    await expect(evening).toContainText("4 matches");
    await expect(lin.page.getByRole("main").getByRole("listitem")).toHaveCount(1);
    await evening.locator("summary").click();
    await expect(evening.getByRole("listitem")).toHaveCount(4);
  });
});
