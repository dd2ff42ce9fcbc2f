// The real server, for one test of node:test. `npm run test-node` builds it first.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { binaryOf, inherited, Program, startServer } from "../programs.js";
import { Relay } from "../relay.js";

export async function serve(t, ...flags) {
  const data = await mkdtemp(join(tmpdir(), "parlor-node-"));
  const run = (command, args) => new Program(command, args, { env: inherited });
  const server = await startServer(run, binaryOf("parlor"), ["--data", data, ...flags]);
  t.after(async () => {
    await server.kill();
    await rm(data, { recursive: true });
  });
  return server;
}

export async function relayTo(t, server) {
  const relay = await Relay.to(server.address);
  t.after(() => relay.close());
  return relay;
}
