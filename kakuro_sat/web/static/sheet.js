// A sheet is what the setter typed, as the named values of a journal:
//
//   "rows", "cols"              the grid's size, counting the top row and left column of clues
//   "digits", "title", "author"
//   "block r2c3"                1 for black and 0 for white; without it only the clue edge is black
//   "across r2c1", "down r1c2"  a typed sum, or 0 for a clue that is blank on purpose
//   "given r2c2"                a digit that is printed in the puzzle
//   "fill r2c2"                 a digit of the solution that the setter typed
//   "supplied r2c2"             a digit of the solution that Complete chose
//   "doubt r2c2"                why the reading of a picture may be wrong there
//   "origin"                    a hash of the file that `serve` opened
//
// The puzzle is worked out from the sheet each time, so a value that is out of sight, under a black
// cell or beyond the size, is still there. A clue with no value follows the fill: with "fill r2c2"
// 1 and "fill r2c3" 3, a run of those two cells has the sum 4 until "across r2c1" is typed.

import { total } from "../../drawing/player/digits.js";
import {
  isBlack,
  isWhite,
  mapCells,
  nameOf,
  placeOf,
  placesOf,
  runsOf,
  whitePlacesOf,
} from "../../drawing/player/grid.js";

/** @import { Puzzle, Run } from "../../drawing/player/grid.js" */
/** @typedef {Record<string, any>} Sheet */
/** @typedef {"given" | "fill" | "supplied"} DigitKind */

/** The rows above the puzzle proper, and likewise the columns to its left, that hold only clues. */
export const CLUE_EDGE = 1;

/** @type {DigitKind[]} The setter's own digit comes before a supplied one. */
export const WHOLE_FILL = ["fill", "supplied"];
/** @type {DigitKind[]} */
export const TYPED_FILL = ["fill"];

/** `rows` and `cols` are as the setter counts them, without the clue edge. */
export function emptySheet(rows, cols, digits) {
  return { rows: rows + CLUE_EDGE, cols: cols + CLUE_EDGE, digits };
}

/** A grid's size as the setter counts it. */
export function sizeOf(grid) {
  return { rows: grid.length - CLUE_EDGE, cols: grid[0].length - CLUE_EDGE };
}

export function isOnClueEdge(r, c) {
  return r < CLUE_EDGE || c < CLUE_EDGE;
}

/** @param {Sheet} sheet */
export function isBlock(sheet, r, c) {
  const chosen = sheet[`block ${nameOf(r, c)}`];
  if (chosen === undefined) return isOnClueEdge(r, c);
  return Boolean(chosen);
}

/** The value that makes a cell black or white. */
export function colouring(name, black) {
  return { [`block ${name}`]: black ? 1 : 0 };
}

/** @param {Run} run */
export function clueKey(run) {
  return `${run.side} ${run.at}`;
}

/** The names of the cells that have a value of this kind, such as "doubt". */
export function cellsWith(sheet, kind) {
  const prefix = `${kind} `;
  const keys = Object.keys(sheet).filter((key) => key.startsWith(prefix));
  return keys.map((key) => key.slice(prefix.length));
}

/**
 * A cell's digit of the first of these kinds that it has within the range, or 0.
 * @param {Sheet} sheet
 * @param {string} name
 * @param {...DigitKind} kinds
 * @returns {number}
 */
export function digitOf(sheet, name, ...kinds) {
  for (const kind of kinds) {
    const digit = sheet[`${kind} ${name}`];
    if (digit !== undefined && digit <= sheet.digits) return digit;
  }
  return 0;
}

/**
 * The sum that follows from a run's digits. It is 0 if one is missing, or if all are givens.
 * @param {Sheet} sheet
 * @param {Run} run
 */
export function sumOfFill(sheet, run, kinds = WHOLE_FILL) {
  const digits = run.cells.map((name) => digitOf(sheet, name, "given", ...kinds));
  if (digits.includes(0)) return 0;
  if (run.cells.every((name) => digitOf(sheet, name, "given"))) return 0;
  return total(digits);
}

/**
 * @param {Sheet} sheet
 * @param {DigitKind[]} kinds The digits that make up the puzzle's fill.
 */
export function puzzleOf(sheet, kinds = WHOLE_FILL) {
  const blank = Array.from({ length: sheet.rows }, () => Array(sheet.cols).fill(0));
  const grid = mapCells(blank, (r, c, name) => {
    if (isBlock(sheet, r, c)) return {};
    return digitOf(sheet, name, "given");
  });
  for (const run of runsOf(grid)) {
    const sum = sheet[clueKey(run)] ?? sumOfFill(sheet, run, kinds);
    if (sum && run.holder) run.holder[run.side] = sum;
  }
  const { digits, title = "", author = "" } = sheet;
  /** @type {Puzzle} */
  const puzzle = { format: "kakuro-sat", version: 1, grid, digits, title, author };

  const fill = mapCells(grid, (r, c, name) => {
    if (isBlack(grid, r, c)) return null;
    return digitOf(sheet, name, "given", ...kinds);
  });
  const hasMoreThanGivens = whitePlacesOf(grid).some(({ r, c }) => fill[r][c] && !grid[r][c]);
  if (hasMoreThanGivens) puzzle.fill = fill;
  return puzzle;
}

/** The sheet from which `puzzleOf` gives this puzzle back. */
export function sheetOf({ grid, digits = 9, title = "", author = "", fill = null }) {
  /** @type {Sheet} */
  const sheet = { rows: grid.length, cols: grid[0].length, digits, title, author };
  let fillIsFinished = Boolean(fill);
  for (const { r, c, name } of placesOf(grid)) {
    const black = !isWhite(grid, r, c);
    if (black !== isOnClueEdge(r, c)) Object.assign(sheet, colouring(name, black));
    if (black) continue;
    if (grid[r][c]) sheet[`given ${name}`] = grid[r][c];
    else if (fill?.[r][c]) sheet[`fill ${name}`] = fill[r][c];
    else fillIsFinished = false;
  }
  for (const run of runsOf(grid)) {
    if (!run.holder) continue;
    // The sums of a finished fill go on following it. Every other sum counts as typed.
    const sum = run.sum ?? 0;
    const differsFromFill = sum !== sumOfFill(sheet, run);
    const countsAsTyped = sum !== 0 && !fillIsFinished;
    if (differsFromFill || countsAsTyped) sheet[clueKey(run)] = sum;
  }
  return sheet;
}

/** How many of the typed numbers the size or the digit range leaves out. */
export function countOutOfSight(sheet) {
  let count = 0;
  for (const kind of ["across", "down", "given", "fill"]) {
    const isDigit = kind === "given" || kind === "fill";
    for (const name of cellsWith(sheet, kind)) {
      const number = sheet[`${kind} ${name}`];
      if (!number) continue;
      const [r, c] = placeOf(name);
      const isOutside = r >= sheet.rows || c >= sheet.cols;
      const isTooLarge = isDigit && number > sheet.digits;
      if (isOutside || isTooLarge) count += 1;
    }
  }
  return count;
}
