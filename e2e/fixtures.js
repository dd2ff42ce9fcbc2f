import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { Program } from "./programs.js";
import { Relay } from "./relay.js";
import { giveName } from "./scenes.js";

export { expect };

/** The variables of whoever runs the tests, less those that would configure a server or get its warning. */
const inherited = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(PARLOR_.*|PORT|REDIS_URL|STATE_DIRECTORY)$/.test(name)),
);

export const test = base.extend({
  /** A directory that lasts as long as the test. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  scratch: async ({}, use) => {
    const directory = await mkdtemp(join(tmpdir(), "parlor-e2e-"));
    await use(directory);
    await rm(directory, { recursive: true, force: true });
  },

  /** run(command, args, {env}) starts a Program in the scratch directory, and ends it with the test. */
  run: async ({ scratch }, use, testInfo) => {
    const running = [];
    await use((command, args = [], { env } = {}) => {
      const program = new Program(command, args, { cwd: scratch, env: { ...inherited, ...env } });
      running.push({ command, program });
      return program;
    });
    for (const { command, program } of running.reverse()) {
      await program.kill();
      if (testInfo.status !== testInfo.expectedStatus)
        await testInfo.attach(command, { body: program.output });
    }
  },

  /** The server that serve starts. */
  binary: [process.env.PARLOR_BIN, { scope: "worker" }],

  /** Variables for the servers that serve starts. */
  serverEnv: [{}, { option: true }],

  /** serve(...flags) starts the real server on loopback: {url, kill(signal), restart(binary)}. */
  serve: async ({ run, scratch, binary, serverEnv }, use) => {
    await use(async (...flags) => {
      const store = flags.includes("--redis") ? [] : ["--data", await mkdtemp(join(scratch, "data-"))];
      let address = "127.0.0.1:0";
      let program;
      const start = async (build = binary) => {
        program = run(build, ["serve", "--addr", address, ...store, ...flags], { env: serverEnv });
        const [, port] = await program.prints(/"url":"http:[^"]*:(\d+)\/?"/);
        address = `127.0.0.1:${port}`;
      };
      await start();
      return { url: `http://${address}/`, address, kill: (signal) => program.kill(signal), restart: start };
    });
  },

  /** A server of the test's own. */
  server: async ({ serve }, use) => use(await serve()),

  /** A network in front of the test's server. */
  relay: async ({ server }, use) => {
    const relay = await Relay.to(server.address);
    await use(relay);
    relay.close();
  },

  /**
   * browse(url, name, options) opens the URL in a browser context of its own, and gives the name
   * if there is one. An uncaught error or a breach of the Content-Security-Policy fails the test.
   */
  browse: async ({ browser, run: _outlivesThePages }, use) => {
    const contexts = [];
    const faults = [];
    await use(async (url, name, { prepare, ...options } = {}) => {
      const context = await browser.newContext(options);
      contexts.push(context);
      context.on("weberror", (error) => faults.push(error.error().stack));
      context.on("console", (message) => {
        // The browser itself reports refused sockets and error statuses, which tests bring about.
        const expected = /^(WebSocket connection to|Failed to load resource)/.test(message.text());
        if (message.type() === "error" && !expected) faults.push(message.text());
      });
      const page = await context.newPage();
      await prepare?.(page);
      await page.goto(url);
      if (name) await giveName(page, name);
      return page;
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(faults).toEqual([]);
  },

  /** visit(name, options) opens the lobby of the test's server. */
  visit: async ({ server, browse }, use) => use((name, options) => browse(server.url, name, options)),
});
