import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:net";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

/** The root of the repository. */
export const root = fileURLToPath(new URL("..", import.meta.url));

/** The path of the first of these programs that is installed. */
export function findProgram(...names) {
  const directories = [...process.env.PATH.split(delimiter), "/usr/sbin"];
  const found = names.flatMap((name) => directories.map((dir) => join(dir, name))).find(existsSync);
  if (!found) throw new Error(`${names[0]} is not on the PATH; \`make test\` installs it`);
  return found;
}

/** The main package of each program that the tests run. */
const mainPackages = {
  parlor: "cmd/parlor",
  custom: "e2e/testdata/custom",
  "connect-four": "examples/connect-four",
  starter: "cli/starter",
  site: "examples/site",
};

/** The hooks let a test shorten a wait, as in TEST_WAIT_absent=3s, and fix the draws. Debug data only slows the linker. */
const linkerFlags = [
  "-s -w",
  "-X github.com/parlor/parlor/internal/timing.prefix=TEST_WAIT_",
  "-X github.com/parlor/parlor/internal/gamebase.fixedDrawsVariable=TEST_FIXED_DRAWS",
].join(" ");

/** @param {keyof typeof mainPackages} name */
export const binaryOf = (name) => join(root, "bin/e2e", name);

/** Go leaves a binary alone that is up to date. */
export async function build(names = Object.keys(mainPackages)) {
  for (const name of names) {
    const args = ["build", "-buildvcs=false", "-o", binaryOf(name), "-ldflags", linkerFlags, "."];
    await promisify(execFile)("go", args, { cwd: join(root, mainPackages[name]) });
  }
}

/** The variables of whoever runs the tests, less those that would configure a server or get its warning. */
export const inherited = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(PARLOR_.*|PORT|REDIS_URL|STATE_DIRECTORY)$/.test(name)),
);

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** A running program, and all that it has printed. */
export class Program {
  output = "";
  #child;

  constructor(command, args, options) {
    this.#child = spawn(command, args, { ...options, stdio: ["ignore", "pipe", "pipe"] });
    this.exited = once(this.#child, "close").then(([code]) => code);
    for (const stream of [this.#child.stdout, this.#child.stderr]) {
      stream.on("data", (data) => {
        this.output += data;
        this.#child.emit("output");
      });
    }
  }

  /** Waits until the output matches, and returns the match. */
  async prints(pattern) {
    while (!pattern.test(this.output)) {
      const ended = await Promise.race([once(this.#child, "output"), this.exited.then(() => "ended")]);
      if (ended === "ended" && !pattern.test(this.output)) {
        throw new Error(`${this.#child.spawnfile} ended without printing ${pattern}:\n${this.output}`);
      }
    }
    return this.output.match(pattern);
  }

  async kill(signal = "SIGKILL") {
    this.#child.kill(signal);
    await this.exited;
  }
}

/**
 * Starts a server on loopback, by `run(command, args)`: {url, address, kill(signal), restart(binary)}.
 *
 * @param {(command: string, args: string[]) => Program} run
 * @param {string} binary
 * @param {string[]} flags
 */
export async function startServer(run, binary, flags) {
  let address = "127.0.0.1:0";
  let program;
  const start = async (next = binary) => {
    program = run(next, ["serve", "--addr", address, ...flags]);
    const [, port] = await program.prints(/"url":"http:[^"]*:(\d+)\/?"/);
    address = `127.0.0.1:${port}`;
  };
  await start();
  return { url: `http://${address}/`, address, kill: (signal) => program.kill(signal), restart: start };
}
