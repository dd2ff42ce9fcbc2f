// The ways to reach someone who is looking elsewhere: the tab's title and icon, and a sound.

import { useLayoutEffect, useState } from "../lib/hooks.js";
import { t } from "../texts.js";
import { versioned } from "./build.js";
import { runningClocks } from "./places.js";
import { logo, siteName } from "./site.js";
import { browserStorage } from "./storage.js";

/** @param {string} title @param {string} [callHere] Why the player is needed on this page now. */
export function useTitle(title, callHere) {
  const call = callHere ?? (runningClocks().length > 0 ? t("Your clock is running!") : undefined);
  useLayoutEffect(() => {
    document.title = [call, title, siteName].filter(Boolean).join(" · ");
    const icon = versioned(call ? "static/icon-turn.svg" : (logo ?? "static/icon.svg"));
    const link = document.querySelector("link[rel=icon]");
    if (link?.getAttribute("href") !== icon) link?.setAttribute("href", icon);
  }, [title, call, siteName]);
}

export const soundIsOn = () => !browserStorage.get("silent");

export function toggleSound() {
  browserStorage.set("silent", soundIsOn());
  chime("turn");
}

const tunes = { turn: [659, 880], hurry: [440, 440, 440] };
const noteSeconds = 0.14;
const tooLateMs = 1000;

/** @type {AudioContext | undefined} */
let audio;

/**
 * Safari starts sound only during a press, and stops it again when a phone is locked. So every
 * press makes it ready for a turn that comes later.
 */
export function wakeSound() {
  if (!soundIsOn() || !globalThis.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {}); // there may be no loudspeaker
}

/** @param {keyof typeof tunes} tune */
export function chime(tune) {
  if (!soundIsOn() || navigator.userActivation?.hasBeenActive === false) return;
  wakeSound();
  const asked = performance.now();
  // A browser may hold the sound back until the next press, when it would only confuse.
  const playIfTimely = () => audio && performance.now() - asked < tooLateMs && play(audio, tune);
  audio?.resume().then(playIfTimely, () => {});
}

/** @param {AudioContext} audio @param {keyof typeof tunes} tune */
function play(audio, tune) {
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

export function useVisible() {
  const isVisible = () => document.visibilityState === "visible";
  const [visible, setVisible] = useState(isVisible);
  useLayoutEffect(() => {
    const note = () => setVisible(isVisible());
    document.addEventListener("visibilitychange", note);
    return () => document.removeEventListener("visibilitychange", note);
  }, []);
  return visible;
}
