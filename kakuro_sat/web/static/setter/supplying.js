// What Complete, Keep and Discard do to a sheet. As in editing.js, each function returns changes.
// They write only the values that are kept or supplied, so what was typed is safe from them, and
// keeping a thing twice is the same as keeping it once.

import { isWhite, nameOf, placeOf, placesOf, runsOf, SIDES } from "#player/game/grid.js";
import {
  blockStateOf,
  cellsWith,
  clueKey,
  digitOf,
  keptClueKey,
  mirrorOf,
  OWN_FILL,
  ownPuzzleOf,
  ownSumOf,
  suppliedKeys,
} from "../library/sheet.js";

/** @import { Fill, Run } from "#player/game/grid.js" */
/** @import { Changes } from "#player/game/journal.js" */
/** @import { Sheet } from "../library/sheet.js" */

/** @returns {Changes} */
export function discardingSupplied(sheet) {
  return Object.fromEntries(suppliedKeys(sheet).map((key) => [key, null]));
}

/**
 * Writes in the solution that Complete found, in place of the last. It has no digit where Complete
 * added a block. It goes beneath the setter's own digits too, so that erasing one gives it back.
 * @param {Sheet} sheet
 * @param {Fill} solution
 */
export function supplying(sheet, solution) {
  const { grid } = ownPuzzleOf(sheet);
  const changes = discardingSupplied(sheet);
  for (const { r, c, name } of placesOf(solution)) {
    if (solution[r][c]) {
      changes[`supplied ${name}`] = solution[r][c];
    } else if (isWhite(grid, r, c)) {
      changes[`supplied-block ${name}`] = 1;
      // These would be left from an earlier block in this cell.
      for (const side of SIDES) changes[keptClueKey({ side, at: name })] = null;
    }
  }
  // Complete gives every run a clue, so those that were left blank follow the fill again.
  for (const run of runsOf(grid)) {
    if (ownSumOf(sheet, run) !== 0) continue;
    if (sheet[clueKey(run)] === 0) changes[clueKey(run)] = null;
    changes[keptClueKey(run)] = null;
  }
  return changes;
}

/** @returns {Changes} */
export function keepingDigit(sheet, name) {
  const supplied = digitOf(sheet, name, "supplied");
  if (!supplied || digitOf(sheet, name, "given", ...OWN_FILL)) return {};
  return { [`kept ${name}`]: supplied };
}

/**
 * Complete keeps the symmetry that it is given, so a block is best kept with its mirror image.
 * @param {Sheet} sheet
 * @param {string} name
 * @param {boolean} mirrored
 */
export function keepingBlock(sheet, name, mirrored) {
  /** @type {Changes} */
  const changes = {};
  if (blockStateOf(sheet, name) !== "supplied") return changes;
  const names = mirrored ? [name, mirrorOf(sheet, name)] : [name];
  for (const one of names) {
    if (!sheet[`supplied-block ${one}`]) continue;
    changes[`supplied-block ${one}`] = null;
    changes[`kept-block ${one}`] = 1;
  }
  return changes;
}

/**
 * A sum means nothing without the length of its run, so the blocks at both ends stay with it.
 * @param {Sheet} sheet
 * @param {Run} run
 */
export function keepingEnds(sheet, run, mirrored) {
  const [r, c] = placeOf(run.cells.at(-1));
  const after = run.side === "across" ? nameOf(r, c + 1) : nameOf(r + 1, c);
  return { ...keepingBlock(sheet, run.at, mirrored), ...keepingBlock(sheet, after, mirrored) };
}

/**
 * @param {Sheet} sheet
 * @param {Run} run
 */
export function keepingSum(sheet, run, mirrored) {
  if (!run.sum) return keepingBlock(sheet, run.at, mirrored);
  if (ownSumOf(sheet, run)) return {};
  return { ...keepingEnds(sheet, run, mirrored), [keptClueKey(run)]: run.sum };
}

/** Keeps every digit and block. The sums go on following the fill. */
export function keepingAll(sheet) {
  const changes = discardingSupplied(sheet);
  for (const name of cellsWith(sheet, "supplied")) {
    if (!digitOf(sheet, name, ...OWN_FILL)) changes[`kept ${name}`] = sheet[`supplied ${name}`];
  }
  for (const name of cellsWith(sheet, "supplied-block")) changes[`kept-block ${name}`] = 1;
  return changes;
}
