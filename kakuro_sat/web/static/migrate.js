// Moves the work that version 1 of the storage holds into the library.
//
// Version 1 kept one snapshot, of a puzzle and its game, with whole earlier snapshots as its undo
// history. Opening a puzzle was an undo step too, so that history may hold the only copy of another
// puzzle. It is therefore cut wherever one snapshot is too unlike the last for an edit to explain
// it. Each piece becomes a puzzle of the library, with its snapshots as its undo steps.

import { clockKey, marksKey } from "../../drawing/player/game.js";
import { placesOf } from "../../drawing/player/grid.js";
import { erasing } from "../../drawing/player/journal.js";
import { notify } from "../../drawing/player/notices.js";
import { store, stored } from "../../drawing/player/storage.js";
import { newId, playJournal, playKey, sheetJournal } from "./library.js";
import { originOf } from "./served.js";
import { sheetOf } from "./sheet.js";

/** @import { Puzzle } from "../../drawing/player/grid.js" */
/** @import { Journal, Values } from "../../drawing/player/journal.js" */
/** @import { ModeName } from "./work.js" */
/** @typedef {Puzzle & {entries: number[][], pencil: number[][]}} Snapshot */
/** @typedef {{id: string, sheets: Values[], games: Values[]}} History The oldest come first. */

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

/** One history for each puzzle in what version 1 stored. */
function historiesOf(old) {
  if (old.version !== 1) throw new Error("not version 1");
  const past = (old.past ?? []).map((text) => JSON.parse(text));
  /** @type {History[]} */
  const histories = [];
  let previous = null;
  for (const snapshot of [...past, old.sheet]) {
    if (!previous || isAnotherPuzzle(previous, snapshot)) {
      histories.push({ id: newId(), sheets: [], games: [] });
    }
    histories.at(-1).sheets.push(sheetOf(snapshot));
    histories.at(-1).games.push(gameValuesOf(snapshot));
    previous = snapshot;
  }
  return histories;
}

/**
 * Takes a journal through these states, so that undo leads back through them.
 * @param {Journal} journal
 * @param {Values[]} states
 * @returns {boolean} Whether the browser stored it.
 */
function replay(journal, [first, ...later]) {
  journal.values = first;
  journal.past = [];
  for (const values of later) {
    const back = journal.apply({ ...erasing(Object.keys(journal.values)), ...values });
    if (Object.keys(back).length > 0) journal.past.push(back);
  }
  return journal.save();
}

/** @param {History} history */
function saveHistory({ id, sheets, games }) {
  if (!replay(sheetJournal(id), sheets)) return false;
  return replay(playJournal(id), games);
}

function setAside(text) {
  const key = `${OLD_KEY}.unread-${Date.now()}`;
  if (store(key, text)) localStorage.removeItem(OLD_KEY);
  notify(
    "Some saved work is damaged or from a later version. " +
      `It is kept in the browser's storage as ${key}.`,
  );
}

/** @returns {{id: string, mode: ModeName} | null} The work that was in hand, if there was any. */
export function migrate() {
  const text = stored(OLD_KEY);
  if (!text) return null;
  let old;
  let histories;
  try {
    old = JSON.parse(text);
    histories = historiesOf(old);
  } catch {
    setAside(text);
    return null;
  }
  const inHand = histories.at(-1);
  if (old.opened) {
    for (const sheet of inHand.sheets) sheet.origin = originOf(old.opened);
  }
  store(clockKey(playKey(inHand.id)), String(old.seconds));
  const saved = histories.map(saveHistory);
  if (!saved.includes(false)) localStorage.removeItem(OLD_KEY);
  return { id: inHand.id, mode: old.mode === "play" ? "play" : "set" };
}
