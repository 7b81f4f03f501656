// Turns the setter's keys and clicks into actions. What each does to the sheet is in editing.js.

import { cursor, showCursor } from "#player/board/board.js";
import { isDigitKey } from "#player/board/controls.js";
import { isWhite, nameOf } from "#player/game/grid.js";
import { clueKey, puzzleOf } from "../library/sheet.js";
import { edit, sheet, work } from "../library/work.js";
import {
  erasingDigit,
  togglingBlock,
  togglingCellHighlight,
  togglingClueHighlight,
  typingFill,
  typingGiven,
  typingSum,
} from "./editing.js";
import { correctingColour, correctingEntry } from "./picture.js";
import { isMirrored, selectedRun, selectedSide, setter, tool } from "./setter-state.js";
import { suggestSums } from "./sums.js";
import { keepingBlock, keepingDigit, keepingSum } from "./supplying.js";

/** @import { Mode } from "#player/board/controls.js" */

const BLOCK_KEYS = [" ", "x", "#"];
/** Under these tools a digit is part of the solution, and under the others it is a given. */
const FILL_TOOLS = ["fill", "keep", "highlight"];
const OTHER_SIDE_KEYS = ["Enter", "\\", "/"];

function moveTo(r, c) {
  if (setter.grid[r]?.[c] === undefined) return;
  cursor.r = r;
  cursor.c = c;
  setter.typing = null;
  showCursor(selectedSide(), { scroll: true });
  suggestSums(puzzleOf(sheet()), selectedRun());
}

function changeSide() {
  setter.wantedSide = selectedSide() === "across" ? "down" : "across";
  moveTo(cursor.r, cursor.c);
}

function toggleBlock() {
  setter.typing = null;
  const { r, c } = cursor;
  edit(correctingColour(r, c) ?? togglingBlock(sheet(), r, c, isMirrored()));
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

/** The keys 1 and 7 make the sum 17, in one undo step. A third key starts a new sum. */
function typeInSum(run, digit) {
  const key = clueKey(run);
  const { typing } = setter;
  // Undo or another tab may have replaced the first digit, and then this one starts afresh.
  const isSecondDigit = typing?.key === key && typing.firstDigit === sheet()[key];
  if (isSecondDigit) {
    const sum = Number(`${typing.firstDigit}${digit}`);
    edit(typingSum(sheet(), run, sum, isMirrored()), typing.edited);
    setter.typing = null;
  } else {
    const edited = edit(typingSum(sheet(), run, digit, isMirrored()));
    setter.typing = digit === 0 ? null : { key, firstDigit: digit, edited };
  }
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
    else return false;
    return true;
  },
};
