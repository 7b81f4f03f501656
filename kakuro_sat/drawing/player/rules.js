// The rules, so that playing needs no server. A test holds this equal to core/rules.py.

import { runsOf, total } from "./grid.js";
import { counted } from "./page.js";

export const upTo = (digits) => Array.from({ length: digits }, (_, at) => at + 1);
export const digitsIn = (mask) => upTo(9).filter((digit) => (mask >> digit) & 1);
export const maskOf = (digits) => digits.reduce((mask, digit) => mask | (1 << digit), 0);

// Every way to choose so many of the free digits that they make the sum.
export function setsOf(sum, length, free) {
  if (!length) return sum ? [] : [[]];
  return free.flatMap((digit, at) =>
    digit > sum ? [] : setsOf(sum - digit, length - 1, free.slice(at + 1)).map((rest) => [digit, ...rest]));
}

// What is written in a run, and the sets that could finish it. With no clue, any free digit could.
export function restOf({ sum, cells }, digitAt, digits) {
  const has = cells.map(digitAt).filter(Boolean);
  const free = upTo(digits).filter((digit) => !has.includes(digit));
  return { has, sets: sum ? setsOf(sum - total(has), cells.length - has.length, free) : [free] };
}

// `digitAt` gives a white cell's digit by name, or 0.
export function faultsOf({ grid, digits }, digitAt) {
  const faults = [];
  for (const run of runsOf(grid)) {
    const name = run.holder ? `${run.at} ${run.side}` : `the run ${run.side} from ${run.cells[0]}`;
    const { has, sets } = restOf(run, digitAt, digits);
    for (const digit of upTo(digits)) {
      const cells = run.cells.filter((cell) => digitAt(cell) === digit);
      if (cells[1]) faults.push({ kind: "repeat", run, cells, text: `${name} has ${digit} more than once` });
    }
    if (sets.length) continue;
    const [made, empty] = [total(has), run.cells.length - has.length];
    const why = !empty || made > run.sum ? `adds up to ${made}, not ${run.sum}` : `cannot reach ${run.sum} with ${counted(empty, "more cell")}`;
    faults.push({ kind: "sum", run, cells: run.cells, text: `${name} ${why}` });
  }
  return faults;
}
