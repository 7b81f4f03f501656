// While a blank clue is selected, this card offers the sums for it that leave a solution.

import { mapCells } from "../../drawing/player/grid.js";
import { button, card, element, heading, paragraph } from "../../drawing/player/page.js";
import { ask, cancel, report } from "./questions.js";
import { clueKey } from "./sheet.js";
import { edit, work } from "./work.js";

/** @import { Puzzle, Run } from "../../drawing/player/grid.js" */

/**
 * @typedef {object} Sums
 * @property {Record<string, number>} forces For each sum, how many more digits it settles.
 * @property {number[]} [unique] The sums that leave exactly one solution.
 */

const LEGEND = "Each leaves a solution. The small figure is how many more digits it settles.";

/** The clue and the puzzle that the card is about, as JSON, or "" while it is empty. */
let shownAbout = "";

/** @param {Sums} found */
function noteOn(sum, found, puzzle) {
  // The fill was sent as givens, so with one the sum may not make the puzzle itself unique.
  if (found.unique.includes(sum) && !puzzle.fill) return "unique";
  if (found.forces[sum] > 0) return `+${found.forces[sum]}`;
  return "";
}

/** @param {Sums} found */
function describeSums(found, puzzle, run) {
  const sums = Object.keys(found.forces).map(Number);
  if (sums.length === 0) return [paragraph("No sum gives a solution.")];
  sums.sort((a, b) => found.forces[b] - found.forces[a]);
  const chips = sums.map((sum) => {
    const note = noteOn(sum, found, puzzle);
    const ariaLabel = `Sum ${sum} ${note}`.trim();
    const chip = button(String(sum), () => edit({ [clueKey(run)]: sum }), { ariaLabel });
    chip.append(element("small", {}, note));
    return chip;
  });
  return [element("p", { className: "sets" }, ...chips), paragraph(LEGEND, "soft")];
}

async function askForSums(puzzle, run) {
  const runName = `${run.at} ${run.side}`;
  const title = heading(`Sums for ${runName}`);
  card("#sums", title, paragraph("Trying each\u2026"));
  // The setter's digits are meant to be in the solution, so they are sent as givens.
  const grid = mapCells(puzzle.grid, (r, c) => puzzle.fill?.[r][c] ?? puzzle.grid[r][c]);
  try {
    const found = await ask("sums", "sums", { puzzle: { ...puzzle, grid }, run: runName });
    card("#sums", title, ...describeSums(found, puzzle, run));
  } catch (error) {
    report(error, (text) => card("#sums", title, paragraph(text)));
  }
}

/**
 * @param {Puzzle} puzzle
 * @param {Run | null} run The one whose clue is selected.
 */
export function suggestSums(puzzle, run) {
  if (!run || run.sum) {
    shownAbout = "";
    cancel("sums");
    card("#sums");
    return;
  }
  const about = JSON.stringify([clueKey(run), work.id, puzzle.grid, puzzle.digits, puzzle.fill]);
  if (about === shownAbout) return;
  shownAbout = about;
  askForSums(puzzle, run);
}
