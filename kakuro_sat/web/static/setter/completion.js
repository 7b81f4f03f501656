// The Complete card has the engine supply the rest of an unfinished puzzle. The engine is told only
// what the setter typed or kept, so each try replaces what the last one supplied.

import { blankRunsOf } from "#player/game/grid.js";
import { $ } from "#player/ui/page.js";
import { counted, sentence } from "#player/ui/words.js";
import { Stopped } from "../engine/errors.js";
import { anySeed, ask, report, typedRevision } from "../engine/questions.js";
import { cellsWith, ownPuzzleOf, suppliedKeys } from "../library/sheet.js";
import { edit, sheet, work } from "../library/work.js";
import { discardingSupplied, keepingAll, supplying } from "./supplying.js";

/** @import { Puzzle } from "#player/game/grid.js" */

/** The work that the card's message is about, as `workSoFar` gave it. */
let shownAbout = "";

function workSoFar() {
  return work.id + typedRevision();
}

/** If the last try needed blocks, the next does not find that out again. */
function isAddingBlocks() {
  return $("#add-blocks").checked || cellsWith(sheet(), "supplied-block").length > 0;
}

function finish(message) {
  shownAbout = workSoFar();
  $("#completion output").value = message;
  $("#with-blocks").hidden = true;
}

function fail(message) {
  finish(message);
  $("#with-blocks").hidden = !message || isAddingBlocks();
}

/** @param {string} [obstacle] Why the layout could not be completed as it was drawn. */
function describeBlocks(obstacle) {
  const count = cellsWith(sheet(), "supplied-block").length;
  if (count === 0) return "";
  const added = `We added ${counted(count, "block")}`;
  if (!obstacle) return `${added}.`;
  return `${added}, since the layout could not be completed as drawn. ${sentence(obstacle)}.`;
}

function hasShapeOf(grid, solution) {
  return solution?.length === grid.length && solution[0].length === grid[0].length;
}

async function complete() {
  const puzzle = ownPuzzleOf(sheet());
  const grade = $("#completion select").value || null;
  finish("Completing\u2026");
  try {
    const question = { puzzle, grade, add_blocks: isAddingBlocks(), seed: anySeed() };
    const { solution, obstacle } = await ask("complete", "complete", question);
    // The engine adds a clue edge to a grid that lacks one, and the sheet has no place for that.
    if (!hasShapeOf(puzzle.grid, solution)) {
      throw new Error("the top row and the left column must be black, to hold the sums");
    }
    edit(supplying(sheet(), solution));
    finish(describeBlocks(obstacle));
  } catch (error) {
    report(error, error instanceof Stopped ? finish : fail);
  }
}

/** @param {Puzzle} puzzle */
export function showCompletion(puzzle) {
  if (shownAbout !== workSoFar()) finish("");
  const hasSupplied = suppliedKeys(sheet()).length > 0;
  const blanks = blankRunsOf(puzzle.grid).length;
  $("#completion").hidden = !hasSupplied && blanks === 0;
  $("#supplied").hidden = !hasSupplied;
  if (hasSupplied) {
    $("#complete").textContent = "Try the rest again";
    $("#completion-note").textContent =
      "What we supplied is marked with green dashes. " +
      "Under Keep, click a digit, a sum or a block to make it yours.";
  } else {
    $("#complete").textContent = "Complete";
    $("#completion-note").textContent =
      `${counted(blanks, "clue")} to go. ` +
      "Complete keeps your blocks, sums and digits, and supplies the rest.";
  }
}

export function setUpCompletion() {
  $("#complete").onclick = complete;
  $("#with-blocks").onclick = () => {
    $("#add-blocks").checked = true;
    complete();
  };
  $("#discard").onclick = () => edit(discardingSupplied(sheet()));
  $("#keep-all").onclick = () => edit(keepingAll(sheet()));
}
