// What Set mode remembers between one key and the next, and what the cursor has selected. None of
// it is stored.

import { cursor } from "#player/board/board.js";
import { isWhite, runAt, sidesOf } from "#player/game/grid.js";
import { $ } from "#player/ui/page.js";

/** @import { Grid, Side } from "#player/game/grid.js" */

/**
 * A value that is being typed, whose keys make one undo step.
 * @typedef {object} Typing
 * @property {string} key Its name in the sheet.
 * @property {number} [firstDigit] For a sum, the digit that was typed first.
 * @property {boolean} [edited] Whether that digit changed the sheet, and so began an undo step.
 * @property {number} [time] When it was typed, in milliseconds.
 */

export const setter = {
  /** @type {Grid} The grid on the board. */
  grid: [],
  /** Whether setting is held back because it would give away a game that is under way. */
  covered: false,
  /** @type {Side} The half of a black cell to type in, where it has both. */
  wantedSide: "across",
  /** @type {Typing | null} */
  typing: null,
  /**
   * @type {"pointed" | "stepped" | "automatic"} How the cursor came to where it is: by an arrow or
   * a click, by a key that goes to a clue, or by itself after a sum.
   */
  arrival: "pointed",
};

/** @returns {"blocks" | "clues" | "fill" | "keep" | "highlight"} */
export function tool() {
  return $("#tools :checked").value;
}

/** Whether what is done to a block is also done to the one a half turn from it. */
export function isMirrored() {
  return $("#mirrored").checked;
}

/** @returns {Side | undefined} */
export function selectedSide() {
  const sides = sidesOf(setter.grid, cursor.r, cursor.c);
  return sides.includes(setter.wantedSide) ? setter.wantedSide : sides[0];
}

/** The run whose clue is under the cursor, or null. */
export function selectedRun() {
  const side = selectedSide();
  if (setter.covered || !side || isWhite(setter.grid, cursor.r, cursor.c)) return null;
  return runAt(setter.grid, cursor.r, cursor.c, side);
}
