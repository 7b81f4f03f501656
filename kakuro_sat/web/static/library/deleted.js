// A deleted puzzle leaves the library at once, which frees its room. Its record stays with the tab
// that deleted it, through reloads too, so that Delete can be undone until that tab closes.

import { jsonOrNull, storedForTab, storeForTab } from "#player/game/storage.js";
import { isInLibrary, nameOfPuzzle, newId } from "./library.js";
import { PUZZLES } from "./records.js";

/** @import { Stored } from "./records.js" */
/** @typedef {{name: string, record: Stored, group?: string}} Deleted */

const DELETED = "kakuro-sat.deleted";

/** @type {Deleted[]} The latest comes first. */
let deleted = jsonOrNull(storedForTab(DELETED)) ?? [];

function keep(list) {
  deleted = list;
  storeForTab(DELETED, JSON.stringify(list));
}

export function deletedPuzzles() {
  return deleted;
}

/** @param {string[]} ids One Undo brings them all back. */
export function deletePuzzles(ids) {
  const group = newId();
  const present = ids.filter(isInLibrary);
  const gone = present.map((id) => ({ name: nameOfPuzzle(id), record: PUZZLES.read(id), group }));
  keep([...gone, ...deleted]);
  for (const id of present) PUZZLES.remove(id);
}

/** @returns {Deleted[][]} The puzzles that were deleted together, with the latest first. */
export function deletions() {
  const groupOf = (one) => one.group ?? one.record.id;
  const groups = new Set(deleted.map(groupOf));
  return [...groups].map((group) => deleted.filter((one) => groupOf(one) === group));
}

/** @param {Deleted[]} deletion */
export function undelete(deletion) {
  for (const { record } of deletion) {
    // A backup may have brought the puzzle back meanwhile, and it may have been edited since.
    const id = isInLibrary(record.id) ? `${record.id}-${newId()}` : record.id;
    PUZZLES.write({ ...record, id });
  }
  keep(deleted.filter((one) => !deletion.includes(one)));
}
