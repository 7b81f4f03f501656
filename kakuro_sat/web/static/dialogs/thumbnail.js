// A small picture of a game for the list of puzzles: its black cells, and those that are filled in.

import { svgElement } from "#player/board/shapes.js";
import { whitePlacesOf } from "#player/game/grid.js";

/** @import { Game } from "#player/game/game.js" */

/** A white cell's side, in cells. The rest is left to show as the lines of the grid. */
const SIDE = 0.9;
const MARGIN = (1 - SIDE) / 2;

/** @param {Game} game */
export function thumbnailOf(game) {
  const { grid } = game.puzzle;
  const [width, height] = [grid[0].length, grid.length];
  const outlines = { empty: "", filled: "" };
  for (const { r, c, name } of whitePlacesOf(grid)) {
    const look = game.digitAt(name) ? "filled" : "empty";
    outlines[look] += `M${c + MARGIN} ${r + MARGIN}h${SIDE}v${SIDE}h-${SIDE}z`;
  }
  const viewBox = `0 0 ${width} ${height}`;
  const picture = svgElement("svg", { class: "thumbnail", viewBox, "aria-hidden": "true" });
  picture.append(svgElement("rect", { width, height }));
  for (const [look, d] of Object.entries(outlines)) {
    picture.append(svgElement("path", { class: look, d }));
  }
  return picture;
}
