/** @param {number} seat */
export const seatLabel = (seat) => `${seat % 2 ? "Blue" : "Red"} ${seat < 2 ? "clue-giver" : "guesser"}`;
