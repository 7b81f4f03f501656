// Asks why a puzzle is not unique, and shows the advice. A diagnosis has less time than the verdict
// had, so it may come back as unknown. Each function hands what it finds to `learn`, which marks
// the board.

import { button, buttons, card, paragraph } from "#player/ui/page.js";
import { sentence } from "#player/ui/words.js";
import { ask, report } from "../engine/questions.js";
import { adviceOnNoSolution, adviceOnSeveralSolutions } from "./advice.js";
import { repairButtons } from "./repair.js";

/** @import { Puzzle } from "#player/game/grid.js" */
/** @import { Diagnosis } from "./advice.js" */

const LOOKING = "Looking for the cause\u2026";
const CUT_SHORT = "Time ran out, so there may be more conflicts and fixes than are shown.";

function notesOf({ notes = [] }) {
  return notes.map((note) => paragraph(note, "soft"));
}

/**
 * @param {Puzzle} puzzle
 * @param {(answer: object) => void} learn
 */
export async function showOpenCells(puzzle, learn) {
  card("#advice", paragraph(LOOKING), repairButtons());
  const found = await ask("verdict", "diagnose", { puzzle, blanks: true });
  if (found.verdict !== "multiple") {
    card("#advice", paragraph(sentence(found.reason)), repairButtons());
    return;
  }
  learn(found);
  card("#advice", ...adviceOnSeveralSolutions(found), ...notesOf(found));
}

/** @param {Diagnosis} diagnosis */
function hasAnyFix({ troubles }) {
  return troubles.some(({ fixes }) => fixes.length > 0);
}

/**
 * The fixes of each trouble alone are quick to find, so they are shown first. The search for
 * changes that mend every trouble at once follows. If it runs out of time, they stay.
 * @param {Puzzle} puzzle
 * @param {(answer: object) => void} learn
 */
export async function showTroubles(puzzle, learn) {
  /** @type {Diagnosis} */
  let best = { troubles: [], fixes: [], layout_fixes: [], complete: false };

  function show(...below) {
    learn(best);
    card("#advice", ...adviceOnNoSolution(best), ...notesOf(best), ...below);
  }

  function offerToGoOn(why) {
    const goOn = button("Look for longer", () => look("diagnose-longer"));
    show(paragraph(why), buttons(goOn));
  }

  async function look(question) {
    show();
    try {
      const found = await ask("verdict", question, { puzzle }, "Looking for more fixes\u2026");
      const isBetter = found.complete || found.fixes?.length > 0 || !hasAnyFix(best);
      if (found.verdict === "none" && isBetter) best = found;
      if (best.complete) show();
      else offerToGoOn(CUT_SHORT);
    } catch (error) {
      report(error, offerToGoOn);
    }
  }

  card("#advice", paragraph(LOOKING));
  const first = await ask("verdict", "diagnose", { puzzle, quick: true });
  if (first.verdict === "none") best = first;
  if (best.complete) show();
  else await look(hasAnyFix(best) ? "diagnose" : "diagnose-longer");
}
