// Real Redis and real nginx, on loopback.
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { findProgram, freePort, root } from "./programs.js";

/** Starts a Redis that syncs every write: {url, kill(), restart()}. */
export async function startRedis(run) {
  const port = await freePort();
  const flags = `--port ${port} --bind 127.0.0.1 --appendonly yes --appendfsync always`.split(" ");
  let redis;
  const start = async () => {
    redis = run(findProgram("redis-server"), flags);
    await redis.prints(/Ready to accept connections/);
  };
  await start();
  return { url: `redis://127.0.0.1:${port}`, kill: () => redis.kill(), restart: start };
}

/** Starts nginx with deploy/nginx.conf, less its TLS, before two nodes. Returns the site's URL. */
export async function startNginx(run, scratch, nodes, path = "/") {
  const address = `127.0.0.1:${await freePort()}`;
  const site = (await readFile(join(root, "deploy/nginx.conf"), "utf8"))
    .replace("parlor1:8080", nodes[0].address)
    .replace("parlor2:8080", nodes[1].address)
    .replace("listen 443 ssl", `listen ${address}`)
    .replace(/^ *ssl_.*$/gm, "")
    .replace("~^(/.*) $1", `~^${path.slice(0, -1)}(/.*) $1`)
    .replace("location / {", `add_header X-Node $upstream_addr always; location ${path} {`);
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((use) => `${use}_temp_path .;`);
  const file = join(scratch, "nginx.conf");
  await writeFile(
    file,
    `daemon off; master_process off; pid nginx.pid; error_log stderr; events {}
     http { access_log off; ${temporary.join(" ")} ${site} }`,
  );
  run(findProgram("nginx"), ["-p", scratch, "-c", file]);
  const url = `http://${address}${path}`;
  await expect(async () => expect((await fetch(`${url}readyz`)).ok).toBe(true)).toPass();
  return url;
}
