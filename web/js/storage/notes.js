// Small things to remember, where the browser allows it. Without storage they last as long as the page.

import { storageName } from "../base/site.js";

/** @param {() => Storage} storage even naming one can throw */
function notesIn(storage) {
  /** @type {Map<string, string>} */
  const here = new Map();
  return {
    /** @param {string} name */
    get(name) {
      try {
        return here.get(name) ?? storage().getItem(`${storageName}:${name}`);
      } catch {
        return null;
      }
    },
    /**
     * @param {string} name
     * @param {string} text
     */
    set(name, text) {
      try {
        storage().setItem(`${storageName}:${name}`, text);
        here.delete(name);
      } catch {
        here.set(name, text);
      }
    },
  };
}

export const notes = notesIn(() => localStorage);
/** For this tab alone. They outlive a reload, and a phone discarding the tab. */
export const tabNotes = notesIn(() => sessionStorage);
