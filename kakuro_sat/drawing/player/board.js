// Draws the grid by stamping the same parts that SVG and PDF are made from.

import { SIDES, isWhite, mapCells, runAt } from "./grid.js";
import { $, element } from "./page.js";

const UNIT = 100;
const STATES = { conflict: ", in conflict", changed: ", changed", supplied: ", supplied", forced: ", forced" };
const board = $("#board");
let parts = {};
let cells = [];
let lit = [];
let drawn = [[]];
export const cursor = { r: 1, c: 1 };

export function useParts(described) {
  parts = described;
}

function svg(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

function draw(shape, part, text) {
  const paint = { class: part, fill: shape.fill || "none" };
  if (shape.shape === "Label") {
    const [x, y] = shape.at.map((length) => length * UNIT);
    const weight = shape.bold ? "bold" : "normal";
    const label = svg("text", { ...paint, x, y, "font-size": shape.size * UNIT, "font-weight": weight });
    label.textContent = text;
    return label;
  }
  Object.assign(paint, { stroke: shape.stroke || "none", "stroke-width": shape.width * UNIT });
  if (shape.shape === "Ring") {
    const [cx, cy] = shape.centre.map((length) => length * UNIT);
    return svg("circle", { ...paint, cx, cy, r: shape.radius * UNIT });
  }
  const points = shape.points.flat().map((length) => length * UNIT).join(" ");
  return svg(shape.points[2] ? "polygon" : "polyline", { ...paint, points, "stroke-dasharray": shape.dash * UNIT });
}

function build(grid) {
  cells = mapCells(grid, (_r, _c, id) => {
    const cell = element("div", { id }, svg("svg", { viewBox: `0 0 ${UNIT} ${UNIT}`, "aria-hidden": true }));
    cell.setAttribute("role", "gridcell");
    return cell;
  });
  const ruler = (...texts) => element("div", { className: "ruler", ariaHidden: "true" }, ...texts.map((text) => element("span", {}, text)));
  const rows = cells.map((row, r) => element("div", {}, ruler(`r${r + 1}`), ...row));
  for (const row of rows) row.setAttribute("role", "row");
  board.replaceChildren(ruler("", ...cells[0].map((_, c) => `c${c + 1}`)), ...rows);
  board.style.setProperty("--rows", cells.length);
  board.style.setProperty("--cols", cells[0].length);
}

// `clues` has, by side, "conflict", "changed" or "supplied".
/** @returns {[any[][], string]} */
function blackCell(square, { clues = {} }) {
  const sides = Object.keys(SIDES).filter((side) => square[side]);
  const stamps = sides.map((side) => [clues[side] ? `${clues[side]} ${side}` : side, square[side]]);
  const words = sides.map((side) => `${side} ${square[side]}${STATES[clues[side]] ?? ""}`);
  return [[[sides.length ? "clue" : "block"], ...stamps], words.join(", ") || "block"];
}

// `kind` is "forced" or "supplied" for a digit that nobody typed. `struck` candidates are crossed out.
/** @returns {[any[][], string]} */
function whiteCell(given, { clues, digit, kind, candidates = [], struck = [], focus, wrong }) {
  const stamps = [["white"]];
  if (focus) stamps.push(["focus"]);
  if (clues?.given) stamps.push([`${clues.given} given`]);
  if (wrong) stamps.push(["wrong"]);
  if (given) stamps.push(["given", given]);
  else if (digit) stamps.push([wrong ? "wrong digit" : kind ? `${kind} digit` : "digit", digit]);
  else stamps.push(...candidates.map((one) => [`${struck.includes(one) ? "removed" : "candidate"} ${one}`, one]));
  const holds = given ? `given ${given}` : digit ? `${digit}${STATES[kind] ?? ""}` : "empty";
  const words = [holds, !given && !digit && candidates.length && `could be ${candidates.join(" ")}`, wrong && "wrong"];
  return [stamps, words.filter(Boolean).join(", ") + (STATES[clues?.given] ?? "")];
}

// `marksOf(r, c, name)` says what is shown on a cell beside the puzzle itself.
export function paint(grid, marksOf) {
  if (drawn.length !== grid.length || drawn[0].length !== grid[0].length) build(grid);
  drawn = grid;
  [cursor.r, cursor.c] = [Math.min(cursor.r, grid.length - 1), Math.min(cursor.c, grid[0].length - 1)];
  mapCells(grid, (r, c, name) => {
    const [cell, marks] = [cells[r][c], marksOf(r, c, name)];
    const [stamps, words] = (isWhite(grid, r, c) ? whiteCell : blackCell)(grid[r][c], marks);
    if (marks.tag) stamps.push(["tag", marks.tag]);
    const look = stamps.join(";");
    if (cell.look === look) return;
    cell.look = look;
    cell.firstChild.replaceChildren(...stamps.flatMap(([part, text]) => parts[part].map((shape) => draw(shape, part, text))));
    cell.setAttribute("aria-label", `${name}, ${words}${marks.tag ? `, marked ${marks.tag}` : ""}`);
  });
}

// `side` is the half of a black cell that is being typed in.
export function showCursor(side, scroll = false) {
  const { r, c } = cursor;
  for (const cell of lit) cell.removeAttribute("class");
  const runs = (isWhite(drawn, r, c) ? Object.keys(SIDES) : side ? [side] : []).map((s) => runAt(drawn, r, c, s));
  lit = runs.flatMap((run) => run.cells).map((name) => document.getElementById(name));
  for (const cell of lit) cell.className = "in-run";
  const active = cells[r][c];
  lit.push(active);
  active.className = `active ${isWhite(drawn, r, c) ? "" : side ?? ""}`;
  const clues = runs.map((run) => `${run.side} ${run.sum ?? "blank"} in ${run.cells.length}`);
  active.setAttribute("aria-description", clues.join(", "));
  board.setAttribute("aria-activedescendant", active.id);
  if (scroll) active.scrollIntoView({ block: "nearest", inline: "nearest" });
}
