// The setter's editing rules. Each function looks at a sheet and returns the changes that one
// action makes to it, with null for a value that goes. None of them touches the page or the
// storage.
//
// This file is typing, which includes taking a fix or a remedy that the page offers. Nothing else
// may change what was typed. Complete and Keep are in supplying.js, and docs/workbench.md has the
// table of the states and their changes.

import { SIDES, nameOf, placeOf, runAt, runsThrough } from "../../drawing/player/grid.js";
import {
  WHOLE_FILL,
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
  puzzleOf,
  sumOfFill,
} from "./sheet.js";
import { keepingEnds } from "./supplying.js";

/** @import { Grid, Run } from "../../drawing/player/grid.js" */
/** @import { Changes } from "../../drawing/player/journal.js" */
/** @import { DigitKind, Sheet } from "./sheet.js" */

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

/** @returns {Changes} */
export function togglingCellHighlight(sheet, name) {
  const key = `highlight ${name}`;
  return { [key]: sheet[key] ? null : 1 };
}

/**
 * A clue would go with the next try if its block did, so highlighting it keeps its run's ends.
 * @param {Sheet} sheet
 * @param {Run} run
 */
export function togglingClueHighlight(sheet, run, mirrored) {
  const key = `highlight ${nameOfClue(run)}`;
  if (sheet[key]) return { [key]: null };
  return { ...keepingEnds(sheet, run, mirrored), [key]: 1 };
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
 * @param {Sheet} sheet
 * @param {Fix[]} fixes
 */
export function applyingFixes(sheet, fixes) {
  const { grid } = puzzleOf(sheet);
  /** @type {Changes} */
  const changes = {};
  for (const { cell, kind, to } of fixes) {
    if (kind === "given") {
      changes[`given ${cell}`] = to || null;
    } else {
      const run = runAt(grid, ...placeOf(cell), kind);
      // A sum that is taken away must stay blank, and not follow the fill.
      Object.assign(changes, writingSum({ ...sheet, ...changes }, run, to || 0, true));
    }
  }
  return changes;
}
