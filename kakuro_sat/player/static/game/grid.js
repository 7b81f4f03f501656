// The grid of the json format, and the runs in it.
//
// Rows and columns count from 0, but a cell's name counts from 1: grid[1][2] is "r2c3". In [{
// across: 4 }, 0, 3] a black cell holds the clue of a run of two, whose second cell is a given 3.

/** @typedef {"across" | "down"} Side */
/** @typedef {{across?: number, down?: number}} BlackCell A side with no sum is left out. */
/** @typedef {any[][]} Grid Each cell is a BlackCell, or else a number: its given, or 0. */
/** @typedef {(number | null)[][]} Fill A digit or 0 for a white cell, and null for a black one. */

/**
 * @typedef {object} Puzzle
 * @property {Grid} grid
 * @property {number} digits The largest digit that a cell may hold.
 * @property {string} [title]
 * @property {string} [author]
 * @property {string[]} [highlights] Names such as "r7c6" and "r3c1 across".
 * @property {Fill} [fill] As much of the intended solution as the setter has.
 * @property {Record<string, string[]>} [sources] Which parts the setter did not type.
 * @property {{cell: string | null, text: string}[]} [doubts] Where it may have been misread.
 * @property {string} [format]
 * @property {number} [version]
 */

/**
 * @typedef {object} Run
 * @property {Side} side
 * @property {BlackCell} [holder] The black cell before it. A run at the grid's edge has none.
 * @property {string} at The name of that cell.
 * @property {number} [sum] Missing where the clue is blank.
 * @property {string[]} cells The names of its white cells, in order.
 */

/** @type {Side[]} */
export const SIDES = ["across", "down"];

/** How many rows down, and columns to the right, the next cell of a run is. */
const NEXT_CELL = { across: [0, 1], down: [1, 0] };

export function nameOf(r, c) {
  return `r${r + 1}c${c + 1}`;
}

/**
 * @param {string} name
 * @returns {[number, number]} The row and the column.
 */
export function placeOf(name) {
  const [row, col] = name.match(/\d+/g).map(Number);
  return [row - 1, col - 1];
}

/** What a grid or a fill holds in the named cell. */
export function valueAt(rows, name) {
  const [r, c] = placeOf(name);
  return rows[r][c];
}

/** A place outside the grid is neither white nor black. */
export function isWhite(grid, r, c) {
  return typeof grid[r]?.[c] === "number";
}

export function isBlack(grid, r, c) {
  return typeof grid[r]?.[c] === "object";
}

/**
 * Every place of a grid or a fill, in reading order.
 * @param {any[][]} rows
 */
export function placesOf(rows) {
  return rows.flatMap((row, r) => row.map((_, c) => ({ r, c, name: nameOf(r, c) })));
}

/** @param {Grid} grid */
export function whitePlacesOf(grid) {
  return placesOf(grid).filter(({ r, c }) => isWhite(grid, r, c));
}

/**
 * New rows of the same shape.
 * @template T
 * @param {any[][]} rows
 * @param {(r: number, c: number, name: string) => T} make
 */
export function mapCells(rows, make) {
  return rows.map((row, r) => row.map((_, c) => make(r, c, nameOf(r, c))));
}

/**
 * The run through a white cell, or the one that a black cell's side governs.
 * @param {Grid} grid
 * @param {number} r
 * @param {number} c
 * @param {Side} side
 * @returns {Run}
 */
export function runAt(grid, r, c, side) {
  const [down, right] = NEXT_CELL[side];
  while (isWhite(grid, r, c)) {
    r -= down;
    c -= right;
  }
  const holder = grid[r]?.[c];
  const run = { side, holder, at: nameOf(r, c), sum: holder?.[side], cells: [] };
  while (isWhite(grid, r + down, c + right)) {
    r += down;
    c += right;
    run.cells.push(nameOf(r, c));
  }
  return run;
}

/** A white cell's two runs, with the one across first. */
export function runsThrough(grid, r, c) {
  return SIDES.map((side) => runAt(grid, r, c, side));
}

/** Every run across, and then every run down. */
export function runsOf(grid) {
  const whites = whitePlacesOf(grid);
  const runs = [];
  for (const side of SIDES) {
    const [down, right] = NEXT_CELL[side];
    for (const { r, c } of whites) {
      const startsRun = !isWhite(grid, r - down, c - right);
      if (startsRun) runs.push(runAt(grid, r, c, side));
    }
  }
  return runs;
}

/** The runs that have a place for a sum, and no sum in it. */
export function blankRunsOf(grid) {
  return runsOf(grid).filter((run) => run.holder && !run.sum);
}

/** The sides of a black cell on which a run starts. */
export function sidesOf(grid, r, c) {
  return SIDES.filter((side) => {
    const [down, right] = NEXT_CELL[side];
    return isWhite(grid, r + down, c + right);
  });
}
