// Play mode is the player of player/static/, with hints, a grade and new puzzles from the engine.

import { LARGEST_DIGIT } from "#player/game/digits.js";
import { isWhite, mapCells } from "#player/game/grid.js";
import { showGame } from "#player/playing/player.js";
import { $, announce, button, buttons, card, heading, paragraph } from "#player/ui/page.js";
import { say } from "#player/ui/phrases.js";
import { sentence } from "#player/ui/words.js";
import { generate } from "./dialogs/creating.js";
import { judge } from "./dialogs/shelf-grades.js";
import { Bug, Stopped } from "./engine/errors.js";
import { ask, report } from "./engine/questions.js";
import { gameOf } from "./library/library.js";
import { revisionOf, sizeOf } from "./library/sheet.js";
import { work } from "./library/work.js";

/** @import { Game } from "#player/game/game.js" */

const CAUTIONS = {
  multiple: () => "This puzzle has more than one solution, so logic alone cannot finish it.",
  none: () => `${say("player.caution_none")} Set shows where it is wrong.`,
  unknown: ({ doubts }) =>
    say("player.caution_unknown") + (doubts ? " Set shows where it may have been misread." : ""),
};
/** The side of the puzzle that a newcomer is offered at each grade. */
const FIRST_PUZZLES = { beginner: 5, easy: 7, medium: 8, hard: 9, expert: 10 };

/** @type {{about?: string, verdict?: string, grade?: string}} `about` says of which puzzle. */
let known = {};

/** Has the next `showPlay` ask for the verdict and the grade again. */
export function forgetGrade() {
  known = {};
}

/** @param {Game} game */
function askForHint(game) {
  const { puzzle } = game;
  const answer = mapCells(puzzle.grid, (r, c, name) => {
    return isWhite(puzzle.grid, r, c) ? game.digitAt(name) : null;
  });
  const empty = new Set(game.emptyCells());
  const marks = mapCells(puzzle.grid, (_r, _c, name) =>
    empty.has(name) ? game.marksAt(name) : [],
  );
  return ask("hint", "step", { puzzle, answer, marks });
}

/**
 * The player's digits fit a solution if the puzzle still has one with them as givens.
 * @param {Game} game
 */
async function askIfRight(game) {
  const { fill: _fill, doubts: _doubts, ...asRead } = game.puzzle;
  const { grid } = asRead;
  const withEntries = mapCells(grid, (r, c, name) => {
    return isWhite(grid, r, c) ? game.digitAt(name) : grid[r][c];
  });
  const verdictOf = async (puzzle) => (await ask("check", "verdict", { puzzle })).verdict;
  const verdict = known.verdict ?? (await verdictOf(game.puzzle));
  const soFar = await verdictOf({ ...asRead, grid: withEntries });
  return { verdict, fits: soFar === "unknown" ? null : soFar !== "none" };
}

async function askForGrade(puzzle) {
  try {
    Object.assign(known, await judge("judge", puzzle));
    announce();
  } catch (error) {
    // The game goes on without a grade. An edit that stopped the question may yet be undone.
    if (error instanceof Stopped) forgetGrade();
    if (error instanceof Bug) report(error);
  }
}

/** Makes a puzzle of this one's size and grade. A quick player may be ahead of the grade. */
async function generateAlike(puzzle) {
  const { grade = null } = known.verdict ? known : await judge("generate", puzzle);
  await generate({ ...sizeOf(puzzle.grid), digits: puzzle.digits, grade }, "generate");
}

function showWelcome() {
  const starts = Object.entries(FIRST_PUZZLES).map(([grade, side]) => {
    const wanted = { rows: side, cols: side, digits: LARGEST_DIGIT, grade };
    return button(sentence(grade), () => generate(wanted, "generate").catch(report));
  });
  const note = paragraph("This grid has no clues yet. Open takes a puzzle of your own.", "soft");
  card("#welcome", heading("Choose a puzzle to play"), buttons(...starts), note);
  $("#how").open = true;
}

export function showPlay() {
  const game = gameOf(work.id);
  const about = work.id + revisionOf(game.puzzle);
  if (known.about !== about) {
    known = { about };
    if (game.playable) askForGrade(game.puzzle);
  }
  const next = () => generateAlike(game.puzzle).catch(report);
  showGame(game, {
    hint: askForHint,
    judge: askIfRight,
    offers: [button(say("player.next_puzzle"), next, { className: "main" })],
  });

  $("#brief").textContent = sentence(known.grade ?? "");
  delete $("#brief").dataset.verdict;
  if (known.verdict in CAUTIONS) card("#caution", paragraph(CAUTIONS[known.verdict](game.puzzle)));
  else card("#caution");
  if (game.playable) card("#welcome");
  else showWelcome();
}
