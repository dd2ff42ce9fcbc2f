import { distinctNames, seatNames, shownName } from "../parts/words.js";

/** @import {Chat, Player, State} from "../protocol.js" */

/**
 * Names the people of a room so that no two are alike. Namesakes in seats have their seat's number, as on the board.
 *
 * @param {Pick<State, "seats">} state
 * @param {Pick<Chat, "from">[]} chat
 * @returns {(person: Player) => string}
 */
export function namesIn({ seats }, chat) {
  const seated = seats.filter((seat) => seat !== null);
  const numbered = distinctNames([...chat.map(({ from }) => from), ...seated]);
  const bySeat = seatNames(seats);
  return (person) =>
    bySeat[seats.findIndex((seat) => seat?.id === person.id)] ?? numbered.get(person.id) ?? shownName(person);
}
