// The board is the grid on the page, with its cursor. Each cell is an element whose id is the
// cell's name. The elements are made again only when the grid's size changes, and a cell is drawn
// again only when its look changes, which keeps typing quick on a large grid.

import { lookOf } from "#player/board/looks.js";
import { cellPicture, drawPart } from "#player/board/shapes.js";
import { isWhite, mapCells, placesOf, runAt, SIDES } from "#player/game/grid.js";
import { $, element } from "#player/ui/page.js";
import { say, sideName } from "#player/ui/phrases.js";

/** @import { Grid, Side } from "#player/game/grid.js" */
/** @import { Overlay } from "#player/board/looks.js" */

/** The selected cell. Set and Play share it, and call `showCursor` after they move it. */
export const cursor = { r: 1, c: 1 };

const board = $("#board");
/** @type {Grid} */
let paintedGrid = [[]];
/** @type {HTMLElement[][]} */
let cellElements = [];
/** @type {HTMLElement[]} The cursor's cell, and those of its runs. */
let litElements = [];
/** @type {WeakMap<HTMLElement, string>} The stamps that are on each cell, as JSON. */
const paintedStamps = new WeakMap();

function ruler(...labels) {
  const spans = labels.map((label) => element("span", {}, label));
  return element("div", { className: "ruler", ariaHidden: "true" }, ...spans);
}

function buildBoard(grid) {
  cellElements = mapCells(grid, (_r, _c, name) => {
    const cell = element("div", { id: name }, cellPicture());
    cell.setAttribute("role", "gridcell");
    return cell;
  });
  const rows = cellElements.map((cells, r) => {
    const row = element("div", {}, ruler(`r${r + 1}`), ...cells);
    row.setAttribute("role", "row");
    return row;
  });
  const columnLabels = grid[0].map((_, c) => `c${c + 1}`);
  board.replaceChildren(ruler("", ...columnLabels), ...rows);
  board.style.setProperty("--rows", grid.length);
  board.style.setProperty("--cols", grid[0].length);
}

function paintCell(cell, { stamps, words }) {
  const wanted = JSON.stringify(stamps);
  if (paintedStamps.get(cell) === wanted) return;
  paintedStamps.set(cell, wanted);
  const shapes = stamps.flatMap(({ part, text }) => drawPart(part, text));
  cell.firstChild.replaceChildren(...shapes);
  cell.setAttribute("aria-label", [cell.id, ...words].join(", "));
}

/**
 * The parts of a cell that are among these highlights.
 * @param {Set<string>} highlights
 * @returns {Overlay["highlighted"]}
 */
function highlightedParts(square, name, highlights) {
  if (typeof square === "number") return highlights.has(name) ? ["cell"] : [];
  return SIDES.filter((side) => highlights.has(`${name} ${side}`));
}

/**
 * @param {Grid} grid
 * @param {(r: number, c: number, name: string) => Overlay} overlayAt
 * @param {string[]} highlights Names such as "r7c6" and "r3c1 across".
 */
export function paint(grid, overlayAt, highlights = []) {
  const resized = paintedGrid.length !== grid.length || paintedGrid[0].length !== grid[0].length;
  if (resized) buildBoard(grid);
  paintedGrid = grid;
  cursor.r = Math.min(cursor.r, grid.length - 1);
  cursor.c = Math.min(cursor.c, grid[0].length - 1);
  const names = new Set(highlights);
  for (const { r, c, name } of placesOf(grid)) {
    const highlighted = highlightedParts(grid[r][c], name, names);
    paintCell(cellElements[r][c], lookOf(grid[r][c], { ...overlayAt(r, c, name), highlighted }));
  }
}

export function scrollToCell(cell) {
  cell.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/**
 * Lights the cursor's cell and its runs.
 * @param {Side | null} side The half of a black cell that is being typed in, if any.
 * @param {{scroll?: boolean}} options
 */
export function showCursor(side, { scroll = false } = {}) {
  const { r, c } = cursor;
  const active = cellElements[r][c];
  for (const cell of litElements) cell.removeAttribute("class");

  let sides = [];
  active.className = "active";
  if (isWhite(paintedGrid, r, c)) {
    sides = SIDES;
  } else if (side) {
    sides = [side];
    active.classList.add(side);
  }
  const runs = sides.map((one) => runAt(paintedGrid, r, c, one));
  const inRuns = runs.flatMap((run) => run.cells).map((name) => document.getElementById(name));
  for (const cell of inRuns) {
    if (cell !== active) cell.className = "in-run";
  }
  litElements = [active, ...inRuns];

  const clues = runs.map((run) => {
    const sum = run.sum ?? say("player.spoken_blank");
    return say("player.spoken_run", { side: sideName(run.side), sum, count: run.cells.length });
  });
  active.setAttribute("aria-description", clues.join(", "));
  board.setAttribute("aria-activedescendant", active.id);
  if (scroll) scrollToCell(active);
}
