// The setter's editing rules. Each function looks at a sheet and returns the changes that one
// action makes to it, with null for a value that goes. None of them touches the page or the
// storage.

import { total } from "../../drawing/player/digits.js";
import {
  isWhite,
  mapCells,
  nameOf,
  placeOf,
  placesOf,
  runsOf,
  runsThrough,
} from "../../drawing/player/grid.js";
import { erasing } from "../../drawing/player/journal.js";
import {
  cellsWith,
  clueKey,
  colouring,
  digitOf,
  isBlock,
  isOnClueEdge,
  sumOfFill,
} from "./sheet.js";

/** @import { Fill, Grid, Run } from "../../drawing/player/grid.js" */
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
  if (mirrored) Object.assign(changes, colouring(nameOf(sheet.rows - r, sheet.cols - c), black));
  return changes;
}

/** Typing in a cell settles any doubt about how it was read from a picture. */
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
  const changes = { ...settlingDoubt(name), [`given ${name}`]: null, [`fill ${name}`]: digit };
  for (const run of runsThrough(grid, ...placeOf(name))) {
    if (sheet[clueKey(run)] === 0) changes[clueKey(run)] = null;
  }
  return changes;
}

/** Erases the digit that shows, which uncovers the next kind if the cell has one. */
export function erasingDigit(sheet, name) {
  /** @type {DigitKind[]} */
  const topFirst = ["given", "fill", "supplied"];
  const shown = topFirst.find((kind) => digitOf(sheet, name, kind));
  const changes = settlingDoubt(name);
  if (shown) changes[`${shown} ${name}`] = null;
  return changes;
}

/**
 * @param {Sheet} sheet
 * @param {Run} run
 * @param {number} sum 0 erases the clue.
 */
export function typingSum(sheet, run, sum) {
  let value = sum;
  // An erased clue is stored as 0 only where the fill would otherwise bring a sum straight back.
  if (sum === 0 && sumOfFill(sheet, run) === 0) value = null;
  return { [clueKey(run)]: value, ...settlingDoubt(run.at) };
}

/** Makes the sum that a run shows the setter's own. */
export function keepingSum(run) {
  if (!run.sum) return {};
  return { [clueKey(run)]: run.sum };
}

/** Makes a supplied digit the setter's own or, if it is that already, gives it back. */
export function keepingDigit(sheet, name) {
  const own = digitOf(sheet, name, "fill");
  const supplied = digitOf(sheet, name, "supplied");
  if (!supplied) return {};
  if (!own) return { [`fill ${name}`]: supplied };
  if (own === supplied) return { [`fill ${name}`]: null };
  return {};
}

export function discardingSupplied(sheet) {
  return erasing(cellsWith(sheet, "supplied").map((name) => `supplied ${name}`));
}

/** Makes every supplied digit the setter's own, except where the setter has typed one. */
export function keepingAll(sheet) {
  const changes = discardingSupplied(sheet);
  for (const name of cellsWith(sheet, "supplied")) {
    changes[`fill ${name}`] = sheet[`fill ${name}`] ?? sheet[`supplied ${name}`];
  }
  return changes;
}

/**
 * Writes in the solution that Complete found for a grid, and has the blank clues follow it.
 * @param {Sheet} sheet
 * @param {Grid} grid
 * @param {Fill} solution
 */
export function supplying(sheet, grid, solution) {
  const changes = discardingSupplied(sheet);
  for (const { r, c, name } of placesOf(solution)) {
    changes[`supplied ${name}`] = isWhite(grid, r, c) ? solution[r][c] : null;
  }
  const solved = mapCells(grid, (r, c) => solution[r][c] ?? grid[r][c]);
  for (const run of runsOf(solved)) {
    if (run.sum) continue;
    // A run of givens alone has no fill to follow, so its sum is written out.
    const givens = run.cells.map((name) => digitOf(sheet, name, "given"));
    changes[clueKey(run)] = givens.includes(0) ? null : total(givens);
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
    const kind = digitOf(sheet, name, "fill") ? "fill" : "supplied";
    changes[`${kind} ${name}`] = digit;
  }
  return changes;
}

/** @param {Fix[]} fixes */
export function applyingFixes(fixes) {
  /** @type {Changes} */
  const changes = {};
  for (const { cell, kind, to } of fixes) {
    // A sum that is taken away must stay blank, and not follow the fill.
    const blank = kind === "given" ? null : 0;
    changes[`${kind} ${cell}`] = to || blank;
  }
  return changes;
}
