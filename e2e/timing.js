// Times the page's first load on a slow phone, and the JavaScript client: node e2e/timing.js [binary]
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium, devices } from "@playwright/test";
import WebSocket from "ws";
import { Connection } from "../static/connection.js";
import { binaryOf, build, findProgram, inherited, Program, startServer } from "./programs.js";

// Lighthouse's slow phone.
const roundTripMs = 150;
const bytesPerMs = 200;
const cpuSlowdown = 4;
const rounds = Number(process.env.ROUNDS ?? 3);

/** A slow network in front of a server. A new connection takes a round trip, and all share the bandwidth. */
async function slowNetwork(address) {
  const [host, port] = address.split(":");
  const network = { bytes: 0 };
  let freeAt = 0;
  const carry = (from, to, arrivalOf) => {
    let sent = Promise.resolve();
    const later = (at, action) => {
      sent = sent.then(() => sleep(Math.max(0, at - performance.now()))).then(action);
    };
    from.on("data", (data) => later(arrivalOf(data), () => to.write(data)));
    from.on("close", () => later(0, () => to.destroy()));
    from.on("error", () => {});
  };
  const relay = createServer({ noDelay: true }, (phone) => {
    const server = connect({ host, port: Number(port), noDelay: true });
    const openAt = performance.now() + roundTripMs;
    carry(phone, server, () => Math.max(openAt, performance.now()) + roundTripMs / 2);
    carry(server, phone, ({ length }) => {
      network.bytes += length;
      freeAt = Math.max(freeAt, performance.now()) + length / bytesPerMs;
      return freeAt + roundTripMs / 2;
    });
  });
  await once(relay.listen(0, "127.0.0.1").unref(), "listening");
  return Object.assign(network, { url: `http://127.0.0.1:${relay.address().port}/` });
}

/** Opens a page, and gives the time until it shows something. */
async function visit(context, network, path, selector) {
  const page = await context.newPage();
  const devtools = await context.newCDPSession(page);
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: cpuSlowdown });
  network.bytes = 0;
  await page.goto(network.url + path, { waitUntil: "commit" });
  const shown = await page.waitForFunction(
    (css) => document.querySelector(css) && performance.now(),
    selector,
  );
  const files = await page.evaluate(() =>
    performance.getEntriesByType("resource").map((file) => file.toJSON()),
  );
  if (process.env.FILES) console.table(files, ["name", "startTime", "responseEnd", "transferSize"]);
  const requests = 1 + files.filter((file) => file.transferSize > 0).length;
  return { page, ms: await shown.jsonValue(), kB: network.bytes / 1000, requests };
}

/** Connects a player, and gives each state to onState. */
function player(settings, onState) {
  const onMessage = (message) => message.type === "state" && onState(message, connection);
  const connection = new Connection({ ...settings, name: "Ada", WebSocket, onMessage });
  return connection;
}

/** Starts a match of chess against the computer, and gives the path of its room. */
async function startChess(url, token) {
  let room;
  const connection = player({ url, token }, (state) => {
    room = state.room;
  });
  await connection.send({ type: "create", game: "chess", bots: 1 });
  await connection.send({ type: "ready" });
  connection.close();
  return `r/${room}`;
}

async function timePage(server, browser, note) {
  const network = await slowNetwork(server.address);
  const time = async (what, phone, path, selector) => {
    const { page, ...figures } = await visit(phone, network, path, selector);
    note(what, figures);
    return page;
  };
  const phone = await browser.newContext(devices["Moto G4"]);
  const page = await time("first visit: the name form", phone, "", "#name");
  await page.fill("#name", "Ada");
  await page.press("#name", "Enter");
  await page.waitForSelector("text=Change name");
  const token = await page.evaluate(() => JSON.parse(localStorage["parlor/player"]).token);
  await page.close();
  await (await time("second visit: the lobby, with who is online", phone, "", ".online-list")).close();
  const room = await startChess(server.url, token);
  await (await time("second visit: a board not seen before", phone, room, ".chess")).close();
  await time("third visit: that board", phone, room, ".chess");
  await phone.close();
  const guest = await browser.newContext(devices["Moto G4"]);
  await time("first visit: a board", guest, room, ".chess");
  await guest.close();
}

/** Has 50 rooms play dice as fast as they can. */
async function timeClient(server, note) {
  const all = [];
  let moves = 0;
  const ignore = () => {};
  const play = ({ phase, you, seats }, connection) => {
    if (phase !== "playing" && !seats[you.seat].ready) connection.send({ type: "ready" }).catch(ignore);
    if (you.moves.length > 0)
      connection.send({ type: "move", n: you.n, move: "roll" }).then(() => moves++, ignore);
  };
  for (let i = 0; i < 50; i++) {
    const host = player({ url: server.url }, (state, connection) => {
      if (!state.seats[1]) {
        const guest = player({ url: server.url }, play);
        guest.send({ type: "join", room: state.room });
        all.push(guest);
      } else play(state, connection);
    });
    host.send({ type: "create", game: "dice", clock: 0 });
    all.push(host);
  }
  await sleep(2000); // for the compiler
  const before = { moves, cpu: process.cpuUsage() };
  await sleep(1000);
  const { user, system } = process.cpuUsage(before.cpu);
  note("the client's CPU for a move", { µs: (user + system) / (moves - before.moves) });
  for (const connection of all) connection.close();
}

if (!process.argv[2]) await build(["parlor"]);
const data = await mkdtemp(join(tmpdir(), "parlor-timing-"));
const run = (command, args) => new Program(command, args, { env: inherited });
const flags = ["--data", data, "--rate", "0", "--max-conns-per-ip", "0"];
const server = await startServer(run, process.argv[2] ?? binaryOf("parlor"), flags);
const browser = await chromium.launch({ executablePath: findProgram("chromium-headless-shell", "chromium") });
const taken = {};
const note = (what, figures) => {
  taken[what] = [...(taken[what] ?? []), figures];
};
try {
  for (let round = 0; round < rounds; round++) await timePage(server, browser, note);
  await timeClient(server, note);
} finally {
  await browser.close();
  await server.kill();
  await rm(data, { recursive: true });
}
for (const [what, all] of Object.entries(taken)) {
  const median = (unit) => all.map((figures) => figures[unit]).sort((a, b) => a - b)[all.length >> 1];
  console.log(
    `${what}:`,
    Object.keys(all[0])
      .map((unit) => `${Math.round(median(unit))} ${unit}`)
      .join(", "),
  );
}
