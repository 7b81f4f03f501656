// The json format's grid: a number is a white cell, and an object a black one. Places count from 0.

export const SIDES = { across: [0, 1], down: [1, 0] };
export const nameOf = (r, c) => `r${r + 1}c${c + 1}`;
export const isWhite = (grid, r, c) => typeof grid[r]?.[c] === "number";
export const mapCells = (grid, make) => grid.map((row, r) => row.map((_, c) => make(r, c, nameOf(r, c))));
export const total = (digits) => digits.reduce((sum, digit) => sum + digit, 0);

/** @returns {[number, number]} */
export const placeOf = (name) => name.match(/\d+/g).map((number) => number - 1);

// The run through a white cell, or the one that a black cell's side governs.
export function runAt(grid, r, c, side) {
  const [down, right] = SIDES[side];
  while (isWhite(grid, r, c)) [r, c] = [r - down, c - right];
  const holder = grid[r]?.[c];
  const run = { side, holder, at: nameOf(r, c), sum: holder?.[side], cells: [] };
  for (let n = 1; isWhite(grid, r + n * down, c + n * right); n++) run.cells.push(nameOf(r + n * down, c + n * right));
  return run;
}

export const runsThrough = (grid, r, c) => Object.keys(SIDES).map((side) => runAt(grid, r, c, side));

export const runsOf = (grid) =>
  Object.entries(SIDES).flatMap(([side, [down, right]]) =>
    mapCells(grid, (r, c) => isWhite(grid, r, c) && !isWhite(grid, r - down, c - right) && runAt(grid, r, c, side))
      .flat().filter(Boolean));

export const sidesOf = (grid, r, c) =>
  Object.keys(SIDES).filter((side) => isWhite(grid, r + SIDES[side][0], c + SIDES[side][1]));
