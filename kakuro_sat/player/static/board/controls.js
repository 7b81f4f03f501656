// Sends the keyboard, the keypad and clicks on the board to whichever mode is on. This module knows
// the keys that move, undo and redo. What any other key does is up to the mode.

import { LARGEST_DIGIT, upTo } from "#player/game/digits.js";
import { placeOf } from "#player/game/grid.js";
import { $, element, focusBoard } from "#player/ui/page.js";
import { say } from "#player/ui/phrases.js";

/** @import { Side } from "#player/game/grid.js" */
/** @import { Journal } from "#player/game/journal.js" */

/**
 * @typedef {object} Mode
 * @property {() => Journal | null} journal The one that undo and redo work on.
 * @property {(r: number, c: number, side: Side) => void} click `side` is the half that was hit.
 * @property {(down: number, right: number) => void} move
 * @property {(key: string) => boolean} press Returns whether the key means anything to the mode.
 */

/** Rows down and columns to the right. */
const MOVES = {
  ArrowUp: [-1, 0],
  ArrowLeft: [0, -1],
  ArrowDown: [1, 0],
  ArrowRight: [0, 1],
  w: [-1, 0],
  a: [0, -1],
  s: [1, 0],
  d: [0, 1],
};
const TAKES_EVERY_KEY = "input:not([type=radio], [type=checkbox]), select, textarea, dialog";

export function isDigitKey(key) {
  return /^\d$/.test(key);
}

/** A button that does as the key does, once it is on the keypad or in a card. */
export function padButton(key, label, properties) {
  const made = element("button", properties, label);
  made.dataset.key = key;
  return made;
}

/**
 * Disables the buttons that would do nothing.
 * @param {Journal | null} journal
 * @param {number} digits The largest digit that can be typed.
 */
export function showControls(journal, digits) {
  $("#undo").disabled = !journal || journal.past.length === 0;
  $("#redo").disabled = !journal || journal.future.length === 0;
  for (const key of $("#digits-pad").children) key.disabled = Number(key.dataset.key) > digits;
}

/** The key as a mode gets it: letters are small, and Backspace is Delete. */
function keyOf(event) {
  if (event.key === "Backspace") return "Delete";
  if (event.key.length === 1) return event.key.toLowerCase();
  return event.key;
}

function worksFocusedControl(key, target) {
  if (key.startsWith("Arrow")) return target.matches("[type=radio]");
  if (key === " " || key === "Enter") return target.matches("a, button, summary, input");
  return false;
}

/**
 * @param {Mode} mode
 * @returns {boolean} Whether the key was used, so that the browser must not act on it too.
 */
function sendKey(mode, event) {
  if (event.altKey || event.target.closest(TAKES_EVERY_KEY)) return false;
  const key = keyOf(event);
  if (event.ctrlKey || event.metaKey) {
    if (key === "z" && !event.shiftKey) mode.journal()?.undo();
    else if (key === "z" || key === "y") mode.journal()?.redo();
    else return false;
    return true;
  }
  if (worksFocusedControl(key, event.target)) return false;
  if (key in MOVES) {
    const [down, right] = MOVES[key];
    mode.move(down, right);
    return true;
  }
  return mode.press(key);
}

/** @param {Mode} mode */
function sendClick(mode, event) {
  const cell = event.target.closest("[role=gridcell]");
  if (!cell) return;
  const box = cell.getBoundingClientRect();
  const x = event.clientX - box.left;
  const y = event.clientY - box.top;
  const isAboveDiagonal = x >= y;
  mode.click(...placeOf(cell.id), isAboveDiagonal ? "across" : "down");
}

/** After a control is worked by pointer, the keys go on working the board. */
function returnFocusToBoard(event) {
  const byPointer = event.detail > 0;
  if (!byPointer || !event.target.closest("button, summary, .switch, .tick")) return;
  // The control acts first, because it may open a dialog that needs the focus.
  setTimeout(() => {
    const isTyping = document.activeElement.matches("aside input:not([type=checkbox])");
    if (!$("dialog[open]") && !isTyping) focusBoard();
  });
}

/** @param {() => Mode} currentMode */
export function listen(currentMode) {
  for (const digit of upTo(LARGEST_DIGIT).map(String)) {
    $("#digits-pad").append(padButton(digit, digit, { ariaLabel: say("player.digit", { digit }) }));
  }
  document.onkeydown = (event) => {
    if (sendKey(currentMode(), event)) event.preventDefault();
  };
  $("#board").onclick = (event) => sendClick(currentMode(), event);
  $("main").onclick = ({ target }) => {
    if (target.dataset.key) currentMode().press(target.dataset.key);
  };
  $("#undo").onclick = () => currentMode().journal()?.undo();
  $("#redo").onclick = () => currentMode().journal()?.redo();
  document.onclick = returnFocusToBoard;
}
