// Checks the setter's fill against the rules and against the solution. The fill is never changed
// for the setter: where it is wrong it is marked, and a remedy is offered. No remedy changes a
// highlighted digit or sum.

import { valueAt, whitePlacesOf } from "#player/game/grid.js";
import { faultsOf } from "#player/game/rules.js";
import { button, buttons, card, paragraph } from "#player/ui/page.js";
import { counted, inWords } from "#player/ui/words.js";
import { digitOf, nameOfClue, ownSumOf, sumOfFill, WHOLE_FILL } from "../library/sheet.js";
import { edit, sheet } from "../library/work.js";
import { correctingFill, lettingSumsFollow } from "./editing.js";
import { isRepaired, repairButtons } from "./repair.js";

/** @import { Fill, Puzzle } from "#player/game/grid.js" */
/** @import { Fault } from "#player/game/rules.js" */

/** The solution's digit for each cell where the fill has another. */
function correctionsOf({ grid, fill = null }, solution) {
  if (!fill || !solution) return [];
  const corrections = [];
  for (const { r, c, name } of whitePlacesOf(grid)) {
    const digit = solution[r][c];
    if (fill[r][c] && fill[r][c] !== digit) corrections.push({ name, digit });
  }
  return corrections;
}

/**
 * The wholly filled runs that do not add up to the setter's own sum.
 * @param {Fault[]} faults
 */
function contradictedSums(faults) {
  const runs = faults.filter(({ kind }) => kind === "sum").map(({ run }) => run);
  return runs.filter((run) => sumOfFill(sheet(), run) && ownSumOf(sheet(), run));
}

/**
 * Whether changing these sums could change the theme: one of them, or a digit that is not written.
 * @param {Puzzle} puzzle
 */
function risksTheme({ grid, highlights = [], fill }, runs) {
  const unwritten = whitePlacesOf(grid).filter(({ r, c }) => !fill[r][c]);
  const names = [...runs.map(nameOfClue), ...unwritten.map(({ name }) => name)];
  return names.some((name) => highlights.includes(name));
}

/** @param {Puzzle} puzzle */
function remedies(puzzle, corrections, faults) {
  const { highlights = [] } = puzzle;
  const parts = [];
  const offers = [];
  const lost = corrections.map(({ name }) => name).filter((name) => highlights.includes(name));
  if (lost.length > 0) {
    const text = `It lacks the highlighted theme in ${inWords(lost)}. A repair puts that back.`;
    parts.push(paragraph(text), repairButtons());
  } else if (corrections.length > 0) {
    const changes = correctingFill(sheet(), corrections);
    offers.push(button("Take the solution's digits", () => edit(changes), { className: "main" }));
  }
  const sums = contradictedSums(faults);
  // After a repair, this would only take the repair back.
  if (sums.length > 0 && !risksTheme(puzzle, sums) && !isRepaired()) {
    offers.push(button("Let the sums follow the fill", () => edit(lettingSumsFollow(sums))));
  }
  return [...parts, buttons(...offers)];
}

/**
 * Shows what is wrong with the fill.
 * @param {Puzzle} puzzle
 * @param {Fill | null} solution The solution, if it is known to be the only one.
 * @returns {Set<string>} The cells to mark as wrong.
 */
export function checkFill(puzzle, solution) {
  const faults = puzzle.fill ? faultsOf(puzzle, (name) => valueAt(puzzle.fill, name)) : [];
  const corrections = correctionsOf(puzzle, solution);
  // The solution tells exactly which digits are wrong, where a fault tells only which run.
  let suspects = [];
  let text = "";
  if (corrections.length > 0) {
    suspects = corrections.map(({ name }) => name);
    text = `The solution differs from the fill in ${counted(corrections.length, "cell")}`;
  } else if (faults.length > 0) {
    suspects = faults.flatMap((fault) => fault.cells);
    text = `In the fill, ${faults[0].text}`;
  }
  const wrong = new Set(suspects.filter((name) => digitOf(sheet(), name, ...WHOLE_FILL)));
  if (wrong.size === 0) card("#fill-faults");
  else card("#fill-faults", paragraph(`\u2717 ${text}.`), ...remedies(puzzle, corrections, faults));
  return wrong;
}
