// A sheet is the setter's work on one puzzle, as the named values of a journal. A value's name says
// who put it there, so Complete and Keep never write where typing does:
//
//             typed                        kept                supplied by Complete
//   a digit   "given r2c2", "fill r2c2"    "kept r2c2"         "supplied r2c2"
//   a sum     "across r2c1", "down r1c2"   "kept-across r2c1"  it follows the supplied digits
//   a block   "block r2c3"                 "kept-block r2c3"   "supplied-block r2c3"
//
// Where there are several, the leftmost shows. A given is printed in the puzzle, and the other
// digits make up the fill, which is the intended solution. A typed sum of 0 is a clue that is blank
// on purpose. A typed block is 1 for black and 0 for white, and without one only the clue edge is
// black. The other values are these:
//
//   "version"                   SHEET_VERSION, which sheets of version 2 lack
//   "rows", "cols"              the grid's size, counting the top row and left column of clues
//   "digits", "title", "author"
//   "highlight r2c2"            1 for a highlighted white cell, as "highlight r2c1 across" is for
//                               a clue
//   "entry r2c2"                a player's digit that was read from a picture
//   "doubt r2c2"                why the reading of its file may be wrong there, as "doubt grid"
//                               says of no one cell. While there is any, the puzzle is not unique
//   "origin"                    a hash of the file that `serve` opened
//
// The puzzle is worked out from the sheet each time, so a value that is out of sight, under a black
// cell or beyond the size, is still there. A clue with no value follows the fill: with "fill r2c2"
// 1 and "fill r2c3" 3, a run of those two cells has the sum 4 until "across r2c1" is typed.

import { total } from "#player/game/digits.js";
import {
  isBlack,
  isWhite,
  mapCells,
  nameOf,
  placeOf,
  placesOf,
  runsOf,
  sidesOf,
  valueAt,
  whitePlacesOf,
} from "#player/game/grid.js";

/** @import { Puzzle, Run } from "#player/game/grid.js" */
/** @import { Changes } from "#player/game/journal.js" */
/** @typedef {Record<string, any>} Sheet */
/** @typedef {"given" | "fill" | "kept" | "supplied"} DigitKind */

/**
 * What a json file says of the parts of its puzzle that were not typed. A cell's name stands for
 * its digit or its block, and a name such as "r2c1 across" for a sum.
 * @typedef {{kept?: string[], supplied?: string[], following?: string[]}} Sources
 */

const SHEET_VERSION = 3;
/** In place of a cell's name, for the doubts that are about no one cell. */
export const WHOLE_GRID = "grid";

/** The rows above the puzzle proper, and likewise the columns to its left, that hold only clues. */
export const CLUE_EDGE = 1;

/** @type {DigitKind[]} The first of these that a cell has is the one that shows. */
export const WHOLE_FILL = ["fill", "kept", "supplied"];
/** @type {DigitKind[]} The setter's own digits. */
export const OWN_FILL = ["fill", "kept"];

/** `rows` and `cols` are as the setter counts them, without the clue edge. */
export function emptySheet(rows, cols, digits) {
  return { version: SHEET_VERSION, rows: rows + CLUE_EDGE, cols: cols + CLUE_EDGE, digits };
}

/** A grid's size as the setter counts it. */
export function sizeOf(grid) {
  return { rows: grid.length - CLUE_EDGE, cols: grid[0].length - CLUE_EDGE };
}

/** The cell that is a half turn from this one. */
export function mirrorOf(sheet, name) {
  const [r, c] = placeOf(name);
  return nameOf(sheet.rows - r, sheet.cols - c);
}

export function isOnClueEdge(r, c) {
  return r < CLUE_EDGE || c < CLUE_EDGE;
}

/**
 * @param {Sheet} sheet
 * @returns {"typed" | "kept" | "supplied" | null} Null for a white cell.
 */
export function blockStateOf(sheet, name) {
  if (sheet[`block ${name}`] ?? isOnClueEdge(...placeOf(name))) return "typed";
  if (sheet[`kept-block ${name}`]) return "kept";
  if (sheet[`supplied-block ${name}`]) return "supplied";
  return null;
}

/** @param {Sheet} sheet */
export function isBlock(sheet, r, c) {
  return blockStateOf(sheet, nameOf(r, c)) !== null;
}

/** The changes that make a cell black or white, whoever chose its colour before. */
export function colouring(name, black) {
  return {
    [`block ${name}`]: black ? 1 : 0,
    [`kept-block ${name}`]: null,
    [`supplied-block ${name}`]: null,
  };
}

/** @param {Pick<Run, "side" | "at">} run */
export function clueKey(run) {
  return `${run.side} ${run.at}`;
}

/** A clue's name in files and messages, such as "r2c1 across". */
export function nameOfClue(run) {
  return `${run.at} ${run.side}`;
}

/** @param {Pick<Run, "side" | "at">} run */
export function keptClueKey(run) {
  return `kept-${clueKey(run)}`;
}

/**
 * A sum belongs to the block that it was typed in. If the setter has made that cell white and
 * Complete puts a block there, the sum stays out of sight.
 * @returns {number | undefined}
 */
function typedSumOf(sheet, run) {
  if (!run.holder || blockStateOf(sheet, run.at) !== "typed") return undefined;
  return sheet[clueKey(run)];
}

/**
 * The sum that was typed or kept, which is 0 for a blank. There is none if it follows the fill.
 * @param {Sheet} sheet
 * @param {Run} run
 * @returns {number | undefined}
 */
export function ownSumOf(sheet, run) {
  return typedSumOf(sheet, run) ?? sheet[keptClueKey(run)];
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
 * Which of the fill's digits a cell shows, or would show without its given.
 * @returns {DigitKind | undefined}
 */
export function fillKindOf(sheet, name) {
  return WHOLE_FILL.find((kind) => digitOf(sheet, name, kind));
}

/**
 * The sum that follows from a run's digits. It is 0 if one is missing, or if there are only givens,
 * with no fill beneath any of them.
 * @param {Sheet} sheet
 * @param {Run} run
 */
export function sumOfFill(sheet, run, kinds = WHOLE_FILL) {
  const digits = run.cells.map((name) => digitOf(sheet, name, "given", ...kinds));
  if (digits.includes(0)) return 0;
  const hasFill = run.cells.some((name) => digitOf(sheet, name, ...kinds));
  return hasFill ? total(digits) : 0;
}

/** The names of the values that Complete supplied. */
export function suppliedKeys(sheet) {
  return Object.keys(sheet).filter((key) => key.startsWith("supplied"));
}

/** The puzzle as it would be without anything that Complete supplied. */
export function ownPuzzleOf(sheet) {
  const own = { ...sheet };
  for (const key of suppliedKeys(sheet)) delete own[key];
  return puzzleOf(own);
}

/** The highlights whose white cell or clue is in the grid. The others are out of sight. */
function highlightsOf(sheet, grid) {
  return cellsWith(sheet, "highlight").filter((name) => {
    const [cell, side] = name.split(" ");
    const [r, c] = placeOf(cell);
    if (!side) return isWhite(grid, r, c);
    return isBlack(grid, r, c) && sidesOf(grid, r, c).some((one) => one === side);
  });
}

/** @param {Sheet} sheet */
export function puzzleOf(sheet) {
  const blank = Array.from({ length: sheet.rows }, () => Array(sheet.cols).fill(0));
  const grid = mapCells(blank, (_r, _c, name) => {
    if (blockStateOf(sheet, name)) return {};
    return digitOf(sheet, name, "given");
  });
  for (const run of runsOf(grid)) {
    const sum = ownSumOf(sheet, run) ?? sumOfFill(sheet, run);
    if (sum && run.holder) run.holder[run.side] = sum;
  }
  const { digits, title = "", author = "" } = sheet;
  /** @type {Puzzle} */
  const puzzle = { format: "kakuro-sat", version: 1, grid, digits, title, author };

  const fill = mapCells(grid, (r, c, name) => {
    if (isBlack(grid, r, c)) return null;
    return digitOf(sheet, name, "given", ...WHOLE_FILL);
  });
  const hasMoreThanGivens = whitePlacesOf(grid).some(({ r, c }) => fill[r][c] && !grid[r][c]);
  if (hasMoreThanGivens) puzzle.fill = fill;

  const highlights = highlightsOf(sheet, grid);
  if (highlights.length > 0) puzzle.highlights = highlights;

  const doubts = cellsWith(sheet, "doubt").map((name) => {
    return { cell: name === WHOLE_GRID ? null : name, text: sheet[`doubt ${name}`] };
  });
  if (doubts.length > 0) puzzle.doubts = doubts;
  return puzzle;
}

/**
 * As JSON, all that a verdict and its remedies depend on: the printed puzzle, doubts and theme.
 * @param {Puzzle} puzzle
 */
export function revisionOf({ grid, digits, doubts, highlights = [], fill }) {
  const themeDigits = highlights.map((name) => {
    const [cell] = name.split(" ");
    return (fill && valueAt(fill, cell)) ?? 0;
  });
  return JSON.stringify([grid, digits, doubts, highlights, themeDigits]);
}

/**
 * @param {Sheet} sheet
 * @returns {Sources | undefined} None for a puzzle with no fill, all of which was typed.
 */
export function sourcesOf(sheet) {
  const { grid, fill } = puzzleOf(sheet);
  const sources = { kept: [], supplied: [], following: [] };
  for (const { name } of placesOf(grid)) {
    const state = blockStateOf(sheet, name) ?? fillKindOf(sheet, name);
    if (state === "kept" || state === "supplied") sources[state].push(name);
  }
  for (const run of runsOf(grid)) {
    if (!run.sum || typedSumOf(sheet, run)) continue;
    if (ownSumOf(sheet, run)) sources.kept.push(nameOfClue(run));
    else sources.following.push(nameOfClue(run));
  }
  const isAllTyped = Object.values(sources).flat().length === 0;
  return isAllTyped && !fill ? undefined : sources;
}

/**
 * A file that says nothing of its sources has nothing that was kept or supplied. Its sums were
 * typed, unless its fill is finished: then it is a draft whose sums were read off the fill.
 * @returns {Sources}
 */
function sourcesOfPlainFile(grid, fill) {
  if (!fill) return {};
  const isFinished = whitePlacesOf(grid).every(({ r, c }) => grid[r][c] || fill[r][c]);
  if (!isFinished) return {};
  const isFilled = (run) => run.cells.some((name) => !valueAt(grid, name));
  return { following: runsOf(grid).filter(isFilled).map(nameOfClue) };
}

/** @returns {Map<string, string>} The state of each part that was not typed. */
function statesByName(sources) {
  const states = new Map();
  for (const [state, names] of Object.entries(sources)) {
    for (const name of names) states.set(name, state);
  }
  return states;
}

function writeCells(sheet, grid, fill, states) {
  for (const { r, c, name } of placesOf(grid)) {
    const state = states.get(name);
    const wasTyped = state !== "kept" && state !== "supplied";
    if (isWhite(grid, r, c)) {
      if (isOnClueEdge(r, c)) sheet[`block ${name}`] = 0;
      const given = grid[r][c];
      const digit = given || fill?.[r][c];
      if (given) sheet[`given ${name}`] = given;
      if (digit && !wasTyped) sheet[`${state} ${name}`] = digit;
      else if (digit && !given) sheet[`fill ${name}`] = digit;
    } else if (!isOnClueEdge(r, c)) {
      sheet[wasTyped ? `block ${name}` : `${state}-block ${name}`] = 1;
    }
  }
}

function writeSums(sheet, grid, states) {
  const runs = runsOf(grid).filter((run) => run.holder);
  const following = new Set(runs.filter((run) => states.get(nameOfClue(run)) === "following"));
  // A file does not hold the fill beneath a given, and a run of givens needs one to follow.
  for (const run of following) {
    if (sumOfFill(sheet, run)) continue;
    for (const name of run.cells) {
      if (valueAt(grid, name)) sheet[`fill ${name}`] = valueAt(grid, name);
    }
  }
  for (const run of runs) {
    const sum = run.sum ?? 0;
    const mayFollow = sum === 0 || following.has(run);
    if (mayFollow && sum === sumOfFill(sheet, run)) continue;
    if (states.get(nameOfClue(run)) === "kept") {
      sheet[keptClueKey(run)] = sum;
    } else {
      sheet[clueKey(run)] = sum;
      // Somebody has changed the file by hand, if this sum is in a block that Complete added.
      if (blockStateOf(sheet, run.at) !== "typed") sheet[`block ${run.at}`] = 1;
    }
  }
}

/**
 * The sheet from which `puzzleOf` gives this puzzle back.
 * @param {Puzzle} puzzle
 */
export function sheetOf(puzzle) {
  const { grid, digits = 9, title = "", author = "", fill, sources } = puzzle;
  const size = { rows: grid.length, cols: grid[0].length };
  /** @type {Sheet} */
  const sheet = { version: SHEET_VERSION, ...size, digits, title, author };
  const states = statesByName(sources ?? sourcesOfPlainFile(grid, fill));
  writeCells(sheet, grid, fill, states);
  writeSums(sheet, grid, states);
  for (const name of puzzle.highlights ?? []) sheet[`highlight ${name}`] = 1;
  for (const { cell, text } of puzzle.doubts ?? []) {
    const key = `doubt ${cell ?? WHOLE_GRID}`;
    const clause = text.replace(/\.$/, "");
    sheet[key] = key in sheet ? `${sheet[key]}; ${clause}` : clause;
  }
  return sheet;
}

/**
 * Brings a sheet of version 2 up to date, so that it shows the puzzle that it showed then. Its
 * names all mean the same, but a run of givens never followed the fill beneath it.
 * @param {Sheet} sheet
 * @returns {Changes}
 */
export function upgrading(sheet) {
  if (sheet.version || !sheet.rows) return {};
  /** @type {Changes} */
  const changes = { version: SHEET_VERSION };
  for (const run of runsOf(puzzleOf(sheet).grid)) {
    const isAllGivens = run.cells.every((name) => digitOf(sheet, name, "given"));
    if (isAllGivens && run.sum) changes[clueKey(run)] = sheet[clueKey(run)] ?? 0;
  }
  return changes;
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
