// The pages that most visits never need. They are loaded together, when one is first shown.
import "../main.js"; // so that the server keeps all of the first page in one file, which compresses better

export { Leaderboard as leaderboard } from "./leaderboard.js";
export { OwnPage as me, PlayerPage as player } from "./player.js";
export { Replay as replay } from "./replay.js";
