import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import { delimiter, join, resolve } from "node:path";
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

/** Lets a test shorten a long wait, as in TEST_WAIT_absent=3s. See internal/timing. */
export const settableWaits = "-ldflags=-X github.com/parlor/parlor/internal/timing.prefix=TEST_WAIT_";

/** Builds the main package in a directory, given from the root, and returns the binary's path. */
export async function buildGo(directory, binary, ...flags) {
  await promisify(execFile)("go", ["build", "-o", binary, ...flags, "."], { cwd: resolve(root, directory) });
  return binary;
}

/**
 * Builds the server, or another main package, in a scratch directory, as if one of its files were changed.
 *
 * @param {string} scratch
 * @param {string} file
 * @param {(text: string) => string} change
 */
export async function buildWith(scratch, file, change, main = "cmd/parlor") {
  const [original, changed, overlay] = [join(root, file), join(scratch, "changed"), join(scratch, "overlay")];
  const text = await readFile(original, "utf8");
  if (change(text) === text) throw new Error(`the change no longer applies to ${file}`);
  await writeFile(changed, change(text));
  await writeFile(overlay, JSON.stringify({ Replace: { [original]: changed } }));
  return buildGo(main, join(scratch, "parlor"), "-overlay", overlay, settableWaits);
}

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
