// Sends keys and clicks to a mode: an object with `journal`, `click`, `move` and `press`.

import { placeOf } from "./grid.js";
import { $, element, focusBoard } from "./page.js";
import { upTo } from "./rules.js";

const MOVES = {
  ArrowUp: [-1, 0], ArrowLeft: [0, -1], ArrowDown: [1, 0], ArrowRight: [0, 1],
  w: [-1, 0], a: [0, -1], s: [1, 0], d: [0, 1],
};

export function showControls(journal, digits) {
  $("#undo").disabled = !journal?.past.length;
  $("#redo").disabled = !journal?.future.length;
  for (const key of $("#digits-pad").children) key.disabled = key.dataset.key > digits;
}

export function listen(mode) {
  const undo = () => mode().journal()?.travel("past", "future");
  const redo = () => mode().journal()?.travel("future", "past");
  for (const digit of upTo(9)) {
    const key = element("button", { ariaLabel: `Digit ${digit}` }, String(digit));
    key.dataset.key = digit;
    $("#digits-pad").append(key);
  }
  document.onkeydown = (/** @type {any} */ event) => {
    const { target } = event;
    if (target.closest("input:not([type=radio], [type=checkbox]), select, textarea, dialog") || event.altKey) return;
    const key = event.key === "Backspace" ? "Delete" : event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (event.ctrlKey || event.metaKey) {
      if (key !== "z" && key !== "y") return;
      (key === "z" && !event.shiftKey ? undo : redo)();
    } else if (target.matches(key.startsWith("Arrow") ? "[type=radio]" : "button, summary, input") && /^( |Enter|Arrow.*)$/.test(key)) {
      return; // these keys work the control that has the focus
    } else if (MOVES[key]) {
      mode().move(...MOVES[key]);
    } else if (!mode().press(key)) {
      return;
    }
    event.preventDefault();
  };
  $("#board").onclick = ({ target, clientX, clientY }) => {
    const cell = target.closest("[role=gridcell]");
    if (!cell) return;
    const box = cell.getBoundingClientRect();
    mode().click(...placeOf(cell.id), clientX - box.left >= clientY - box.top ? "across" : "down");
  };
  $("#pad").onclick = ({ target }) => target.dataset.key && mode().press(target.dataset.key);
  $("#undo").onclick = undo;
  $("#redo").onclick = redo;
  // After a control is worked by pointer, the keys go on working the board.
  document.onclick = (/** @type {any} */ { target, detail }) => {
    if (detail && target.closest("button, summary, .switch, .tick")) setTimeout(() => $("dialog[open]") || focusBoard());
  };
}
