import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base } from "./fixtures.js";
import { buildWith } from "./programs.js";

/** @param {string} source */
const ignoreSeedAndSalts = (source) =>
  source.replace(/^func newRand\(.*\{$/m, "$&\nseed, salts = [32]byte{}, nil");

/** Tests whose server makes the same draws in every match, so that they can reach a rare ending at will. */
export const test = base.extend({
  binary: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const directory = await mkdtemp(join(tmpdir(), "parlor-e2e-"));
      await use(await buildWith(directory, "games/rand.go", ignoreSeedAndSalts));
      await rm(directory, { recursive: true });
    },
    { scope: "worker", timeout: 360_000 },
  ],
});
