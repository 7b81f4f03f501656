// The library is the puzzles that this browser holds. Each has an id, and two journals: its sheet,
// and the game that is played on it. docs/workbench.md lists their keys in the storage.

import { Game, clockKey } from "../../drawing/player/game.js";
import { Unreadable, journalAt } from "../../drawing/player/journal.js";
import { notify } from "../../drawing/player/notices.js";
import { puzzleOf, upgrading } from "./sheet.js";

/** @import { Sheet } from "./sheet.js" */

const PREFIX = "kakuro-sat.puzzle.";
const ID_RADIX = 36;
const RANDOM_LETTERS = 6;

/** The ids of the puzzles that the browser had no room for. They last as long as the tab. */
const unstored = new Set();

export function sheetKey(id) {
  return PREFIX + id;
}

export function playKey(id) {
  return `${sheetKey(id)}.play`;
}

export function sheetJournal(id) {
  const journal = journalAt(sheetKey(id));
  journal.apply(upgrading(journal.values));
  return journal;
}

export function playJournal(id) {
  return journalAt(playKey(id));
}

export function gameOf(id) {
  return new Game(playKey(id), puzzleOf(sheetJournal(id).values));
}

/** The time and some random letters, so that two tabs do not make the same id. */
export function newId() {
  const random = Math.random().toString(ID_RADIX).replace("0.", "");
  return Date.now().toString(ID_RADIX) + random.slice(0, RANDOM_LETTERS);
}

/** When a puzzle was last set or played, in milliseconds since 1970. */
export function lastChanged(id) {
  return Math.max(sheetJournal(id).changed, playJournal(id).changed);
}

function isReadable(id) {
  try {
    const { rows, cols, digits } = sheetJournal(id).values;
    playJournal(id); // This throws if the game is damaged.
    return rows > 0 && cols > 0 && digits > 0;
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    notify(error.message);
    return false;
  }
}

/** The ids of the puzzles that can be read, with the latest changed first. */
export function listed() {
  const ids = new Set();
  for (const key of Object.keys(localStorage)) {
    if (!key.startsWith(PREFIX)) continue;
    const id = key.slice(PREFIX.length);
    // A further dot means that this is the key of a game or of its clock.
    if (!id.includes(".")) ids.add(id);
  }
  for (const id of unstored) ids.add(id);
  return [...ids].filter(isReadable).sort((a, b) => lastChanged(b) - lastChanged(a));
}

/**
 * @param {Sheet} sheet
 * @returns {string} The new puzzle's id.
 */
export function add(sheet) {
  const id = newId();
  const journal = sheetJournal(id);
  journal.values = sheet;
  const saved = journal.save();
  if (!saved) unstored.add(id);
  return id;
}

export function remove(id) {
  for (const key of [sheetKey(id), playKey(id), clockKey(playKey(id))]) {
    localStorage.removeItem(key);
  }
  unstored.delete(id);
}
