// All that the page has for challenges. parts/challenge-part.js loads it when one of these is first shown.
import "../main.js"; // so that the server keeps all of the first page in one file, which compresses better

export { Accepted, Invitations, Reminder } from "./invitations.js";
export { ChallengeButton, FindLink } from "./opponents.js";
export { Page } from "./page.js";
export { Answer, Terms } from "./room.js";
