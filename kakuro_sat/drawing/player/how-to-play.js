// The card that gives the rules, the names of cells and runs, the tools and the keys.

import { $, element, focusBoard, paragraph } from "./page.js";

const NAMES_TEXT =
  "r2c1 is the cell in row 2 and column 1, as the board's edges count them. \u201cr2c1 across\u201d " +
  "is the run to the right of the clue in that cell, and \u201cr2c1 down\u201d is the run beneath it.";
const TOOLS_TEXT =
  "In a trial, the cells that you change are striped, until you keep it all or take it all back. " +
  "Check says only whether your digits are right so far. Press a digit set to strike it out.";
const PLAYER_KEYS = [
  ["Arrows, WASD", "Move"],
  ["Delete, 0", "Erase"],
  ["P", "Turn Pencil on or off"],
  ["M", "Mark every bare cell"],
  ["X", "Go to the digit sets and back. There, Space strikes one out"],
  ["T", "Start a trial"],
  ["K, B", "Keep the trial, or take it back"],
  ["C", "Check: am I right so far?"],
  ["H, G", "Take a hint or its next stage, or go back a stage"],
  ["Enter, Escape", "Have the hint's step taken for you, or close the hint"],
  ["Ctrl+Z, Ctrl+Y", "Undo, redo"],
  ["R", "Start again"],
  ["N", "After a win, go on to the next puzzle if one is offered"],
  ["?", "Open or close this card"],
];

export function howCard() {
  const keys = PLAYER_KEYS.flatMap(([key, does]) => [
    element("dt", {}, key),
    element("dd", {}, does),
  ]);
  return element(
    "details",
    { className: "card", id: "how" },
    element("summary", {}, "How to play"),
    element("p", { id: "rules" }),
    paragraph(NAMES_TEXT),
    paragraph(TOOLS_TEXT),
    element("dl", {}, ...keys),
  );
}

/** @param {number} digits The puzzle's largest digit. */
export function showRules(digits) {
  $("#rules").textContent =
    `Write a digit from 1 to ${digits} in each white cell. The digits of a run, across or down, ` +
    "all differ and add up to its clue. A clue above the diagonal is for the run to its right, " +
    "and one below it for the run beneath.";
}

/** The open card takes the focus, so that Page Down scrolls it. */
export function toggleHow() {
  const how = $("#how");
  how.open = !how.open;
  if (how.open) {
    $("#how summary").focus();
    how.scrollIntoView({ block: "start" });
  } else {
    focusBoard();
    $("aside").scrollTop = 0;
  }
}
