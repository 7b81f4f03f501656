// The rules of Kakuro are checked here so that playing needs no server. A test holds this module
// equal to core/rules.py.

import { total, upTo } from "#player/game/digits.js";
import { runsOf } from "#player/game/grid.js";
import { say, sideName } from "#player/ui/phrases.js";

/** @import { Puzzle, Run } from "#player/game/grid.js" */
/** @typedef {(name: string) => number} DigitAt Gives a white cell's digit, or 0 if it is empty. */
/** @typedef {{kind: "repeat" | "sum", run: Run, cells: string[], text: string}} Fault */

/**
 * Every way to choose `length` of the free digits so that they make the sum.
 * @param {number} sum
 * @param {number} length
 * @param {number[]} free In rising order.
 * @returns {number[][]}
 */
function setsOf(sum, length, free) {
  if (length === 0) return sum === 0 ? [[]] : [];
  const sets = [];
  for (const [index, smallest] of free.entries()) {
    if (smallest > sum) break;
    const larger = free.slice(index + 1);
    for (const rest of setsOf(sum - smallest, length - 1, larger)) {
      sets.push([smallest, ...rest]);
    }
  }
  return sets;
}

/**
 * What is written in a run, and the sets of digits that could finish it. For 7 in three cells, with
 * a 2 written, that is the one set [1, 4]. With no clue, the one set is all of the free digits.
 * @param {Run} run
 * @param {DigitAt} digitAt
 * @param {number} digits
 */
export function restOf(run, digitAt, digits) {
  const written = run.cells.map(digitAt).filter(Boolean);
  const empty = run.cells.length - written.length;
  const free = upTo(digits).filter((digit) => !written.includes(digit));
  const sets = run.sum ? setsOf(run.sum - total(written), empty, free) : [free];
  return { written, empty, sets };
}

/** @param {Run} run */
function runName(run) {
  const side = sideName(run.side);
  if (run.holder) return say("player.run", { cell: run.at, side });
  return say("player.edge_run", { cell: run.cells[0], side });
}

/** @param {Run} run */
function whySumFails(run, written, empty) {
  const made = total(written);
  const values = { run: runName(run), sum: run.sum, made, count: empty };
  if (empty === 0 || made > run.sum) return say("player.fault_sum", values);
  if (empty === 1) return say("player.fault_reach_one", values);
  return say("player.fault_reach", values);
}

/**
 * Each digit that is repeated in a run, and each sum that is wrong or out of reach.
 * @param {Puzzle} puzzle
 * @param {DigitAt} digitAt
 */
export function faultsOf({ grid, digits }, digitAt) {
  /** @type {Fault[]} */
  const faults = [];
  for (const run of runsOf(grid)) {
    for (const digit of upTo(digits)) {
      const cells = run.cells.filter((cell) => digitAt(cell) === digit);
      if (cells.length > 1) {
        const text = say("player.fault_repeat", { run: runName(run), digit });
        faults.push({ kind: "repeat", run, cells, text });
      }
    }
    const { written, empty, sets } = restOf(run, digitAt, digits);
    if (sets.length === 0) {
      const text = whySumFails(run, written, empty);
      faults.push({ kind: "sum", run, cells: run.cells, text });
    }
  }
  return faults;
}
