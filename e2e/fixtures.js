import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { binaryOf, inherited, Program, startServer } from "./programs.js";
import { Relay } from "./relay.js";
import { giveName } from "./scenes.js";

export { expect };

function hideShield() {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(".press-shield { display: none }");
  document.adoptedStyleSheets.push(sheet);
}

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

  /** The program that serve starts. */
  binary: [binaryOf("parlor"), { option: true }],

  /** Whether its matches all have the same draws. */
  fixedDraws: [false, { option: true }],

  /** Variables for the servers that serve starts. */
  serverEnv: [{}, { option: true }],

  /** serve(...flags) starts the real server on loopback: {url, kill(signal), restart(binary)}. */
  serve: async ({ run, scratch, binary, fixedDraws, serverEnv }, use) => {
    const env = { ...serverEnv, TEST_FIXED_DRAWS: fixedDraws ? "1" : "" };
    await use(async (...flags) => {
      const store = flags.includes("--redis") ? [] : ["--data", await mkdtemp(join(scratch, "data-"))];
      return startServer((command, args) => run(command, args, { env }), binary, [...store, ...flags]);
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

  /** Whether a second click on one spot waits for the page's shield against double taps. */
  pressShield: [false, { option: true }],

  /**
   * browse(url, name, options) opens the URL in a browser context of its own, and gives the name
   * if there is one. An uncaught error or a breach of the Content-Security-Policy fails the test.
   */
  browse: async ({ browser, pressShield, run: _outlivesThePages }, use) => {
    const contexts = [];
    const faults = [];
    await use(async (url, name, { prepare, ...options } = {}) => {
      const context = await browser.newContext(options);
      contexts.push(context);
      if (!pressShield) await context.addInitScript(hideShield);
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
