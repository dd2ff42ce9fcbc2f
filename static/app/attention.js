// The ways to reach someone who is looking elsewhere: the tab's title and icon, and a sound.
import { useLayoutEffect } from "../lib/hooks.js";
import { base } from "./router.js";
import { browserShelf } from "./storage.js";

/** @param {string} title @param {string} [call] Why the player is needed now. */
export function useTitle(title, call) {
  useLayoutEffect(() => {
    document.title = [call, title, "Parlor"].filter(Boolean).join(" · ");
    const icon = new URL(call ? "static/icon-turn.svg" : "static/icon.svg", base).href;
    const link = document.querySelector("link[rel=icon]");
    if (link?.getAttribute("href") !== icon) link?.setAttribute("href", icon);
  }, [title, call]);
}

export const soundIsOn = () => !browserShelf.get("silent");

export function toggleSound() {
  browserShelf.set("silent", soundIsOn());
  chime("turn");
}

const tunes = { turn: [659, 880], hurry: [440, 440, 440] };
const noteSeconds = 0.14;

/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof typeof tunes} tune */
export function chime(tune) {
  // Before the first click a browser would hold the sound back, and play it late.
  if (!soundIsOn() || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  audio.resume().catch(() => {}); // there may be no loudspeaker
  for (const [index, frequency] of tunes[tune].entries()) {
    const at = audio.currentTime + index * noteSeconds;
    const [note, volume] = [audio.createOscillator(), audio.createGain()];
    note.frequency.value = frequency;
    volume.gain.setValueAtTime(0.08, at);
    volume.gain.exponentialRampToValueAtTime(0.001, at + 3 * noteSeconds);
    note.connect(volume).connect(audio.destination);
    note.start(at);
    note.stop(at + 3 * noteSeconds);
  }
}
