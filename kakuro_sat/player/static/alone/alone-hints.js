// The page that stands alone has no engine, so its hints come from the solution and the steps that
// player/page.py wrote into it. A mistake is pointed out first. Failing that, the hint leads to
// the first digit of the explanation that the player lacks, and failing that, it gives a digit.
//
// The player may have come by another way. If the step for that digit says that r9c11 is 3 or 4,
// and the board does not, then the earlier steps that narrowed r9c11 are given first.

import { total } from "#player/game/digits.js";
import { placeOf, runAt, runsOf, valueAt } from "#player/game/grid.js";
import { allowedAt } from "#player/hints/hint-steps.js";
import { inWords } from "#player/ui/words.js";

/** @import { Game } from "#player/game/game.js" */
/** @import { Fill } from "#player/game/grid.js" */
/** @import { Hint, Step } from "#player/hints/hint-steps.js" */

/**
 * A puzzle that is not unique has none of these.
 * @typedef {object} Explanation
 * @property {Fill} [solution]
 * @property {Step[]} [steps] The steps that solve it.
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
  return { look: `${look} Look at the marked run.`, step, lost: [name] };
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
 * The earlier steps that one relies on, and whose outcome is not on the board.
 * @param {Game} game
 * @param {Step[]} steps
 * @param {number} last The place of the step.
 * @returns {number[]} Their places in order, and then its own.
 */
function routeTo(game, steps, last) {
  const route = [];
  const cited = new Set();
  for (let at = last; at >= 0; at--) {
    const { relies_on, removed } = steps[at];
    const isMissed = Object.entries(removed).some(([name, digits]) => {
      if (!cited.has(name) || game.digitAt(name)) return false;
      return allowedAt(game, name).some((digit) => digits.includes(digit));
    });
    if (at < last && !isMissed) continue;
    route.unshift(at);
    for (const name of relies_on) cited.add(name);
  }
  return route;
}

/**
 * The cells of a step's runs that the player has filled, but that the step takes to be empty.
 * @param {Game} game
 * @param {Step[]} steps
 */
function filledAhead(game, steps, at) {
  const earlier = new Set(steps.slice(0, at).flatMap((step) => Object.keys(step.placed)));
  const playersOwn = steps[at].cells.filter((name) => game.cells.includes(name));
  return playersOwn.filter((name) => game.digitAt(name) && !earlier.has(name));
}

/**
 * The one technique that the page works out for itself, in the words of the engine.
 * @param {Game} game
 * @returns {Hint | null}
 */
function lastCellHint(game) {
  for (const { at, side, sum, cells } of runsOf(game.puzzle.grid)) {
    const empty = cells.filter((name) => !game.digitAt(name));
    if (!sum || empty.length !== 1 || cells.length === 1) continue;
    const written = cells.map(game.digitAt).filter(Boolean).sort();
    const left = sum - total(written);
    const reason = `${at} ${side} is ${sum} and holds ${inWords(written)}, leaving ${left}`;
    const text = `${reason}. So ${empty[0]} is ${left}.`;
    const step = { technique: "last-cell", text, cells, placed: { [empty[0]]: left }, removed: {} };
    return { look: `Look at ${at} ${side}.`, step };
  }
  return null;
}

/**
 * @param {Game} game
 * @param {Step[]} steps
 * @returns {Hint | null}
 */
function nextStepHint(game, steps) {
  const last = steps.findIndex((step) => !Object.keys(step.placed).every(game.digitAt));
  if (last < 0) return null;
  const route = routeTo(game, steps, last);
  const step = steps[route[0]];
  const hint = { look: "Look at the marked cells.", step, distance: route.length };
  const ahead = filledAhead(game, steps, route[0]);
  if (ahead.length === 0) return hint;
  // The explanation's words are about an emptier run than the player's, so the hint owns up to it.
  const caution = `Leave aside what you wrote in ${inWords(ahead)}. `;
  const [assumption, ...rest] = step.links;
  if (!assumption) return { ...hint, step: { ...step, text: caution + step.text } };
  const links = [{ ...assumption, text: caution + assumption.text }, ...rest];
  return { ...hint, step: { ...step, links } };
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
export function embeddedHint(game, { solution, steps, ideas }) {
  if (!solution) return { look: "There are hints only for a puzzle with exactly one solution." };
  const hint =
    wrongDigitHint(game, solution) ??
    wrongMarksHint(game, solution) ??
    lastCellHint(game) ??
    nextStepHint(game, steps) ??
    answerHint(game, solution);
  return { ...hint, idea: ideas[hint.step.technique] };
}
