// Answers "am I right so far?" with yes or no, and never says where a mistake is.
//
// The digits are right if some solution has them all. Pencil marks are not judged. A puzzle may have
// several solutions or none, and the answer says so, because a bare yes or no would then mislead.

import { valueAt } from "./grid.js";
import { $, announce, card, paragraph } from "./page.js";
import { sentence } from "./words.js";

/** @import { Game } from "./game.js" */
/** @import { Fill } from "./grid.js" */

/**
 * @typedef {object} Finding
 * @property {string} verdict The puzzle's own, whatever the player has written.
 * @property {boolean | null} fits Whether some solution has the digits, or null if that is unknown.
 */
/** @typedef {(game: Game) => Promise<Finding>} Judge */

const NOT_RIGHT = "No, not all of your digits are right.";

/** @type {{position: string, text: string} | null} It is shown only while that position stands. */
let lastCheck = null;

/** @param {Game} game */
function checkedPosition(game) {
  return JSON.stringify([game.journal.key, game.puzzle, game.cells.map(game.digitAt)]);
}

/** @param {Finding} finding */
function findingText({ verdict, fits }) {
  if (verdict === "none") return "No digits can be right, because this puzzle has no solution.";
  if (fits === false) return NOT_RIGHT;
  if (fits && verdict === "unique") return "Yes, your digits are right so far.";
  if (verdict === "multiple") {
    if (fits) return "Yes, your digits fit a solution, but this puzzle has more than one.";
    return "This page cannot tell, because the puzzle has more than one solution.";
  }
  if (fits) return "Yes, your digits fit a solution, but it is not proved to be the only one.";
  return "This page cannot tell, because the search reached its limit.";
}

/**
 * Judges with no engine. Digits that fit none of the known solutions may still fit another, unless
 * the puzzle is unique.
 * @param {Game} game
 * @param {{verdict: string, solutions: Fill[]}} known
 * @returns {Finding}
 */
export function judgeByKnownSolutions(game, { verdict, solutions }) {
  const written = game.cells.filter(game.digitAt);
  const hasThem = (fill) => written.every((name) => valueAt(fill, name) === game.digitAt(name));
  if (solutions.some(hasThem)) return { verdict, fits: true };
  return { verdict, fits: verdict === "unique" ? false : null };
}

/**
 * @param {Game} game
 * @param {Judge} judge
 */
async function checkText(game, judge) {
  if (!game.cells.some(game.digitAt)) return "You have written no digit yet.";
  if (game.faults().length > 0) return NOT_RIGHT;
  try {
    return findingText(await judge(game));
  } catch (error) {
    return sentence(error.message);
  }
}

/**
 * @param {Game} game
 * @param {Judge} judge
 */
export async function checkSoFar(game, judge) {
  const check = { position: checkedPosition(game), text: "Checking\u2026" };
  lastCheck = check;
  announce();
  check.text = await checkText(game, judge);
  if (lastCheck !== check) return;
  announce();
  $("#check").scrollIntoView({ block: "nearest" });
}

export function forgetCheck() {
  lastCheck = null;
}

/** @param {Game} game */
export function showCheck(game) {
  if (lastCheck && lastCheck.position !== checkedPosition(game)) lastCheck = null;
  if (!lastCheck) card("#check");
  else if ($("#check").textContent !== lastCheck.text) card("#check", paragraph(lastCheck.text));
}
