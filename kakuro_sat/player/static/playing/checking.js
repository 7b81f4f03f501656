// Answers "am I right so far?" with yes or no, and never says where a mistake is.
//
// The digits are right if some solution has them all. Pencil marks are not judged. A puzzle may have
// several solutions or none, and the answer says so, because a bare yes or no would then mislead.

import { valueAt } from "#player/game/grid.js";
import { $, announce, card, paragraph } from "#player/ui/page.js";
import { say } from "#player/ui/phrases.js";
import { errorText } from "#player/ui/words.js";

/** @import { Game } from "#player/game/game.js" */
/** @import { Fill } from "#player/game/grid.js" */

/**
 * @typedef {object} Finding
 * @property {string} verdict The puzzle's own, whatever the player has written.
 * @property {boolean | null} fits Whether some solution has the digits, or null if that is unknown.
 */
/** @typedef {(game: Game) => Promise<Finding>} Judge */

/** @type {{position: string, text: string} | null} It is shown only while that position stands. */
let lastCheck = null;

/** @param {Game} game */
function checkedPosition(game) {
  return JSON.stringify([game.journal.key, game.puzzle, game.cells.map(game.digitAt)]);
}

/** @param {Finding} finding */
function findingText({ verdict, fits }) {
  if (verdict === "none") return say("player.check_no_solution");
  if (fits === false) return say("player.check_wrong");
  if (fits && verdict === "unique") return say("player.check_right");
  if (verdict === "multiple") {
    if (fits) return say("player.check_fits_multiple");
    return say("player.check_unsure_multiple");
  }
  if (fits) return say("player.check_fits_unproved");
  return say("player.check_unsure_limit");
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
  if (!game.cells.some(game.digitAt)) return say("player.check_empty");
  if (game.faults().length > 0) return say("player.check_wrong");
  try {
    return findingText(await judge(game));
  } catch (error) {
    return errorText(error);
  }
}

/**
 * @param {Game} game
 * @param {Judge} judge
 */
export async function checkSoFar(game, judge) {
  const check = { position: checkedPosition(game), text: say("player.checking") };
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
