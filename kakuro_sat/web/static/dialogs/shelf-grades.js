// The verdict and the grade that the list of puzzles shows. The engine is asked for each once,
// while the list is open. Its answer is noted with a hash of the puzzle, so an edit outdates it.

import { blankRunsOf, runsOf } from "#player/game/grid.js";
import { Bug, Superseded } from "../engine/errors.js";
import { ask, cancel } from "../engine/questions.js";
import { hashOf } from "../library/histories.js";
import { aboutOf, isInLibrary, noteAbout, sheetJournal } from "../library/library.js";
import { puzzleOf } from "../library/sheet.js";

const VERDICTS = { unique: "unique", multiple: "not unique", none: "no solution" };

function hashOfPrinted({ grid, digits }) {
  return hashOf(JSON.stringify([grid, digits]));
}

function judgementOf(id, puzzle) {
  const { judged } = aboutOf(id);
  return judged?.hash === hashOfPrinted(puzzle) ? judged : null;
}

function hasClues({ grid }) {
  return runsOf(grid).some((run) => run.sum);
}

/** @returns {{verdict?: string, grade?: string}} In words. It has neither until they are known. */
export function stateOf(id, puzzle) {
  if (!hasClues(puzzle)) return { verdict: "no clues yet" };
  if (puzzle.doubts) return { verdict: "reading in doubt" };
  const { verdict, grade } = judgementOf(id, puzzle) ?? {};
  const isUnfinished = verdict === "multiple" && blankRunsOf(puzzle.grid).length > 0;
  return { verdict: isUnfinished ? "unfinished" : VERDICTS[verdict], grade };
}

/**
 * @param {import("../engine/questions.js").Channel} channel
 * @returns {Promise<{verdict: string, grade?: string}>}
 */
export async function judge(channel, puzzle) {
  const { verdict } = await ask(channel, "verdict", { puzzle });
  if (verdict !== "unique") return { verdict };
  const { grade } = await ask(channel, "review", { puzzle });
  return { verdict, grade };
}

export function stopJudging() {
  cancel("shelf");
}

/**
 * Asks about each puzzle that has no verdict yet, one at a time. Only a bug makes it reject.
 * @param {string[]} ids
 * @param {(id: string) => void} onJudged
 */
export async function judgeAll(ids, onJudged) {
  stopJudging();
  for (const id of ids) {
    if (!isInLibrary(id)) continue;
    const puzzle = puzzleOf(sheetJournal(id).values);
    if (stateOf(id, puzzle).verdict) continue;
    try {
      const judged = { hash: hashOfPrinted(puzzle), ...(await judge("shelf", puzzle)) };
      if (!(judged.verdict in VERDICTS) || !isInLibrary(id)) continue;
      noteAbout(id, { judged });
      onJudged(id);
    } catch (error) {
      if (error instanceof Superseded) return;
      if (error instanceof Bug) throw error;
      // A puzzle that the engine refuses, or has no time for, is listed without a verdict.
    }
  }
}
