// The work in hand is the one puzzle of the library that this tab shows, in Set or in Play. It is
// noted twice: in the tab's own storage for a reload, and in the shared storage for a new tab.

import { cursor } from "#player/board/board.js";
import { LARGEST_DIGIT } from "#player/game/digits.js";
import { jsonOrNull, store, stored, storedForTab, storeForTab } from "#player/game/storage.js";
import { notify } from "#player/ui/notices.js";
import { announce } from "#player/ui/page.js";
import { listed, newId, sheetJournal, sheetKey } from "./library.js";
import { CLUE_EDGE, emptySheet } from "./sheet.js";

/** @import { Changes, Journal } from "#player/game/journal.js" */
/** @import { Sheet } from "./sheet.js" */
/** @typedef {"set" | "play"} ModeName */

const LAST = "kakuro-sat.last";
const EMPTY_GRID_SIDE = 5;

/** @type {{id: string, mode: ModeName, journal: Journal | null}} The journal is the sheet's. */
export const work = { id: "", mode: "set", journal: null };

/** @returns {Sheet} */
export function sheet() {
  return work.journal.values;
}

/** @param {Changes} changes */
export function edit(changes, continued = false) {
  return work.journal.edit(changes, continued);
}

export function open(id, mode = work.mode) {
  if (id !== work.id) Object.assign(cursor, { r: CLUE_EDGE, c: CLUE_EDGE });
  work.journal = sheetJournal(id);
  work.id = id;
  work.mode = mode;
  const place = JSON.stringify({ id, mode });
  storeForTab(LAST, place);
  store(LAST, place);
  announce();
}

/** @returns {{id: string, mode: ModeName}[]} Where this tab was, and then where any tab was. */
function lastPlaces() {
  const texts = [storedForTab(LAST), stored(LAST)];
  return texts.map(jsonOrNull).filter(Boolean);
}

export function isFirstVisit() {
  return lastPlaces().length === 0 && listed().length === 0;
}

/** The grid that an empty library shows. It is not saved, so it joins the library when it is edited. */
function emptyGrid() {
  const id = newId();
  sheetJournal(id).values = emptySheet(EMPTY_GRID_SIDE, EMPTY_GRID_SIDE, LARGEST_DIGIT);
  return id;
}

/**
 * Opens the puzzle that was last in hand or, if that is gone, the one that was last changed.
 * @param {ModeName} [mode] Without this, the mode is the last one too.
 */
export function resume(mode) {
  const ids = listed();
  const places = lastPlaces();
  const place = places.find(({ id }) => ids.includes(id));
  if (place) open(place.id, mode ?? place.mode);
  else open(ids[0] ?? emptyGrid(), mode ?? places[0]?.mode);
}

addEventListener("storage", ({ key, newValue }) => {
  const wasDeleted = key === sheetKey(work.id) && newValue === null;
  if (!wasDeleted) return;
  notify("That puzzle was deleted in another tab.");
  resume(work.mode);
});
