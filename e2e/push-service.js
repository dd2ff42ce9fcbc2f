// A push service on loopback, and a browser that takes its pushes from there. No real push service is ever reached.
import { createDecipheriv, createECDH, hkdfSync, randomBytes, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { expect } from "@playwright/test";

/** Opens a body of RFC 8291, as a browser would. */
function decrypt(body, { pair, auth }) {
  const [salt, sender, sealed] = [body.subarray(0, 16), body.subarray(21, 86), body.subarray(86)];
  const info = Buffer.concat([Buffer.from("WebPush: info\0"), pair.getPublicKey(), sender]);
  const secret = Buffer.from(hkdfSync("sha256", pair.computeSecret(sender), auth, info, 32));
  const derive = (use, length) =>
    Buffer.from(hkdfSync("sha256", secret, salt, `Content-Encoding: ${use}\0`, length));
  const cipher = createDecipheriv("aes-128-gcm", derive("aes128gcm", 16), derive("nonce", 12));
  cipher.setAuthTag(sealed.subarray(-16));
  const padded = Buffer.concat([cipher.update(sealed.subarray(0, -16)), cipher.final()]);
  return padded.subarray(0, padded.lastIndexOf(2)).toString();
}

/** Runs in a page or a worker. It stands in for the browser's own line to its push service, and keeps the subscription in a cache. */
function standIn(made) {
  const shelf = () => caches.open("stand-in");
  const held = async () => {
    const kept = await (await (await shelf()).match("/held"))?.json();
    if (!kept) return null;
    const { endpoint, keys, key } = kept;
    return {
      endpoint,
      options: { applicationServerKey: new Uint8Array(key).buffer },
      toJSON: () => ({ endpoint, expirationTime: null, keys }),
      unsubscribe: async () => (await shelf()).delete("/held"),
    };
  };
  PushManager.prototype.getSubscription = held;
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    if (await held()) return held();
    const fresh = made ?? (await globalThis.newSubscription());
    await (await shelf()).put("/held", Response.json({ ...fresh, key: [...applicationServerKey] }));
    return held();
  };
}

export class PushService {
  /** What has come, decrypted: {endpoint, data}. */
  pushes = [];
  #secrets = new Map();
  #server = createServer(async (request, response) => {
    const endpoint = this.origin + request.url;
    if (!this.#secrets.has(endpoint)) return response.writeHead(410).end();
    this.pushes.push({ endpoint, data: decrypt(await buffer(request), this.#secrets.get(endpoint)) });
    response.writeHead(201).end();
  });

  async listen() {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    this.origin = `http://127.0.0.1:${this.#server.address().port}`;
    return this;
  }

  close() {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  #newSubscription() {
    const [endpoint, pair, auth] = [
      `${this.origin}/${randomUUID()}`,
      createECDH("prime256v1"),
      randomBytes(16),
    ];
    const keys = { p256dh: pair.generateKeys("base64url"), auth: auth.toString("base64url") };
    this.#secrets.set(endpoint, { pair, auth });
    return { endpoint, keys };
  }

  /** Options for `browse`, for a browser that allows notifications. */
  get device() {
    const prepare = async (page) => {
      await page.context().exposeFunction("newSubscription", () => this.#newSubscription());
      await page.context().addInitScript(standIn);
    };
    return { permissions: ["notifications"], prepare };
  }

  /** Takes a page's subscription away, as a browser may, and tells its worker. Returns the endpoint that the worker will get. */
  async expire(page) {
    const [worker, made] = [await workerOf(page), this.#newSubscription()];
    this.#secrets.delete(await endpointOf(page));
    await worker.evaluate(standIn, made);
    await worker.evaluate(async () => (await registration.pushManager.getSubscription()).unsubscribe());
    await dispatch(worker, "pushsubscriptionchange");
    return made.endpoint;
  }

  /** Waits for the server's next push, and hands it to the page's real service worker. Returns it. */
  async deliver(page) {
    await expect.poll(() => this.pushes.length, "the pushes that wait").toBeGreaterThan(0);
    const push = this.pushes.shift();
    await deliver(page, push.data);
    return push;
  }
}

async function workerOf(page) {
  return page.context().serviceWorkers().at(-1) ?? page.context().waitForEvent("serviceworker");
}

/** Waits until the worker has shown the push, since Chromium forgets a notification that is listed on its way to the screen. */
export async function deliver(page, data) {
  const worker = await workerOf(page);
  await worker.evaluate(() => {
    globalThis.hasShown = false;
    registration.showNotification = async (...given) => {
      await ServiceWorkerRegistration.prototype.showNotification.apply(registration, given);
      globalThis.hasShown = true;
    };
  });
  const devtools = await page.context().newCDPSession(page);
  const found = new Promise((resolve) =>
    devtools.on(
      "ServiceWorker.workerRegistrationUpdated",
      ({ registrations: [first] }) => first && resolve(first),
    ),
  );
  await devtools.send("ServiceWorker.enable");
  const { registrationId, scopeURL } = await found;
  const { origin } = new URL(scopeURL);
  await devtools.send("ServiceWorker.deliverPushMessage", { origin, registrationId, data });
  await expect.poll(() => worker.evaluate(() => globalThis.hasShown), "a notification").toBe(true);
  await devtools.detach();
}

/** Gives a worker an event, about the notification with this tag if there is one, and waits for its work. */
const dispatch = (worker, type, tag) =>
  worker.evaluate(
    async ([type, tag]) => {
      const [notification] = await registration.getNotifications({ tag });
      const event = tag ? new NotificationEvent(type, { notification }) : new ExtendableEvent(type);
      const work = [];
      event.waitUntil = (promise) => work.push(promise); // which is refused to an event that a script has made
      dispatchEvent(event);
      await Promise.all(work);
    },
    [type, tag],
  );

export const press = async (page, tag) => dispatch(await workerOf(page), "notificationclick", tag);

/** The notifications on show, as {title, tag}. */
export const shown = async (page) =>
  (await workerOf(page)).evaluate(async () =>
    (await registration.getNotifications()).map(({ title, tag }) => ({ title, tag })),
  );

/** The endpoint that the browser holds, or undefined. */
export const endpointOf = (page) =>
  page.evaluate(async () => (await PushManager.prototype.getSubscription())?.endpoint);
