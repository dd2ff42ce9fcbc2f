import { once } from "node:events";
import { connect, createServer } from "node:net";
import { Transform } from "node:stream";

/** A stream that holds each chunk for so long, and no chunk up for another. Timers of one length fire in order. */
const delayLine = (ms) =>
  new Transform({
    transform(chunk, _encoding, done) {
      setTimeout(() => this.push(chunk), ms);
      done();
    },
    flush: (done) => setTimeout(done, ms),
  });

/** A network between a client and a server on loopback, which a test can slow down or break. */
export class Relay {
  #server;
  #links = new Set();
  #down = false;
  /** The milliseconds that new connections take to carry any byte, in each direction. */
  delayMs = 0;

  static async to(address) {
    const relay = new Relay(address);
    await once(relay.#server.listen(0, "127.0.0.1"), "listening");
    relay.url = `http://127.0.0.1:${relay.#server.address().port}/`;
    return relay;
  }

  constructor(address) {
    const [host, port] = address.split(":");
    this.#server = createServer({ noDelay: true }, (client) => {
      if (this.#down) return client.destroy();
      const server = connect({ port: Number(port), host, noDelay: true });
      for (const socket of [client, server]) socket.on("error", () => {});
      const [up, down] = [delayLine(this.delayMs), delayLine(this.delayMs)];
      client.pipe(up).pipe(server).pipe(down).pipe(client);
      this.#links.add({ client, server });
    });
  }

  /** What the clients now connected send still arrives, but they hear nothing more. */
  loseReplies() {
    for (const { server } of this.#links) server.unpipe();
  }

  /** The clients lose their sockets and cannot get new ones. The server notices nothing. */
  cut() {
    this.#down = true;
    for (const { client } of this.#links) {
      client.unpipe();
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
