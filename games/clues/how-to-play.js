/** @type {import("../../static/board.js").HowToPlay} */
export const howToPlay = () => [
  "Two teams, Red and Blue, race to find their own words. Red goes first.",
  "Nine words are Red’s, eight are Blue’s, seven are nobody’s and one is the trap. Only the two clue-givers can see which is which.",
  "The clue-giver gives a clue: one word that is not on the table, and a number. The number says how many of the team’s words go with the clue.",
  "Then anyone else on that team presses a word.",
  [
    "If it is your team’s word, you may guess again or pass. You get one more guess than the number.",
    "If it is nobody’s word or the other team’s, your turn is over.",
    "If it is the trap, your team loses.",
  ],
  "A team wins when all its words are found, whoever pressed them.",
  "A team also loses if its clue-giver leaves, or its last guesser does.",
];
