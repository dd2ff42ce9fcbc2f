import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildGo, settableWaits } from "./programs.js";

/** Builds the server once for all the tests, unless PARLOR_BIN names one. */
export default async function setup() {
  if (process.env.PARLOR_BIN) return;
  const directory = await mkdtemp(join(tmpdir(), "parlor-e2e-"));
  process.env.PARLOR_BIN = await buildGo("cmd/parlor", join(directory, "parlor"), settableWaits);
  return () => rm(directory, { recursive: true });
}
