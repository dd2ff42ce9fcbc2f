// Whether this device gets notifications, and for whom. The stored "push" is "on", "off" once they have been declined, or missing.
import "../main.js";
import { identity } from "../app/identity.js";
import { refusalWords } from "../app/refusals.js";
import { base } from "../app/site.js";
import { browserStorage } from "../app/storage.js";
import { store, update } from "../app/store.js";
import { isFramed } from "../framed/where.js";
import { language, t } from "../texts.js";
import { Subscription } from "./subscription.js";

/** @import {Welcome} from "../protocol.js" */
/** @import {Subscriber} from "./subscription.js" */

/** The welcome under which this page last renewed the subscription. @type {Welcome | undefined} */
let renewedFor;

/** @returns {"on" | "off" | undefined} */
export const choice = () => browserStorage.get("push");

/** @param {ReturnType<typeof choice>} chosen */
function choose(chosen) {
  browserStorage.set("push", chosen);
  update({});
}

/** The subscription is the browser's, so it is not for a frame, nor for a tab with a player of its own. */
export const mayOffer = () =>
  !isFramed &&
  !identity.tabHasOwnPlayer &&
  identity.maySit &&
  Boolean(store.welcome?.features.includes("push"));

/** Why notifications cannot work here, if they cannot. @returns {string | undefined} */
export function obstacle() {
  if (!isSecureContext)
    return t(
      "Notifications need an https address, and this site is on plain http. Its owner can change that.",
    );
  if (!("serviceWorker" in navigator && "PushManager" in window && "Notification" in window)) {
    // Only iOS and iPadOS have both this property and a touch screen.
    const isAppleTab = "standalone" in navigator && !navigator.standalone && navigator.maxTouchPoints > 0;
    return isAppleTab
      ? t(
          "On an iPhone or iPad, notifications need this page on the Home Screen. Press Share, then “Add to Home Screen”, and open it from there.",
        )
      : t("This browser cannot show notifications from a site, or not in a private window.");
  }
  if (Notification.permission === "denied")
    return t(
      "This browser blocks notifications from this site. You can allow them in its settings for the site.",
    );
}

/** Browsers ask for permission only during a press. It gives what went wrong, if anything did. @returns {Promise<string | undefined>} */
export async function turnOn() {
  if ((await Notification.requestPermission()) !== "granted")
    return obstacle() ?? t("The browser was not given permission to show notifications.");
  try {
    const subscription = new Subscription(await activeRegistration());
    await subscription.alone(async () => {
      await renew(subscription).catch((error) => subscription.drop().then(() => Promise.reject(error)));
      choose("on");
    });
  } catch (error) {
    const { refusal } = /** @type {{refusal?: object}} */ (error);
    return refusal
      ? refusalWords(refusal)
      : t(
          "Notifications could not be turned on. Check your connection, and that this is not a private window.",
        );
  }
}

/** @param {ReturnType<typeof choice>} [then] Left out where the next player may be offered them. */
export async function turnOff(then) {
  const registration = await ownRegistration();
  const subscription = registration && new Subscription(registration);
  await subscription?.alone(() => subscription.drop());
  choose(then);
}

/** For "not now". */
export const decline = () => choose("off");

/** Brings the subscription and the notifications on show into line with the player and the page. */
export async function follow() {
  const registration = await ownRegistration();
  const subscription = registration && new Subscription(registration);
  const subscriber = await subscription?.subscriber();
  if (identity.tabHasOwnPlayer || identity.needsHello) return;
  if (!registration || !subscription || !subscriber || hasLeft(subscriber)) return turnOff();
  if (Notification.permission !== "granted") return turnOff();

  for (const shown of await registration.getNotifications())
    if (shown.tag === location.pathname.slice(base.pathname.length) && !document.hidden) shown.close();
  await subscription.alone(async () => {
    // The player may have changed while this waited.
    const isDue = mayOffer() && renewedFor !== identity.welcome && !hasLeft(subscriber);
    if (isDue && (await subscription.subscriber())) await renew(subscription);
  });
}

/**
 * A guest's subscription passes to whoever they become, by a link code or a log-in. A member's never passes on.
 * A log-in that has only expired keeps it, since a notification is what brings its player back.
 *
 * @param {Subscriber} subscriber
 */
function hasLeft({ player, kind }) {
  const { auth, welcome, maySit } = identity;
  if (!auth && (kind === "auth" || store.barred)) return true;
  return welcome !== undefined && welcome.player.id !== player && (kind !== "guest" || !maySit);
}

/** @param {Subscription} subscription */
async function renew(subscription) {
  const { welcome, credential, auth } = identity;
  if (!welcome) throw new Error("there is no player to subscribe");
  const kind = (auth && "auth") || (welcome.token ? "guest" : "cookie");
  await subscription.renew({ player: welcome.player.id, credential, kind, language });
  renewedFor = welcome;
}

/** The site that mounts this server may have a worker of its own, further up. */
async function ownRegistration() {
  const registration = await navigator.serviceWorker?.getRegistration(base);
  return registration?.scope === base.href ? registration : undefined;
}

/** @returns {Promise<ServiceWorkerRegistration>} */
async function activeRegistration() {
  const registration = await navigator.serviceWorker.register(new URL("service-worker.js", base));
  while (!registration.active) {
    const worker = registration.installing ?? registration.waiting;
    if (!worker) throw new Error("the service worker could not be installed");
    await new Promise((changed) => worker.addEventListener("statechange", changed, { once: true }));
  }
  return registration;
}
