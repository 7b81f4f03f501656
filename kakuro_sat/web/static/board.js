// Draws the grid by stamping the server's parts, the same ones that SVG and PDF are made from.

import { SIDES, isWhite, mapCells, nameOf, runAt } from "./grid.js";
import { $, element } from "./page.js";
import { work } from "./work.js";

const UNIT = 100;
const board = $("#board");
let parts = {};
let cells = [];
let lit = [];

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

function build(sheet) {
  cells = mapCells(sheet, (r, c) => {
    const cell = element("div", { id: nameOf(r, c) }, svg("svg", { viewBox: `0 0 ${UNIT} ${UNIT}`, "aria-hidden": true }));
    cell.setAttribute("role", "gridcell");
    return cell;
  });
  const ruler = (...texts) => element("div", { className: "ruler", ariaHidden: "true" }, ...texts.map((text) => element("span", {}, text)));
  const rows = cells.map((row, r) => element("div", {}, ruler(`r${r + 1}`), ...row));
  for (const row of rows) row.setAttribute("role", "row");
  board.replaceChildren(ruler(...cells[0].map((_, c) => `c${c + 1}`)), ...rows);
  board.style.setProperty("--rows", cells.length);
  board.style.setProperty("--cols", cells[0].length);
}

/** @returns {[any[][], string]} */
function blackCell(square, { conflict = [] }) {
  const sides = Object.keys(SIDES).filter((side) => square[side]);
  const stamps = sides.map((side) => [conflict.includes(side) ? `conflict ${side}` : side, square[side]]);
  const words = sides.map((side) => `${side} ${square[side]}${conflict.includes(side) ? ", in conflict" : ""}`);
  return [[[sides.length ? "clue" : "block"], ...stamps], words.join(", ") || "block"];
}

/** @returns {[any[][], string]} */
function whiteCell(given, { conflict = [], digit, candidates = [], focus, wrong, faint }) {
  const stamps = [["white"]];
  if (focus) stamps.push(["focus"]);
  if (conflict.length) stamps.push(["conflict given"]);
  if (wrong) stamps.push(["wrong"]);
  if (given) stamps.push(["given", given]);
  else if (digit) stamps.push([wrong ? "wrong digit" : faint ? "forced digit" : "digit", digit]);
  else stamps.push(...candidates.map((one) => [`candidate ${one}`, one]));
  const holds = given ? `given ${given}` : digit ? `${faint ? "must be " : ""}${digit}` : "empty";
  const words = [holds, !given && candidates.length && `could be ${candidates.join(" ")}`];
  return [stamps, [...words, wrong && "wrong", conflict.length && "in conflict"].filter(Boolean).join(", ")];
}

// `marksOf(r, c, name)` says what is shown on a cell beside the puzzle itself.
export function paint(marksOf) {
  const { sheet } = work;
  if (cells.length !== sheet.grid.length || cells[0].length !== sheet.grid[0].length) build(sheet);
  mapCells(sheet, (r, c) => {
    const cell = cells[r][c];
    const [stamps, words] = (isWhite(sheet, r, c) ? whiteCell : blackCell)(sheet.grid[r][c], marksOf(r, c, cell.id));
    const look = stamps.join(";");
    if (cell.look === look) return;
    cell.look = look;
    cell.firstChild.replaceChildren(...stamps.flatMap(([part, text]) => parts[part].map((shape) => draw(shape, part, text))));
    cell.setAttribute("aria-label", `${cell.id}, ${words}`);
  });
}

// `side` is the half of a black cell that is being typed in.
export function showCursor(side, scroll = false) {
  const { sheet, cursor: [r, c] } = work;
  for (const cell of lit) cell.removeAttribute("class");
  const runs = (isWhite(sheet, r, c) ? Object.keys(SIDES) : side ? [side] : []).map((s) => runAt(sheet, r, c, s));
  lit = runs.flatMap((run) => run.cells).map(([row, col]) => cells[row][col]);
  for (const cell of lit) cell.className = "in-run";
  const active = cells[r][c];
  lit.push(active);
  active.className = `active ${isWhite(sheet, r, c) ? "" : side ?? ""}`;
  const clues = runs.map((run) => `${run.side} ${run.holder?.[run.side] ?? "blank"} in ${run.cells.length}`);
  active.setAttribute("aria-description", clues.join(", "));
  board.setAttribute("aria-activedescendant", active.id);
  if (scroll) active.scrollIntoView({ block: "nearest", inline: "nearest" });
}
