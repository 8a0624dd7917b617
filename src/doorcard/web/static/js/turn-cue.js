// Telling a player who is looking elsewhere that it is their turn.

import { preferences } from "./preferences.js";
import { t } from "./words.js";

/** @type {AudioContext | undefined} */
let audio;
/** @type {string?} */
let cued = null;

// Browsers allow sound only after a tap or a key, and phones take the right away again in sleep.
for (const gesture of ["click", "keydown"])
  addEventListener(gesture, () => (audio ??= new AudioContext()).resume());

/** @param {string?} turn the turn that is this player's, if one is @param {string} title */
export function cueTurn(turn, title) {
  document.title = turn ? `● ${t("turn.yours")} · ${title}` : title;
  if (turn && turn !== cued && preferences.sound && audio?.state === "running") chime(audio);
  cued = turn;
}

/** @param {AudioContext} audio */
function chime(audio) {
  for (const [delay, frequency] of [
    [0, 659],
    [0.11, 988],
  ]) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, start + 0.35);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.35);
  }
}
