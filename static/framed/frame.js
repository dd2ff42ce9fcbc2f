// What a frame is for, and what it keeps through a reload. Its storage may be blocked, so that is kept in its history.
import { identity } from "../app/identity.js";
import { routeOf } from "../app/route.js";
import { base } from "../app/site.js";
import { store } from "../app/store.js";
import { language } from "../texts.js";
import { askForSettings, tell } from "./embedder.js";
import { embedder, isFramed } from "./where.js";

/** @param {{pathname: string}} address */
const routeAt = ({ pathname }) => routeOf(pathname.slice(base.pathname.length), { entry: "" });

const kept = isFramed ? history.state?.frame : undefined;

export const frame = {
  /** A frame that was opened at a room has no header and no lobby. Any other holds the whole page. @type {boolean} */
  roomOnly: isFramed && (kept?.roomOnly ?? (Boolean(embedder) || routeAt(location).page === "room")),
  /** The last room that was on show. @type {string | undefined} */
  room: kept?.room,
  /** What was given to `mountRoom`. @type {Partial<import("../embed.js").Start>} */
  settings: {},
};

/** Finds out who plays in the frame, before the page connects. */
export async function prepareFrame() {
  identity.restore(kept?.identity ?? {});
  addEventListener("click", openElsewhere, { capture: true });
  if (embedder) await takeSettings();
}

export async function takeSettings() {
  frame.settings = await askForSettings();
  const { player, auth, name } = frame.settings;
  identity.restore({ player });
  identity.logIn(auth ?? "");
  if (auth && !identity.auth)
    tell({ type: "error", code: "bad_auth", message: "this server takes no auth, so a guest plays" });
  if (name && !identity.stored.token) identity.save({ name });
}

export function keepInHistory() {
  frame.room = store.state?.room ?? frame.room;
  const latest = { roomOnly: frame.roomOnly, room: frame.room, identity: identity.backup };
  if (JSON.stringify(latest) !== JSON.stringify(history.state?.frame))
    history.replaceState({ ...history.state, frame: latest }, "");
}

/** Sends a link to a new tab if the frame is no place for it. Rooms and tournaments need the frame's player. @param {MouseEvent} event */
function openElsewhere(event) {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  if (!link?.href || link.hasAttribute("download")) return;
  const isOwnPage = link.href.startsWith(base.href) && !link.target;
  if (isOwnPage && (!frame.roomOnly || ["room", "tournament"].includes(routeAt(link).page))) return;
  if (isOwnPage) link.search = `lang=${language}`;
  link.target = "_blank";
}
