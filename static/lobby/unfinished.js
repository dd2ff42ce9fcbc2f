import { fullTitle } from "../app/games.js";
import { finishedRooms, remember } from "../app/history.js";
import { html } from "../app/html.js";
import { useLoaded } from "../app/load.js";
import { base } from "../app/router.js";
import { go } from "../app/session.js";
import { store } from "../app/store.js";
import { Connection } from "../connection.js";
import { nameList } from "../parts/words.js";
import { Listing } from "./listings.js";

/** @import {Game, State, Welcome} from "../protocol.js" */

const mostRooms = 20;

/** The rooms where this player has a seat and something left to play. @param {{games: Game[]}} props */
export function Unfinished({ games }) {
  const { welcome } = store;
  const { value: states = [] } = useLoaded(welcome, async () => (welcome ? lookIn(welcome) : []));
  const listings = states
    .filter(({ phase }) => phase !== "finished")
    .map((state) => {
      const seat = state.seats.findIndex((seat) => seat?.id === welcome?.player.id);
      const others = state.seats.filter((_, index) => index !== seat).filter((seat) => seat !== null);
      const playing = state.turn.includes(seat) ? "Your move" : "In play";
      return html`
        <${Listing} key=${state.room} title=${fullTitle(games, state)} actions=${{ Resume: () => go(`r/${state.room}`) }}>
          ${state.phase === "waiting" ? "Not started" : playing}${others.length > 0 && " with "}${nameList(others)}
        <//>`;
    });
  if (listings.length === 0) return null;
  return html`<div class="panel"><h2>Your unfinished matches</h2><ul class="listings">${listings}</ul></div>`;
}

/**
 * A welcome names only the rooms, so a second connection watches each for one state. Rooms that
 * this browser saw finish are left alone.
 *
 * @param {Welcome} welcome
 */
async function lookIn({ player, token, rooms }) {
  const finished = finishedRooms();
  const codes = (rooms ?? []).filter((code) => !finished.includes(code)).slice(-mostRooms);
  if (codes.length === 0) return [];

  /** @type {Map<string, State>} */
  const states = new Map();
  let onState = () => {};
  const connection = new Connection({
    url: base,
    name: player.name,
    token,
    onMessage(message) {
      if (message.type !== "state") return;
      states.set(message.room, message);
      remember(player.id, message);
      onState();
    },
  });
  for (const room of codes) {
    const seen = new Promise((resolve) => {
      onState = () => states.has(room) && resolve(undefined);
    });
    await Promise.all([seen, connection.send({ type: "watch", room })]).catch(() => {}); // it has expired
  }
  connection.close();
  return [...states.values()];
}
