// What the page lends to the code that it loads later. That code takes it from main.js, since any other
// address would give it a second store.
export { Choice } from "../lobby/choice.js";
export { startingOptions } from "../lobby/choices.js";
export { ClockPicker } from "../lobby/clock-picker.js";
export { DeadEnd, Loading, Unreachable } from "../parts/dead-end.js";
export { Marquee, NameInLights } from "../parts/marquee.js";
export { NameForm } from "../parts/name-form.js";
export { PushOffer } from "../parts/push-offer.js";
export { delayWords, outcomeWords } from "../parts/tournament-words.js";
export { inSentence, isolated, sentence, shownName } from "../parts/words.js";
export { Invite } from "../room/invite.js";
export { namesIn } from "../room/names.js";
export { AskFirst } from "../room/question.js";
export { getJSON } from "./api.js";
export { useTitle, useVisible } from "./attention.js";
export { clockName, clockOf, clockWords, ownClocks, usualClock } from "./clocks.js";
export { loseTournament, secondsUntil } from "./following.js";
export { freeOptions, fullTitle, lastGame, onOffer, optionWords, quickSeats } from "./games.js";
export { html } from "./html.js";
export { identity } from "./identity.js";
export { loadBoard, useLoaded } from "./load.js";
export { whenNamed } from "./naming.js";
export { refusalWords } from "./refusals.js";
export { ask, enterAs, fetchOwn, go, request, switchPlayer } from "./session.js";
export { base } from "./site.js";
export { tabStorage } from "./storage.js";
export { store, update } from "./store.js";
export { clockFace, dateAndTime, useSeconds } from "./time.js";
