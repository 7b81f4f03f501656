// A sheet is what the setter typed, as named values: "rows", "title", "block r2c3", "across r2c1",
// "given r2c2", "fill r2c2", and "supplied r2c2" for a digit of ours. The puzzle is worked out from
// it, so a value that is out of sight for now is still there. A sum of 0 is blank on purpose.

import { mapCells, nameOf, placeOf, runsOf, total } from "../../drawing/player/grid.js";

export const emptySheet = (rows, cols, digits) => ({ rows: rows + 1, cols: cols + 1, digits });
export const isBlack = (sheet, r, c) => Boolean(sheet[`block ${nameOf(r, c)}`] ?? !(r && c));
export const clueKey = (run) => `${run.side} ${run.at}`;
export const keysOf = (sheet, kind) => Object.keys(sheet).filter((key) => key.startsWith(`${kind} `));
export const erasing = (keys) => Object.fromEntries(keys.map((key) => [key, null]));

export function digitOf(sheet, name, ...kinds) {
  return kinds.map((kind) => sheet[`${kind} ${name}`]).find((digit) => digit <= sheet.digits) ?? 0;
}

// The sum that follows from a run's digits, or 0.
export function sumOfFill(sheet, run, kinds = ["fill", "supplied"]) {
  const digits = run.cells.map((name) => digitOf(sheet, name, "given", ...kinds));
  return digits.includes(0) || run.cells.every((name) => digitOf(sheet, name, "given")) ? 0 : total(digits);
}

// In the json format. `kinds` are the digits that make up its fill.
export function puzzleOf(sheet, kinds = ["fill", "supplied"]) {
  const places = Array.from({ length: sheet.rows }, () => Array(sheet.cols).fill(0));
  const grid = mapCells(places, (r, c, name) => (isBlack(sheet, r, c) ? {} : digitOf(sheet, name, "given")));
  for (const run of runsOf(grid)) {
    const sum = sheet[clueKey(run)] ?? sumOfFill(sheet, run, kinds);
    if (sum && run.holder) run.holder[run.side] = sum;
  }
  const fill = mapCells(grid, (r, c, name) => (isBlack(sheet, r, c) ? null : digitOf(sheet, name, "given", ...kinds)));
  const hasFill = fill.some((row, r) => row.some((digit, c) => digit && !grid[r][c]));
  const { digits, title = "", author = "" } = sheet;
  return { format: "kakuro-sat", version: 1, grid, digits, title, author, ...(hasFill && { fill }) };
}

export function sheetOf({ grid, digits = 9, title = "", author = "", fill = null }) {
  const sheet = { rows: grid.length, cols: grid[0].length, digits, title, author };
  let finished = Boolean(fill);
  mapCells(grid, (r, c, name) => {
    const black = typeof grid[r][c] === "object";
    if (black !== isBlack(sheet, r, c)) sheet[`block ${name}`] = Number(black);
    if (black) return;
    if (grid[r][c]) sheet[`given ${name}`] = grid[r][c];
    else if (fill?.[r][c]) sheet[`fill ${name}`] = fill[r][c];
    else finished = false;
  });
  for (const run of runsOf(grid)) {
    // The sums of a finished fill go on following it.
    const [sum, follows] = [run.sum ?? 0, sumOfFill(sheet, run)];
    if (run.holder && (sum !== follows || (sum && !finished))) sheet[clueKey(run)] = sum;
  }
  return sheet;
}

// How many of the typed numbers the size or the digit range leaves out.
export function outOfSight(sheet) {
  return ["across", "down", "given", "fill"].flatMap((kind) => keysOf(sheet, kind).filter((key) => {
    const [r, c] = placeOf(key);
    return sheet[key] && (r >= sheet.rows || c >= sheet.cols || (/^[gf]/.test(kind) && sheet[key] > sheet.digits));
  })).length;
}

// Changes as `diagnose` and `repair` list them.
export const changing = (changes) =>
  Object.fromEntries(changes.map(({ cell, kind, to }) => [`${kind} ${cell}`, to || (kind === "given" ? null : 0)]));
