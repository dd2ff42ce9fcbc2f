/** With a game's phrase after it, each is the key of a whole sentence in the game's texts: "{names} wins by checkmate". */
export const endingOpeners = {
  won: { one: "{names} wins", several: "{names} win", team: "{names}’s team wins" },
  lost: { one: "{names} loses", several: "{names} lose", team: "{names}’s team loses" },
  draw: { everyone: "It is a draw" },
};
