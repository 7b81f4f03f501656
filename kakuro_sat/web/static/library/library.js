// The library is the puzzles that this browser holds. Each has an id, two journals (its sheet, and
// the game that is played on it) and some facts about it. docs/maintainers/workbench.md has their keys.

import { Game } from "#player/game/game.js";
import { journalAt, Unreadable } from "#player/game/journal.js";
import { isRefused, jsonOrNull, store, stored } from "#player/game/storage.js";
import { notify } from "#player/ui/notices.js";
import { labelOf } from "#player/ui/words.js";
import { hashOf, reaches } from "./histories.js";
import { hasGrid, PUZZLES } from "./records.js";
import { cellsWith, puzzleOf, upgrading } from "./sheet.js";

/** @import { Values } from "#player/game/journal.js" */
/** @import { Sheet } from "./sheet.js" */

/**
 * The facts about a puzzle that are no part of the work, and that Undo leaves alone.
 * @typedef {object} About
 * @property {string} [file] The name of the file that it came from.
 * @property {string} [batch] An id that it shares with the other puzzles of that file.
 * @property {number} [place] Its number in that file, from 1.
 * @property {number} [count] How many puzzles that file had.
 * @property {string} [worksheet] The name of its sheet, if that file was a workbook.
 * @property {string} [link] The kind of the link that it was last opened by. See link.js.
 * @property {number} [arrived] A hash of the puzzle as it was added, which outlasts a new title.
 * @property {boolean} [isExample] Whether it is the one that a first-time visitor is shown.
 * @property {boolean} [isOtherVersion] Whether a merge added it beside a version that was here.
 * @property {{hash: number, verdict: string, grade?: string}} [judged] See shelf-grades.js.
 * @property {number[][]} [solutions] See sums.js.
 */

export const NOT_STORED =
  "The browser's storage is full or blocked, so some work will be gone after a reload. " +
  "Back it up under Puzzles.";

const ID_RADIX = 36;
const RANDOM_LETTERS = 6;

export function sheetKey(id) {
  return PUZZLES.keyOf(id);
}

function playKey(id) {
  return PUZZLES.keyOf(id, "play");
}

/** A sheet of an earlier version is brought up to date here, and is stored so at its next edit. */
export function sheetJournal(id) {
  const journal = journalAt(sheetKey(id));
  if (hasGrid(journal.values)) journal.apply(upgrading(journal.values));
  return journal;
}

export function playJournal(id) {
  return journalAt(playKey(id));
}

export function gameOf(id) {
  return new Game(playKey(id), puzzleOf(sheetJournal(id).values));
}

/** @returns {About} */
export function aboutOf(id) {
  return jsonOrNull(stored(PUZZLES.keyOf(id, "about"))) ?? {};
}

/** @param {About} facts */
export function noteAbout(id, facts) {
  return store(PUZZLES.keyOf(id, "about"), JSON.stringify({ ...aboutOf(id), ...facts }));
}

/** Such as "week.txt, 3 of 7" or "week.xlsx, Monday", or "" for a puzzle that came from no file. */
export function sourceOf(id) {
  const { file, place, count, worksheet } = aboutOf(id);
  if (worksheet) return file ? `${file}, ${worksheet}` : worksheet;
  if (count > 1) return `${file || "Pasted"}, ${place} of ${count}`;
  return file ?? "";
}

export function nameOfPuzzle(id) {
  return labelOf(sheetJournal(id).values) || sourceOf(id) || "Untitled puzzle";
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

export function isInLibrary(id) {
  return stored(sheetKey(id)) !== null;
}

/** Whether a puzzle and its game will both be here after a reload. */
export function isStored(id) {
  return !isRefused(sheetKey(id)) && !isRefused(playKey(id));
}

function isReadable(id) {
  try {
    playJournal(id); // This throws if the game is damaged.
    return hasGrid(sheetJournal(id).values);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    notify(error.message);
    return false;
  }
}

/**
 * The ids of the puzzles that can be read, with the latest changed first. The puzzles of one file
 * stay together and in its order, wherever the latest of them puts them.
 */
export function listed() {
  /** @type {Map<string, {id: string, place: number}[]>} */
  const batches = new Map();
  const readable = PUZZLES.ids().filter(isReadable);
  const changed = new Map(readable.map((id) => [id, lastChanged(id)]));
  for (const id of readable.sort((a, b) => changed.get(b) - changed.get(a))) {
    const { batch = id, place = 1 } = aboutOf(id);
    if (!batches.has(batch)) batches.set(batch, []);
    batches.get(batch).push({ id, place });
  }
  const inOrder = [...batches.values()].flatMap((batch) => batch.sort((a, b) => a.place - b.place));
  return inOrder.map(({ id }) => id);
}

/**
 * @param {Sheet} sheet
 * @returns {string} The new puzzle's id.
 */
export function add(sheet) {
  const id = newId();
  const journal = sheetJournal(id);
  journal.values = sheet;
  journal.save();
  return id;
}

/** @type {Map<string, {from: string, text: string}>} By id. See `unlabelledText`. */
const unlabelledTexts = new Map();

/** As JSON, all that is printed of a puzzle but its title and its author. */
function unlabelled({ grid, digits, highlights = [] }) {
  return JSON.stringify([grid, digits, highlights.toSorted()]);
}

/** It is remembered, since each puzzle of a large file is held against the whole library. */
function unlabelledText(id) {
  const { values } = sheetJournal(id);
  const from = JSON.stringify(values);
  if (unlabelledTexts.get(id)?.from !== from) {
    unlabelledTexts.set(id, { from, text: unlabelled(puzzleOf(values)) });
  }
  return unlabelledTexts.get(id).text;
}

/** The title and the author without their spaces, which a text format may tidy. */
function lettersOf(labelled) {
  return labelOf(labelled).replace(/\s/g, "");
}

/** A link to play and most formats leave the fill out, so a puzzle without one matches any. */
function sharesFill(id, fill) {
  return !fill || JSON.stringify(fill) === JSON.stringify(puzzleOf(sheetJournal(id).values).fill);
}

/** The ids of the puzzles that are this one: those with a game first, and then the latest. */
function copiesOf(puzzle) {
  const text = unlabelled(puzzle);
  const hash = hashOf(JSON.stringify(puzzle));
  const alike = PUZZLES.ids().filter((id) => isReadable(id) && unlabelledText(id) === text);
  // A puzzle that came as this one is still this one under another name.
  const copies = alike.filter(
    (id) =>
      aboutOf(id).arrived === hash || lettersOf(sheetJournal(id).values) === lettersOf(puzzle),
  );
  copies.sort((a, b) => lastChanged(b) - lastChanged(a));
  const begun = copies.filter((id) => gameOf(id).begun);
  return [...new Set([...begun, ...copies])];
}

/**
 * Whether a puzzle here can stand for a new reading: it has had each of that reading's doubts,
 * which the user may have settled since, and it has no other.
 * @param {Sheet} reading
 */
export function sharesDoubts(id, reading) {
  const { values, past, future } = sheetJournal(id);
  const keysOf = (sheet) => cellsWith(sheet, "doubt").map((name) => `doubt ${name}`);
  const hasHad = (key) => [values, ...past, ...future].some((state) => state[key] === reading[key]);
  return keysOf(reading).every(hasHad) && keysOf(values).every((key) => key in reading);
}

/**
 * Adds a puzzle, unless the same one is here already. One that has been edited since is not the
 * same, so the id that comes back always shows the puzzle that was asked for.
 * @param {Sheet} sheet
 * @param {About} about
 * @param {Values} entries Digits that come with it, by cell. A game that never had them is another.
 * @returns {{id: string, isNew: boolean}}
 */
export function addOnce(sheet, about = {}, entries = {}) {
  const { doubts: _doubts, ...puzzle } = puzzleOf(sheet);
  const hasEntries = Object.keys(entries).length > 0;
  const copies = copiesOf(puzzle).filter(
    (id) => sharesDoubts(id, sheet) && sharesFill(id, puzzle.fill),
  );
  const found = copies.find((id) => !hasEntries || reaches(playJournal(id), entries));
  if (found) return { id: found, isNew: false };
  return addAnyway(sheet, { ...about, arrived: hashOf(JSON.stringify(puzzle)) }, entries);
}

/** As `addOnce`, but even if the puzzle is here already. */
export function addAnyway(sheet, about, entries) {
  const id = add(sheet);
  noteAbout(id, about);
  playJournal(id).edit(entries);
  return { id, isNew: true };
}
