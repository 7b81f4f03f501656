// The page that stands alone has no engine, so its hints come from the solution and the steps that
// drawing/playable.py wrote into it. A mistake is pointed out first. Failing that, the hint is the
// first step that the player has not taken, and failing that, a digit of the solution.

import { placeOf, runAt, valueAt } from "./grid.js";
import { isDone } from "./hint-steps.js";

/** @import { Game } from "./game.js" */
/** @import { Fill } from "./grid.js" */
/** @import { Hint, Step } from "./hint-steps.js" */

/**
 * A puzzle that is not unique has none of these.
 * @typedef {object} Explanation
 * @property {Fill} [solution]
 * @property {Step[][]} [routes] The steps that solve it, cut after each one that places a digit.
 * @property {Record<string, string>} [ideas] How each technique works.
 */

/**
 * A hint about one cell. It marks the cell's whole run, so that its first stage gives less away.
 * @param {Game} game
 * @returns {Hint}
 */
function hintAbout(game, name, { technique, look, text, placed = {}, removed = {} }) {
  const { cells } = runAt(game.puzzle.grid, ...placeOf(name), "across");
  const step = { technique, text, cells, placed, removed };
  return { look: `${look} Look at the marked run.`, step, lost: [name], candidates: {} };
}

/** @param {Game} game */
function wrongDigitHint(game, solution) {
  for (const name of game.cells) {
    const digit = game.digitAt(name);
    if (digit === 0 || digit === valueAt(solution, name)) continue;
    return hintAbout(game, name, {
      technique: "wrong-digit",
      look: "A digit is wrong.",
      text: `${name} is not ${digit}: erase it.`,
      removed: { [name]: [digit] },
    });
  }
  return null;
}

/** @param {Game} game */
function wrongMarksHint(game, solution) {
  for (const name of game.emptyCells()) {
    const marks = game.marksAt(name);
    if (marks.length === 0 || marks.includes(valueAt(solution, name))) continue;
    return hintAbout(game, name, {
      technique: "wrong-marks",
      look: "Some pencil marks are wrong.",
      text: `The marks in ${name} have lost the right digit: erase them.`,
    });
  }
  return null;
}

/**
 * @param {Step[][]} routes
 * @returns {Hint | null}
 */
function nextStepHint(game, routes) {
  for (const route of routes) {
    // A player who has the route's digit needs none of the steps that lead to it.
    if (isDone({ step: route.at(-1) }, game)) continue;
    const left = route.filter((step) => !isDone({ step }, game));
    return {
      look: "Look at the marked cells.",
      step: left[0],
      distance: left.length,
      candidates: {},
    };
  }
  return null;
}

/** @param {Game} game */
function answerHint(game, solution) {
  const [name] = game.emptyCells();
  const digit = valueAt(solution, name);
  return hintAbout(game, name, {
    technique: "answer",
    look: "No short argument is left.",
    text: `${name} is ${digit}.`,
    placed: { [name]: digit },
  });
}

/**
 * @param {Game} game
 * @param {Explanation} explanation
 * @returns {Hint}
 */
export function embeddedHint(game, { solution, routes, ideas }) {
  if (!solution) return { look: "There are hints only for a puzzle with exactly one solution." };
  const hint =
    wrongDigitHint(game, solution) ??
    wrongMarksHint(game, solution) ??
    nextStepHint(game, routes) ??
    answerHint(game, solution);
  return { ...hint, idea: ideas[hint.step.technique] };
}
