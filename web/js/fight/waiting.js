// Dialogs that must not interrupt, such as the preview of a link that has just arrived, wait here for their turn.

import { onChange, state } from "../base/state.js";
import { openFight } from "./timeline.js";

/** @type {(() => void)[]} */
const waitingForRoom = [];

/** @param {() => void} open called once no dialog is open and no action is under way */
export function whenFree(open) {
  waitingForRoom.push(open);
}

export function openWhatWaits() {
  onChange(() => state.opened && !state.dialogs.length && !openFight.head.pending && waitingForRoom.shift()?.());
}
