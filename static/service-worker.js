// Shows pushes, and opens what they are about. It handles no `fetch`, so it cannot serve an old page or a stale state.
import { Subscription } from "./push/subscription.js";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { clients, registration } = worker;

/** What follows the scope in the address of a player's page. The owner's page, or a site's own, is not ours to take over. */
const playersPage = /^(me|[a-z](\/[^?#]*)?)?\/?([?#]|$)/;

worker.addEventListener("install", () => worker.skipWaiting());
// A worker may only navigate the tabs that it controls.
worker.addEventListener("activate", (event) => event.waitUntil(clients.claim()));

worker.addEventListener("push", (event) => event.waitUntil(show(event.data)));

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(registration.scope + event.notification.tag));
});

worker.addEventListener("pushsubscriptionchange", (event) => {
  const subscription = new Subscription(registration);
  const renew = async () => {
    const subscriber = await subscription.subscriber();
    if (subscriber) await subscription.renew(subscriber);
  };
  // After a failure, the page renews it at the next visit.
  event.waitUntil(subscription.alone(renew));
});

/** The tag is the path to open, so a room's latest notification takes the place of its last. @param {PushMessageData | null} data */
async function show(data) {
  const { room, tournament, title, body } = read(data);
  const tag = (room && `r/${room}`) || (tournament && `t/${tournament}`) || "./";
  const options = { body, tag, renotify: true, icon: await siteIcon() };
  await registration.showNotification(title || location.host, options);
}

/**
 * Even a push that cannot be read must be shown, or a browser may end the subscription.
 *
 * @param {PushMessageData | null} data
 * @returns {{room?: string, tournament?: string, title?: string, body?: string}}
 */
function read(data) {
  try {
    return data?.json() ?? {};
  } catch {
    return {};
  }
}

/** A notification does not wait long for its picture. @returns {Promise<string | undefined>} */
const siteIcon = () =>
  fetch("manifest.webmanifest", { signal: AbortSignal.timeout(2000) })
    .then(async (response) => (await response.json()).icons[0].src)
    .catch(() => undefined);

/** Prefers a tab that shows the address, then the tab last used, and then a new one. @param {string} url */
async function open(url) {
  const { scope } = registration;
  const tabs = (await clients.matchAll({ type: "window", includeUncontrolled: true })).filter(
    (tab) =>
      tab.frameType !== "nested" &&
      tab.url.startsWith(scope) &&
      playersPage.test(tab.url.slice(scope.length)),
  );
  const there = tabs.find((tab) => tab.url.split(/[?#]/)[0] === url);
  const tab = there ?? tabs[0];
  await tab?.focus().catch(() => {}); // the system may refuse to raise a window
  if (there || (await tab?.navigate(url).catch(() => null))) return;
  await clients.openWindow(url);
}
