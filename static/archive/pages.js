// The pages that most visits never need. They are loaded together, when one is first shown.
export { Leaderboard as leaderboard } from "./leaderboard.js";
export { OwnPage as me, PlayerPage as player } from "./player.js";
export { Replay as replay } from "./replay.js";
