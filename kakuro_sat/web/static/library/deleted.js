// A deleted puzzle leaves the library at once, which frees its room. Its record stays with the tab
// that deleted it, through reloads too, so that Delete can be undone until that tab closes.

import { jsonOrNull, storedForTab, storeForTab } from "#player/game/storage.js";
import { isInLibrary, nameOfPuzzle, newId } from "./library.js";
import { PUZZLES } from "./records.js";

/** @import { Stored } from "./records.js" */
/** @typedef {{name: string, record: Stored}} Deleted */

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

export function deletePuzzle(id) {
  if (!isInLibrary(id)) return;
  keep([{ name: nameOfPuzzle(id), record: PUZZLES.read(id) }, ...deleted]);
  PUZZLES.remove(id);
}

/** @param {Deleted} one */
export function undelete(one) {
  const { record } = one;
  // A backup may have brought the puzzle back meanwhile, and it may have been edited since.
  const id = isInLibrary(record.id) ? `${record.id}-${newId()}` : record.id;
  PUZZLES.write({ ...record, id });
  keep(deleted.filter((other) => other !== one));
}
