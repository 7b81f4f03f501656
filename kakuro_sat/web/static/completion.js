// The Complete card has the engine supply the rest of an unfinished puzzle. The engine is told only
// what the setter typed or kept, so each try replaces what the last one supplied.

import { blankRunsOf } from "../../drawing/player/grid.js";
import { $ } from "../../drawing/player/page.js";
import { counted } from "../../drawing/player/words.js";
import { discardingSupplied, keepingAll, supplying } from "./editing.js";
import { anySeed, ask, cancel, report } from "./questions.js";
import { TYPED_FILL, cellsWith, puzzleOf } from "./sheet.js";
import { edit, sheet, work } from "./work.js";

/** @import { Puzzle } from "../../drawing/player/grid.js" */

/** What Complete was last asked about, as `typedSoFar` gave it. */
let askedAbout = "";
let busy = false;

function typedSoFar() {
  const { grid, digits, fill } = puzzleOf(sheet(), TYPED_FILL);
  return JSON.stringify([work.id, grid, digits, fill]);
}

function finish(message) {
  busy = false;
  $("#completion output").value = message;
}

function hasShapeOf(grid, solution) {
  return solution?.length === grid.length && solution[0].length === grid[0].length;
}

async function complete() {
  const puzzle = puzzleOf(sheet(), TYPED_FILL);
  const grade = $("#completion select").value || null;
  askedAbout = typedSoFar();
  busy = true;
  $("#completion output").value = "Completing\u2026";
  try {
    const { solution } = await ask("complete", "complete", { puzzle, grade, seed: anySeed() });
    // The engine adds a clue edge to a grid that lacks one, and the sheet has no place for that.
    if (!hasShapeOf(puzzle.grid, solution)) {
      throw new Error("the top row and the left column must be black, to hold the sums");
    }
    finish("");
    edit(supplying(sheet(), puzzle.grid, solution));
  } catch (error) {
    report(error, finish);
  }
}

/** @param {Puzzle} puzzle */
export function showCompletion(puzzle) {
  if (askedAbout !== typedSoFar()) {
    cancel("complete");
    finish(busy ? "Stopped, because the puzzle changed." : "");
  }
  const hasSupplied = cellsWith(sheet(), "supplied").length > 0;
  const blanks = blankRunsOf(puzzle.grid).length;
  $("#completion").hidden = !hasSupplied && blanks === 0;
  $("#supplied").hidden = !hasSupplied;
  if (hasSupplied) {
    $("#complete").textContent = "Try the rest again";
    $("#completion-note").textContent =
      "What we supplied is green and underlined. " +
      "Under Keep, click a digit or a sum to make it yours.";
  } else {
    $("#complete").textContent = "Complete";
    $("#completion-note").textContent =
      `${counted(blanks, "clue")} to go. ` +
      "Complete keeps your blocks, sums and digits, and supplies the rest.";
  }
}

export function setUpCompletion() {
  $("#complete").onclick = complete;
  $("#discard").onclick = () => edit(discardingSupplied(sheet()));
  $("#keep-all").onclick = () => edit(keepingAll(sheet()));
}
