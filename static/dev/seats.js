// One window plays every seat: it makes up players, keeps each connected, and shows the room as any one of them.
import { Connection } from "../connection.js";
import { useEffect, useLayoutEffect } from "../lib/hooks.js";
import { base, enterAs, html, identity, store, switchPlayer, tabStorage, update } from "../main.js";

/** @import {State} from "../protocol.js" */
/** @typedef {{id: string, name: string, token?: string}} Member */

/** Whom this tab can play: whoever pressed the button, and those made up. @returns {Member[]} */
const cast = () => tabStorage.get("dev/cast") ?? [];

/** @param {string | undefined} id */
const memberWith = (id) => cast().find((member) => member.id === id);

/** @param {Member} member */
const enlist = (member) => memberWith(member.id) ?? tabStorage.set("dev/cast", [...cast(), member]);

/** The connection of each member in the room on show. @type {Map<string, Connection>} */
const connections = new Map();

/** The room as it was last seen, which outlasts a change of player. @type {State | undefined} */
let seen;

/** @param {{room: string}} props The code is empty on any other page. */
export function Seats({ room }) {
  seen = store.state ?? (seen?.room === room && !store.ending ? seen : undefined);
  const state = seen;
  const members = state?.seats.map((seat) => memberWith(seat?.id)) ?? [];
  const isShown = (/** @type {Member} */ { id }) => !store.route.as && id === store.welcome?.player.id;
  const follows = tabStorage.get("dev/follow") ?? true;

  useEffect(() => {
    for (const member of members) if (member && !connections.has(member.id)) connect(member, room);
  });
  useEffect(() => hangUp, [room]);
  useLayoutEffect(() => {
    const isMadeUp = identity.tabHasOwnPlayer && cast().some(({ token }) => token === identity.stored.token);
    if (!room && isMadeUp) switchPlayer(undefined);
  }, [room]);
  useLayoutEffect(() => {
    // Once for each change to the room, so that a seat that is picked by hand stays, through a reload too.
    const moment = state && `${room} ${state.seq}`;
    if (!moment || moment === tabStorage.get("dev/moment")) return;
    tabStorage.set("dev/moment", moment);
    const toMove = state.turn.flatMap((seat) => members[seat] ?? []);
    if (follows && !store.route.as && toMove.length > 0 && !toMove.some(isShown)) become(toMove[0]);
  });

  if (!state) return null;
  const hasFree = state.phase !== "playing" && state.seats.includes(null);
  const buttons = members.map(
    (member, seat) =>
      member &&
      html`<button key=${member.id} aria-pressed=${isShown(member)} onClick=${() => become(member)}>Seat ${seat}: <bdi>${member.name}</bdi></button>`,
  );
  const watching = store.route.as === "spectator";
  const toggle = () => {
    tabStorage.set("dev/follow", !follows);
    update({});
  };
  return html`
    <div class="dev-bar">
      <b>Dev</b>
      ${hasFree && html`<button class="primary" onClick=${() => fill(state)}>Play every seat</button>`}
      ${buttons}
      <button aria-pressed=${watching} onClick=${() => enterAs(watching ? undefined : "spectator")}>Spectator</button>
      ${members.some(Boolean) && html`<label><input type="checkbox" checked=${follows} onChange=${toggle} /> Follow the turn</label>`}
    </div>`;
}

/** @param {Member} member */
function become({ name, token }) {
  switchPlayer({ name, token });
  if (store.route.as) enterAs();
}

/** Seats a member in each free seat, and makes up more as they are needed. @param {State} state */
async function fill({ room, seats, you }) {
  if (you && store.welcome) enlist({ ...store.welcome.player, token: store.welcome.token });
  const idle = cast().filter(({ id }) => !seats.some((seat) => seat?.id === id));
  for (const _ of seats.filter((seat) => !seat))
    if (!(await connect(idle.shift() ?? { id: "", name: `Tester ${cast().length + 1}` }, room))) return;
}

/** Keeps a member in the room, and tells whether they got a seat. @param {Member} member @param {string} room */
function connect({ id, name, token }, room) {
  const connection = new Connection({
    url: base,
    name,
    token,
    onMessage(message) {
      if (message.type === "welcome") {
        connections.delete(id); // a new member had none
        id = message.player.id;
        enlist({ ...message.player, token: message.token });
        connections.set(id, connection);
      }
      if (
        message.type === "state" &&
        isAwaited(message) &&
        (store.route.as || id !== store.welcome?.player.id)
      )
        connection.send({ type: "ready" }).catch(() => {}); // the page does so for the player on show
    },
  });
  connections.get(id)?.close();
  connections.set(id, connection);
  return connection.send({ type: "join", room }).then(
    () => true,
    ({ code, message }) => code !== "closed" && void update({ notice: message }),
  );
}

/** A first match starts once the table is full, and a rematch once someone asks for it. @param {State} state */
const isAwaited = ({ phase, seats, you }) =>
  you &&
  phase !== "playing" &&
  !seats[you.seat]?.ready &&
  !seats.includes(null) &&
  (phase === "waiting" || seats.some((seat) => seat?.ready && !seat.bot));

function hangUp() {
  for (const connection of connections.values()) connection.close();
  connections.clear();
}
