// This browser's one subscription to Web Push. Both the page and the service worker use this module, so it imports nothing.

/**
 * @typedef {object} Subscriber
 * @property {string} player
 * @property {string} [credential] What a route under `api/me` takes as proof of them.
 * @property {"guest" | "auth" | "cookie"} kind How they have logged in.
 * @property {string} language
 */

/** A worker cannot read web storage, so the subscriber is the one entry of a cache. Nothing is ever served from it. */
const cacheName = "parlor-push";
const entry = "subscriber";

export class Subscription {
  #registration;

  /** @param {ServiceWorkerRegistration} registration */
  constructor(registration) {
    this.#registration = registration;
  }

  /** Runs a change while no other tab, nor the worker, is making one. @template T @param {() => Promise<T>} change */
  alone(change) {
    return navigator.locks.request(this.#url(entry), change);
  }

  /** @returns {Promise<Subscriber | undefined>} */
  async subscriber() {
    return (await caches.match(this.#url(entry), { cacheName }))?.json();
  }

  /** Subscribes, or subscribes afresh if the server's key or the player is another, and tells the server. @param {Subscriber} subscriber */
  async renew(subscriber) {
    const { pushManager } = this.#registration;
    const { key } = await (await this.#ask("api/push")).json();
    const applicationServerKey = bytesOf(key);
    const [last, held] = await Promise.all([this.subscriber(), pushManager.getSubscription()]);
    const heldKey = new Uint8Array(held?.options.applicationServerKey ?? []);
    if (held && (last?.player !== subscriber.player || heldKey.join() !== applicationServerKey.join()))
      await this.#end(held, last);
    // This gives the subscription that is held, if there still is one.
    const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
    await (await caches.open(cacheName)).put(this.#url(entry), new Response(JSON.stringify(subscriber)));
    await this.#tell("PUT", subscriber, { ...subscription.toJSON(), language: subscriber.language });
  }

  /** Leaves nothing of the subscriber in this browser, even with no network. */
  async drop() {
    const [last, held] = await Promise.all([
      this.subscriber(),
      this.#registration.pushManager.getSubscription(),
    ]);
    await (await caches.open(cacheName)).delete(this.#url(entry));
    for (const notification of await this.#registration.getNotifications()) notification.close();
    if (held) await this.#end(held, last);
  }

  /** @param {PushSubscription} subscription @param {Subscriber | undefined} subscriber */
  async #end(subscription, subscriber) {
    // Either is enough, since the push service tells the server of an endpoint that has gone.
    await Promise.allSettled([
      subscription.unsubscribe(),
      subscriber && this.#tell("DELETE", subscriber, { endpoint: subscription.endpoint }),
    ]);
  }

  /** @param {string} method @param {Subscriber} subscriber @param {object} body */
  #tell(method, { credential }, body) {
    const headers = new Headers({ "Content-Type": "application/json" });
    if (credential) headers.set("Authorization", `Bearer ${credential}`);
    return this.#ask("api/me/push", { method, headers, body: JSON.stringify(body) });
  }

  /** Fails with the server's refusal. @param {string} path @param {RequestInit} [how] */
  async #ask(path, how) {
    const response = await fetch(this.#url(path), { ...how, signal: AbortSignal.timeout(10_000) });
    if (response.ok) return response;
    throw Object.assign(new Error(), { refusal: await response.json() });
  }

  /** @param {string} path */
  #url(path) {
    return this.#registration.scope + path;
  }
}

/** @param {string} base64url */
const bytesOf = (base64url) =>
  Uint8Array.from(atob(base64url.replaceAll("-", "+").replaceAll("_", "/")), (char) => char.charCodeAt(0));
