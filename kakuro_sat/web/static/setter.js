// Set mode: typing a puzzle in.

import { paint, showCursor } from "./board.js";
import { isWhite, resize, setClue, setDigits, sidesOf, sumsFromFill, toggleBlock } from "./grid.js";
import { $ } from "./page.js";
import * as verdict from "./verdict.js";
import { edit, work } from "./work.js";

let wantedSide = "across";
let typed = ""; // the first digit of a sum, until the cursor moves
let sumBegan = false;

const tool = () => $("#tools :checked").value;

function side() {
  const sides = sidesOf(work.sheet, ...work.cursor);
  return sides.includes(wantedSide) ? wantedSide : sides[0];
}

function repaint() {
  paint(verdict.marksOn);
  showCursor(side());
}

export function refresh() {
  const { grid, digits, title, author } = work.sheet;
  const values = { rows: grid.length - 1, cols: grid[0].length - 1, digits, title, author };
  for (const [id, value] of Object.entries(values)) $(`#${id}`).value = value;
  verdict.refresh(repaint);
}

export const leave = verdict.stop;

function moveTo(r, c) {
  if (work.sheet.grid[r]?.[c] === undefined) return;
  work.cursor = [r, c];
  typed = "";
  showCursor(side(), true);
}

export const move = (down, right) => moveTo(work.cursor[0] + down, work.cursor[1] + right);

function toggle() {
  const [r, c] = work.cursor;
  typed = "";
  // The clue edge stays black, so that every run has a place for its sum.
  if ((r && c) || isWhite(work.sheet, r, c)) edit((sheet) => toggleBlock(sheet, r, c, $("#mirrored").checked));
}

export function click(r, c, clickedSide) {
  wantedSide = clickedSide;
  moveTo(r, c);
  if (tool() === "blocks") toggle();
}

function write(digit) {
  const [r, c] = work.cursor;
  if (digit > work.sheet.digits) return;
  edit((sheet) => {
    if (tool() !== "fill" && (digit || sheet.grid[r][c])) {
      sheet.grid[r][c] = digit;
      return;
    }
    if (!digit && !sheet.fill[r][c]) return;
    [sheet.grid[r][c], sheet.fill[r][c]] = [0, digit];
    sumsFromFill(sheet, r, c, !digit);
  });
}

function writeSum(digit) {
  const [r, c] = work.cursor;
  const before = work.sheet.grid[r][c][side()] ?? 0;
  const continued = digit !== "" && typed !== "" && Number(typed) === before;
  const sum = Number(continued ? typed + digit : digit);
  // One undo step a sum. A first digit that changed nothing left no step to continue.
  const steps = work.past.at(-1);
  if (side()) edit((sheet) => setClue(sheet.grid[r][c], side(), sum), continued && sumBegan);
  sumBegan = work.past.at(-1) !== steps;
  typed = continued || !sum ? "" : digit;
}

export function press(key) {
  const white = isWhite(work.sheet, ...work.cursor);
  if (/^\d$/.test(key) || key === "Delete") {
    const digit = key === "Delete" ? "" : key;
    if (white) write(Number(digit));
    else writeSum(digit);
  } else if (key === " " || key === "x" || key === "#") {
    toggle();
  } else if (key === "Enter" || key === "\\" || key === "/") {
    wantedSide = side() === "across" ? "down" : "across";
    moveTo(...work.cursor);
  } else {
    return false;
  }
  return true;
}

export function setUp(largest) {
  const number = (id) => $(`#${id}`).valueAsNumber;
  const changes = {
    rows: (sheet) => resize(sheet, number("rows"), sheet.grid[0].length - 1),
    cols: (sheet) => resize(sheet, sheet.grid.length - 1, number("cols")),
    digits: (sheet) => setDigits(sheet, number("digits")),
    title: (sheet) => (sheet.title = $("#title").value),
    author: (sheet) => (sheet.author = $("#author").value),
  };
  $("#rows").max = $("#cols").max = largest;
  for (const [id, change] of Object.entries(changes)) {
    $(`#${id}`).onchange = ({ target }) => target.reportValidity() && edit(change);
  }
}
