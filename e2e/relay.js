import { once } from "node:events";
import { connect, createServer } from "node:net";

/** A network between a client and a server on loopback, which a test can break. */
export class Relay {
  #server;
  #links = new Set();
  #down = false;

  static async to(address) {
    const relay = new Relay(address);
    await once(relay.#server.listen(0, "127.0.0.1"), "listening");
    relay.url = `http://127.0.0.1:${relay.#server.address().port}/`;
    return relay;
  }

  constructor(address) {
    const [host, port] = address.split(":");
    this.#server = createServer((client) => {
      if (this.#down) return client.destroy();
      const server = connect(Number(port), host);
      for (const socket of [client, server]) socket.on("error", () => {});
      client.pipe(server).pipe(client);
      this.#links.add({ client, server });
    });
  }

  /** What the clients now connected send still arrives, but they hear nothing more. */
  loseReplies() {
    for (const { client, server } of this.#links) server.unpipe(client);
  }

  /** The clients lose their sockets and cannot get new ones. The server notices nothing. */
  cut() {
    this.#down = true;
    for (const { client, server } of this.#links) {
      client.unpipe(server);
      client.destroy();
    }
  }

  mend() {
    this.#down = false;
  }

  close() {
    this.#server.close();
    for (const link of this.#links) for (const socket of Object.values(link)) socket.destroy();
  }
}
