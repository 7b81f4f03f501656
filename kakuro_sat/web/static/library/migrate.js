// Moves the work that version 1 of the storage holds into the library.
//
// Version 1 kept one snapshot, of a puzzle and its game, with whole earlier snapshots as its undo
// history. Opening a puzzle was an undo step too, so that history may hold the only copy of another
// puzzle. It is therefore cut wherever one snapshot is too unlike the last for an edit to explain
// it. Each piece becomes a puzzle of the library, with its snapshots as its undo steps.
//
// If the storage refuses any piece, the old key stays and all this runs again at the next visit. The
// pieces get the same ids and are merged as a backup's are, so that doubles nothing.

import { marksKey } from "#player/game/game.js";
import { placesOf } from "#player/game/grid.js";
import { savedJournalOf } from "#player/game/journal.js";
import { jsonOrNull, store, stored, unstore } from "#player/game/storage.js";
import { notify } from "#player/ui/notices.js";
import { hashOf, pastOf } from "./histories.js";
import { NOT_STORED } from "./library.js";
import { mergePuzzles } from "./merging.js";
import { PUZZLES } from "./records.js";
import { CLUE_EDGE, emptySheet, puzzleOf, sheetOf } from "./sheet.js";

/** @import { Puzzle } from "#player/game/grid.js" */
/** @import { Values } from "#player/game/journal.js" */
/** @import { Stored } from "./records.js" */
/** @import { ModeName } from "./work.js" */
/** @typedef {Puzzle & {entries: number[][], pencil: number[][]}} Snapshot */

const OLD_KEY = "kakuro-sat.workbench";
/** One edit could change the colour of a cell and of its mirror image. */
const MOST_RECOLOURED = 2;

/** @param {Snapshot} snapshot */
function gameValuesOf({ grid, entries, pencil }) {
  const values = {};
  for (const { r, c, name } of placesOf(grid)) {
    if (entries[r][c]) values[name] = entries[r][c];
    if (pencil[r][c]) values[marksKey(name)] = pencil[r][c];
  }
  return values;
}

/** @param {Snapshot} snapshot */
function settingsOf({ grid, digits, title, author }) {
  return [grid.length, grid[0].length, digits, title, author];
}

/**
 * Whether more changed between two snapshots than one edit could change.
 * @param {Snapshot} earlier
 * @param {Snapshot} later
 */
function isAnotherPuzzle(earlier, later) {
  let recoloured = 0;
  let reclued = false;
  for (const { r, c } of placesOf(earlier.grid)) {
    const before = earlier.grid[r][c];
    const after = later.grid[r]?.[c] ?? before;
    if (typeof before !== typeof after) recoloured += 1;
    if (Object.keys(after).some((side) => after[side] !== before[side])) reclued = true;
  }
  if (recoloured > MOST_RECOLOURED) return true;
  const laterSettings = settingsOf(later);
  const changed = settingsOf(earlier).filter((value, index) => value !== laterSettings[index]);
  if (changed.length > 1) return true;
  return changed.length === 1 && reclued;
}

/** The snapshots of each puzzle in what version 1 stored, with the oldest first. */
function historiesOf(old) {
  if (old.version !== 1) throw new Error("not version 1");
  const past = (old.past ?? []).map((text) => JSON.parse(text));
  /** @type {Snapshot[][]} */
  const histories = [];
  let previous = null;
  for (const snapshot of [...past, old.sheet]) {
    if (!previous || isAnotherPuzzle(previous, snapshot)) histories.push([]);
    histories.at(-1).push(snapshot);
    previous = snapshot;
  }
  return histories;
}

/** @param {Values[]} states The oldest comes first, and Undo leads back to it. */
function journalOf(states) {
  return { ...savedJournalOf(states.at(-1)), past: pastOf(states) };
}

/**
 * Version 1 saved the empty grid of a first visit, even if nothing was ever done to it.
 * @param {Snapshot} snapshot
 */
function isUntouched(snapshot) {
  const { rows, cols, digits } = sheetOf(snapshot);
  const empty = emptySheet(rows - CLUE_EDGE, cols - CLUE_EDGE, digits);
  const isEmpty = JSON.stringify(puzzleOf(sheetOf(snapshot))) === JSON.stringify(puzzleOf(empty));
  return isEmpty && Object.keys(gameValuesOf(snapshot)).length === 0;
}

/** @returns {Stored[]} One for each puzzle that was worked on. The one in hand comes last. */
function recordsOf(old) {
  const histories = historiesOf(old);
  const records = [];
  for (const snapshots of histories) {
    if (snapshots.every(isUntouched)) continue;
    const sheets = snapshots.map((snapshot) => sheetOf(snapshot));
    /** @type {Stored} */
    const record = {
      id: `old${hashOf(JSON.stringify(snapshots.at(-1)))}`,
      play: journalOf(snapshots.map(gameValuesOf)),
    };
    if (snapshots === histories.at(-1)) {
      record[PUZZLES.clock] = old.seconds;
      if (old.opened) {
        for (const sheet of sheets) sheet.origin = hashOf(old.opened);
      }
    }
    records.push({ ...record, sheet: journalOf(sheets) });
  }
  return records;
}

function setAside(text) {
  const key = `${OLD_KEY}.unread-${Date.now()}`;
  if (store(key, text)) unstore(OLD_KEY);
  notify(
    "Some saved work is damaged or from a later version. " +
      `It is kept in the browser's storage as ${key}.`,
  );
}

/** @returns {{id: string, mode: ModeName} | null} The work that was in hand, if there was any. */
export function migrate() {
  const text = stored(OLD_KEY);
  if (!text) return null;
  const old = jsonOrNull(text);
  let records;
  try {
    records = recordsOf(old);
  } catch {
    setAside(text);
    return null;
  }
  const merged = mergePuzzles(records);
  if (merged.every(({ isStored }) => isStored)) unstore(OLD_KEY);
  else notify(NOT_STORED);
  if (merged.every(({ outcome }) => outcome === "present")) return null;
  return { id: merged.at(-1).id, mode: old.mode === "play" ? "play" : "set" };
}
