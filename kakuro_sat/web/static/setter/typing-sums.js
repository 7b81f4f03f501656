// Gathers the setter's keys into sums, and goes from clue to clue.
//
// Someone who copies a puzzle from paper presses the key for the next clue once, and then types sum
// after sum. From a clue that was reached in that way, the cursor goes on by itself as soon as the
// sum is complete. As in a date field, the same key pressed straight afterwards does nothing more,
// so it does no harm to press it after every sum. An arrow or a click ends all this.

import { cursor, showCursor } from "#player/board/board.js";
import { total, upTo } from "#player/game/digits.js";
import { placeOf, runsOf } from "#player/game/grid.js";
import { clueKey, puzzleOf } from "../library/sheet.js";
import { edit, sheet } from "../library/work.js";
import { typingSum } from "./editing.js";
import { isMirrored, selectedRun, selectedSide, setter } from "./setter-state.js";
import { suggestSums } from "./sums.js";

/** @import { Run, Side } from "#player/game/grid.js" */

/** A digit that has been left alone for this long is a whole sum. */
const SECOND_DIGIT_MS = 2000;

/** @param {typeof setter.arrival} arrival */
export function moveTo(r, c, arrival = "pointed") {
  if (setter.grid[r]?.[c] === undefined) return;
  cursor.r = r;
  cursor.c = c;
  setter.typing = null;
  setter.arrival = arrival;
  showCursor(selectedSide(), { scroll: true });
  suggestSums(puzzleOf(sheet()), selectedRun());
}

/**
 * A number that grows in reading order. A cell's down sum is written to the left of its across sum.
 * @param {Side | undefined} side
 */
function orderOf(r, c, side) {
  const cell = r * setter.grid[0].length + c;
  return 2 * cell + (side === "across" ? 1 : 0);
}

/** The clues in reading order, in two lists: those before the cursor, and those after it. */
function cluesRoundCursor() {
  const here = orderOf(cursor.r, cursor.c, selectedSide());
  const order = (run) => orderOf(...placeOf(run.at), run.side);
  const runs = runsOf(setter.grid).filter((run) => run.holder);
  runs.sort((a, b) => order(a) - order(b));
  const before = runs.filter((run) => order(run) < here);
  const after = runs.filter((run) => order(run) > here);
  return { all: runs, before, after };
}

/**
 * @param {Run | undefined} run
 * @param {typeof setter.arrival} arrival
 */
function moveToClue(run, arrival = "stepped") {
  if (!run) return;
  setter.wantedSide = run.side;
  const [r, c] = placeOf(run.at);
  moveTo(r, c, arrival);
}

export function moveToFirstClue() {
  moveToClue(cluesRoundCursor().all[0]);
}

export function moveToNextClue() {
  if (setter.arrival === "automatic") {
    setter.arrival = "stepped";
    return;
  }
  const { all, after } = cluesRoundCursor();
  moveToClue(after[0] ?? all[0]);
}

export function moveToPreviousClue() {
  const { all, before } = cluesRoundCursor();
  moveToClue(before.at(-1) ?? all.at(-1));
}

/** @param {Run} run */
function isSecondDigit(run) {
  const { typing } = setter;
  if (typing?.key !== clueKey(run)) return false;
  // Undo or another tab may have replaced the first digit, and then this one starts afresh.
  return typing.firstDigit === sheet()[typing.key] && Date.now() - typing.time < SECOND_DIGIT_MS;
}

/**
 * The keys 1 and 7 make the sum 17, in one undo step. A third key starts a new sum.
 * @param {Run} run
 * @param {number} digit 0 erases, unless it is a second digit.
 */
export function typeInSum(run, digit) {
  const { typing } = setter;
  let isComplete = true;
  if (isSecondDigit(run)) {
    const sum = Number(`${typing.firstDigit}${digit}`);
    edit(typingSum(sheet(), run, sum, isMirrored()), typing.edited);
    setter.typing = null;
  } else {
    const edited = edit(typingSum(sheet(), run, digit, isMirrored()));
    const begun = { key: clueKey(run), firstDigit: digit, edited, time: Date.now() };
    setter.typing = digit === 0 ? null : begun;
    // A digit that is large enough to be the run's sum is too large to start one of two digits.
    isComplete = digit >= total(upTo(run.cells.length));
  }
  if (setter.arrival === "pointed") return;
  setter.arrival = "stepped";
  if (isComplete) moveToClue(cluesRoundCursor().after[0], "automatic");
}
