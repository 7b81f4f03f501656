// Turns the setter's keys and clicks into actions. What each does to the sheet is in editing.js.

import { cursor } from "#player/board/board.js";
import { isDigitKey } from "#player/board/controls.js";
import { isWhite, nameOf } from "#player/game/grid.js";
import { remark } from "#player/ui/notices.js";
import { counted } from "#player/ui/words.js";
import { stateAfter } from "../library/histories.js";
import { mirrorOf } from "../library/sheet.js";
import { edit, sheet, work } from "../library/work.js";
import {
  erasingDigit,
  togglingBlock,
  togglingCellHighlight,
  togglingClueHighlight,
  typedNumbersInSight,
  typingFill,
  typingGiven,
} from "./editing.js";
import { correctingColour, correctingEntry } from "./picture.js";
import { isMirrored, selectedRun, selectedSide, setter, tool } from "./setter-state.js";
import { keepingBlock, keepingDigit, keepingSum } from "./supplying.js";
import {
  moveTo,
  moveToFirstClue,
  moveToNextClue,
  moveToPreviousClue,
  typeInSum,
} from "./typing-sums.js";

/** @import { Mode } from "#player/board/controls.js" */

const BLOCK_KEYS = [" ", "x", "#"];
/** Under these tools a digit is part of the solution, and under the others it is a given. */
const FILL_TOOLS = ["fill", "keep", "highlight"];
const OTHER_SIDE_KEYS = ["Enter", "\\", "/"];
/** The second of each is for a hand that stays on the number pad. */
const NEXT_CLUE_KEYS = ["n", "+"];
const PREVIOUS_CLUE_KEYS = ["p", "-"];

function changeSide() {
  setter.wantedSide = selectedSide() === "across" ? "down" : "across";
  moveTo(cursor.r, cursor.c);
}

function toggleBlock() {
  setter.typing = null;
  const { r, c } = cursor;
  const correction = correctingColour(r, c);
  if (correction) {
    edit(correction);
    return;
  }
  const unmirrored = stateAfter(sheet(), [togglingBlock(sheet(), r, c, false)]);
  edit(togglingBlock(sheet(), r, c, isMirrored()));
  // The setter is looking at this cell, and would not see what happens at the other.
  const inSight = typedNumbersInSight(sheet());
  const hidden = typedNumbersInSight(unmirrored).filter((key) => !inSight.includes(key));
  if (hidden.length > 0) {
    const other = mirrorOf(sheet(), nameOf(r, c));
    const numbers = counted(hidden.length, "number");
    remark(
      `Mirror changed ${other} too, which hides ${numbers} that you typed. Undo takes it back.`,
    );
  }
}

/** @param {number} digit 0 erases. */
function typeDigit(digit) {
  if (digit > sheet().digits) return;
  const name = nameOf(cursor.r, cursor.c);
  const correction = tool() === "clues" ? correctingEntry(name, digit) : null;
  if (correction) edit(correction);
  else if (digit === 0) edit(erasingDigit(sheet(), name));
  else if (FILL_TOOLS.includes(tool())) edit(typingFill(sheet(), setter.grid, name, digit));
  else edit(typingGiven(name, digit));
}

function typeAtCursor(digit) {
  const run = selectedRun();
  if (run) typeInSum(run, digit);
  else if (isWhite(setter.grid, cursor.r, cursor.c)) typeDigit(digit);
}

/** Erasing is typing a 0, though never as the second digit of a sum. */
function eraseAtCursor() {
  setter.typing = null;
  typeAtCursor(0);
}

function keepAtCursor() {
  const run = selectedRun();
  const name = nameOf(cursor.r, cursor.c);
  if (run) edit(keepingSum(sheet(), run, isMirrored()));
  else if (isWhite(setter.grid, cursor.r, cursor.c)) edit(keepingDigit(sheet(), name));
  else edit(keepingBlock(sheet(), name, isMirrored()));
}

function highlightAtCursor() {
  const run = selectedRun();
  if (run) {
    edit(togglingClueHighlight(sheet(), run, isMirrored()));
  } else if (isWhite(setter.grid, cursor.r, cursor.c)) {
    edit(togglingCellHighlight(sheet(), nameOf(cursor.r, cursor.c)));
  }
}

/** @type {Mode} */
export const setting = {
  journal() {
    return setter.covered ? null : work.journal;
  },

  move(down, right) {
    moveTo(cursor.r + down, cursor.c + right);
  },

  click(r, c, side) {
    setter.wantedSide = side;
    moveTo(r, c);
    if (setter.covered) return;
    if (tool() === "blocks") toggleBlock();
    else if (tool() === "keep") keepAtCursor();
    else if (tool() === "highlight") highlightAtCursor();
  },

  press(key) {
    if (setter.covered) return false;
    // What the key does depends on the sheet, which another tab may just have changed.
    work.journal.load();
    if (isDigitKey(key)) typeAtCursor(Number(key));
    else if (key === "Delete") eraseAtCursor();
    else if (key === "k") keepAtCursor();
    else if (key === "h") highlightAtCursor();
    else if (BLOCK_KEYS.includes(key)) toggleBlock();
    else if (OTHER_SIDE_KEYS.includes(key)) changeSide();
    else if (NEXT_CLUE_KEYS.includes(key)) moveToNextClue();
    else if (PREVIOUS_CLUE_KEYS.includes(key)) moveToPreviousClue();
    else if (key === "Home") moveToFirstClue();
    else return false;
    return true;
  },
};
