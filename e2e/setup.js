import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildGo } from "./programs.js";

/** Lets a test shorten a long wait, as in TEST_WAIT_absent=3s. See internal/timing. */
const settableWaits = "-ldflags=-X github.com/parlor/parlor/internal/timing.prefix=TEST_WAIT_";

/** Builds the server once for all the tests, unless PARLOR_BIN names one. */
export default async function setup() {
  if (process.env.PARLOR_BIN) return;
  const directory = await mkdtemp(join(tmpdir(), "parlor-e2e-"));
  process.env.PARLOR_BIN = await buildGo("cmd/parlor", join(directory, "parlor"), settableWaits);
  return () => rm(directory, { recursive: true });
}
