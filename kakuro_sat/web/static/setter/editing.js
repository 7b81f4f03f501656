// The setter's editing rules. Each function looks at a sheet and returns the changes that one
// action makes to it, with null for a value that goes. None of them touches the page or the
// storage.
//
// This file is typing, which includes taking a fix or a remedy that the page offers. Nothing else
// may change what was typed. Complete and Keep are in supplying.js, and docs/workbench.md has the
// table of the states and their changes.

import { nameOf, placeOf, runsOf, runsThrough, SIDES, whitePlacesOf } from "#player/game/grid.js";
import { stateAfter } from "../library/histories.js";
import {
  blockStateOf,
  clueKey,
  colouring,
  digitOf,
  fillKindOf,
  isBlock,
  isOnClueEdge,
  keptClueKey,
  mirrorOf,
  nameOfClue,
  OWN_FILL,
  ownSumOf,
  puzzleOf,
  sumOfFill,
  WHOLE_FILL,
} from "../library/sheet.js";
import { keepingDigit, keepingEnds, keepingSum } from "./supplying.js";

/** @import { Grid, Run } from "#player/game/grid.js" */
/** @import { Changes } from "#player/game/journal.js" */
/** @import { DigitKind, Sheet } from "../library/sheet.js" */

/**
 * A change as `diagnose` and `repair` list it.
 * @typedef {{cell: string, kind: "across" | "down" | "given", from?: number, to?: number}} Fix
 */

/**
 * Turns a cell black or white and, if `mirrored`, the cell a half turn from it as well.
 * @param {Sheet} sheet
 * @returns {Changes}
 */
export function togglingBlock(sheet, r, c, mirrored) {
  const black = !isBlock(sheet, r, c);
  const changes = colouring(nameOf(r, c), black);
  // The clue edge stays black, so that every run has a place for its sum.
  if (isOnClueEdge(r, c)) return black ? changes : {};
  if (mirrored) Object.assign(changes, colouring(mirrorOf(sheet, nameOf(r, c)), black));
  return changes;
}

/**
 * The keys of the clues, and the names of the cells, that show a number of the setter's own.
 * @param {Sheet} sheet
 */
export function typedNumbersInSight(sheet) {
  const { grid } = puzzleOf(sheet);
  const runs = runsOf(grid).filter((run) => ownSumOf(sheet, run));
  const cells = whitePlacesOf(grid).filter(({ name }) =>
    digitOf(sheet, name, "given", ...OWN_FILL),
  );
  return [...runs.map(clueKey), ...cells.map(({ name }) => name)];
}

/** Typing in a cell settles any doubt about how it was read. */
export function settlingDoubt(name) {
  return { [`doubt ${name}`]: null };
}

export function typingGiven(name, digit) {
  return { ...settlingDoubt(name), [`given ${name}`]: digit };
}

/**
 * A digit of the fill replaces a given, and has its runs' blank clues follow the fill again.
 * @param {Sheet} sheet
 * @param {Grid} grid
 */
export function typingFill(sheet, grid, name, digit) {
  const changes = { ...settlingDoubt(name), [`fill ${name}`]: digit };
  changes[`given ${name}`] = null;
  changes[`kept ${name}`] = null;
  for (const run of runsThrough(grid, ...placeOf(name))) {
    if (sheet[clueKey(run)] === 0) changes[clueKey(run)] = null;
  }
  return changes;
}

/** Erases the digit that shows, which uncovers the next kind if the cell has one. */
export function erasingDigit(sheet, name) {
  /** @type {DigitKind[]} */
  const topFirst = ["given", ...WHOLE_FILL];
  const shown = topFirst.find((kind) => digitOf(sheet, name, kind));
  const changes = settlingDoubt(name);
  if (shown) changes[`${shown} ${name}`] = null;
  return changes;
}

/**
 * A typed sum makes the blocks at both ends of its run the setter's own.
 * @param {Sheet} sheet
 * @param {Run} run
 * @param {number | null} value
 * @returns {Changes}
 */
function writingSum(sheet, run, value, mirrored) {
  const changes = keepingEnds(sheet, run, mirrored);
  if (blockStateOf(sheet, run.at) !== "typed") {
    Object.assign(changes, colouring(run.at, true));
    // Sums from an earlier block in this cell would otherwise come into sight.
    for (const side of SIDES) changes[clueKey({ side, at: run.at })] = null;
  }
  return { ...changes, [clueKey(run)]: value, [keptClueKey(run)]: null };
}

/**
 * @param {Sheet} sheet
 * @param {Run} run
 * @param {number} sum 0 erases the clue.
 * @param {boolean} mirrored Whether a block that this keeps has its mirror image kept too.
 */
export function typingSum(sheet, run, sum, mirrored) {
  let value = sum;
  // An erased clue is stored as 0 only where the fill would otherwise bring a sum straight back.
  if (sum === 0 && sumOfFill(sheet, run) === 0) value = null;
  return { ...writingSum(sheet, run, value, mirrored), ...settlingDoubt(run.at) };
}

/**
 * What is highlighted is the theme, so a digit that Complete supplied there is kept.
 * @returns {Changes}
 */
export function togglingCellHighlight(sheet, name) {
  const key = `highlight ${name}`;
  if (sheet[key]) return { [key]: null };
  return { ...keepingDigit(sheet, name), [key]: 1 };
}

/**
 * Highlighting a clue keeps whatever Complete supplied of it: its sum, and its run's ends.
 * @param {Sheet} sheet
 * @param {Run} run
 */
export function togglingClueHighlight(sheet, run, mirrored) {
  const key = `highlight ${nameOfClue(run)}`;
  if (sheet[key]) return { [key]: null };
  const kept = sumOfFill(sheet, run, OWN_FILL) ? {} : keepingSum(sheet, run, mirrored);
  return { ...keepingEnds(sheet, run, mirrored), ...kept, [key]: 1 };
}

/** @param {Run[]} runs */
export function lettingSumsFollow(runs) {
  /** @type {Changes} */
  const changes = {};
  for (const run of runs) {
    changes[clueKey(run)] = null;
    changes[keptClueKey(run)] = null;
  }
  return changes;
}

/**
 * Puts the solution's digit in each of these cells, without changing whose digit it is.
 * @param {Sheet} sheet
 * @param {{name: string, digit: number}[]} corrections
 */
export function correctingFill(sheet, corrections) {
  /** @type {Changes} */
  const changes = {};
  for (const { name, digit } of corrections) {
    const kind = fillKindOf(sheet, name) ?? "supplied";
    changes[`${kind} ${name}`] = digit;
  }
  return changes;
}

/**
 * The engine judged a fix with every other sum as it stands. So a sum that would follow a new
 * given, or a new block, is written down as it was.
 * @param {Sheet} sheet
 * @param {Changes} changes To givens and blocks.
 * @param {Map<string, number>} newSums By the keys of their clues.
 */
function withSumsAsJudged(sheet, changes, newSums = new Map()) {
  const runsAfter = (edits) => runsOf(puzzleOf(stateAfter(sheet, [edits])).grid);
  const oldSums = new Map(runsAfter({}).map((run) => [clueKey(run), run.sum]));
  const all = { ...changes };
  for (const run of runsAfter(changes)) {
    const sum = newSums.get(clueKey(run)) ?? oldSums.get(clueKey(run)) ?? 0;
    if (sum === (run.sum ?? 0) || !run.holder) continue;
    Object.assign(all, writingSum(stateAfter(sheet, [all]), run, sum, true));
  }
  return all;
}

/**
 * @param {Sheet} sheet
 * @param {Fix[]} fixes
 */
export function applyingFixes(sheet, fixes) {
  /** @type {Changes} */
  const givens = {};
  const sums = new Map();
  for (const { cell, kind, to } of fixes) {
    if (kind === "given") givens[`given ${cell}`] = to || null;
    else sums.set(clueKey({ side: kind, at: cell }), to || 0);
  }
  return withSumsAsJudged(sheet, givens, sums);
}

/** @param {Sheet} sheet */
export function applyingColour(sheet, name, black) {
  return withSumsAsJudged(sheet, colouring(name, black));
}
