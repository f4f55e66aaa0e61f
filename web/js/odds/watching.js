// Watch a fight: asking for one of the estimate's fights, and moving through it. It never touches the real fight.

import { inOrder } from "../base/queue.js";
import { stack, state, update } from "../base/state.js";
import { askEngine } from "../engine/client.js";

/** @import { WatchDialog } from "./types" */

/**
 * A long fight comes a stretch at a time, so this may have to ask for more of it.
 * @param {WatchDialog} dialog
 * @param {number} chapter
 * @param {number} [beat]
 */
export function showBeat(dialog, chapter, beat = 0, which = dialog.which) {
  const place = { which, chapter, beat, seeksTop: true, error: "" };
  if (which === dialog.which && dialog.replay?.chapters[chapter]?.beats.length) {
    Object.assign(dialog, place);
    return update();
  }
  if (dialog.loading) return;
  dialog.loading = true;
  inOrder(async () => {
    try {
      const replay = await askEngine("watch", { fight: dialog.fight, tally: dialog.wins.tally, which, chapter });
      const had = which === dialog.which ? dialog.replay?.chapters : undefined;
      replay.chapters = replay.chapters.map((each, index) => (each.beats.length ? each : (had?.[index] ?? each)));
      Object.assign(dialog, place, { replay });
    } finally {
      dialog.loading = false;
    }
  });
}

/** @param {string} which */
export function watchFight(which) {
  const { question: fight, reply: wins } = state.wins.estimate ?? {};
  if (!fight || !wins) return;
  /** @type {WatchDialog} */
  const dialog = { kind: "watch", fight, wins, which, chapter: 0, beat: 0 };
  stack(dialog);
  showBeat(dialog, 0);
}

/**
 * @param {WatchDialog} dialog
 * @param {1 | -1} by
 */
export function stepBy(dialog, by) {
  const { replay, chapter, beat } = dialog;
  const [here, there] = [replay?.chapters[chapter], replay?.chapters[chapter + by]];
  if (here?.beats[beat + by]) showBeat(dialog, chapter, beat + by);
  else if (there) showBeat(dialog, chapter + by, by > 0 ? 0 : there.length - 1);
}

/**
 * To the start of the next turn. Or back to the start of this one, and from there to that of the last.
 * @param {WatchDialog} dialog
 * @param {1 | -1} by
 */
export function jumpBy(dialog, by) {
  const chapter = by < 0 && dialog.beat ? dialog.chapter : dialog.chapter + by;
  if (dialog.replay?.chapters[chapter]) showBeat(dialog, chapter);
}

/**
 * What a screen reader says of the beat on show.
 * @param {WatchDialog} dialog
 */
export function beatNews({ replay, chapter, beat }) {
  const { label, beats } = replay?.chapters[chapter] ?? {};
  const lines = beats?.[beat]?.lines.map(({ title, text }) => (title ? `${title}: ${text}` : text));
  return lines ? `${label}. ${lines.join(" ")}` : "";
}
