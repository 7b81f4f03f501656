// Turns the parts of a drawing into SVG. The parts come from drawing/parts.py, so the board looks
// the same as the SVG and PDF files do. A part, such as "clue" or "candidate 3", is a list of
// shapes whose lengths are fractions of a cell's side.

import { facts } from "#player/ui/facts.js";

/** A cell's side in its own SVG coordinates. */
const CELL_UNITS = 100;

function inUnits(length) {
  return length * CELL_UNITS;
}

export function svgElement(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

/** An empty picture of one cell. */
export function cellPicture() {
  return svgElement("svg", { viewBox: `0 0 ${CELL_UNITS} ${CELL_UNITS}`, "aria-hidden": true });
}

function drawShape(shape, part, text) {
  const filled = { class: part, fill: shape.fill || "none" };
  if (shape.shape === "Label") {
    const [x, y] = shape.at.map(inUnits);
    const font = {
      "font-size": inUnits(shape.size),
      "font-weight": shape.bold ? "bold" : "normal",
    };
    const label = svgElement("text", { ...filled, x, y, ...font });
    label.textContent = text;
    return label;
  }
  const stroked = {
    ...filled,
    stroke: shape.stroke || "none",
    "stroke-width": inUnits(shape.width),
  };
  if (shape.shape === "Ring") {
    const [cx, cy] = shape.centre.map(inUnits);
    return svgElement("circle", { ...stroked, cx, cy, r: inUnits(shape.radius) });
  }
  const tag = shape.points.length > 2 ? "polygon" : "polyline";
  const points = shape.points.flat().map(inUnits).join(" ");
  return svgElement(tag, { ...stroked, points, "stroke-dasharray": inUnits(shape.dash) });
}

/** The SVG elements of a part, with `text` in its label if it has one. */
export function drawPart(part, text) {
  return facts.parts[part].map((shape) => drawShape(shape, part, text));
}
