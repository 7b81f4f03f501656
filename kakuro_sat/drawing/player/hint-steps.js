// What a hint's step means for a game: whether the player has taken it, and how to take it for
// them. A step places digits or removes candidates. Two kinds mend a mistake instead: "wrong-digit"
// and "wrong-marks".

import { upTo } from "./digits.js";
import { marking } from "./game.js";

/** @import { Game } from "./game.js" */

/**
 * @typedef {object} Step
 * @property {string} technique
 * @property {string} text
 * @property {string[]} cells The cells to look at.
 * @property {Record<string, number>} placed Digits, by cell.
 * @property {Record<string, number[]>} removed The digits that are ruled out, by cell.
 */

/**
 * A hint has the keys of `hint --json`. One with no step has only `look`, which says why.
 * @typedef {object} Hint
 * @property {string} [look] Where to look.
 * @property {string} [idea] How the technique works.
 * @property {Step} [step]
 * @property {string[]} [lost] The cells whose marks lack the right digit.
 * @property {Record<string, number[]>} [candidates] What the step takes each cell to allow.
 * @property {number} [distance] The steps to the next digit, counting this one.
 */

/** @typedef {(game: Game) => Promise<Hint>} HintSource */

/** @param {Game} game */
function isRuledOut(game, name, digits) {
  if (game.digitAt(name)) return true;
  const marks = game.marksAt(name);
  // A cell with no marks allows every digit.
  if (marks.length === 0) return false;
  return !marks.some((mark) => digits.includes(mark));
}

/**
 * @param {Hint} hint
 * @param {Game} game
 */
export function isDone({ step, lost }, game) {
  if (step.technique === "wrong-marks") {
    return game.digitAt(lost[0]) !== 0 || !game.hasMarks(lost[0]);
  }
  const placed = Object.entries(step.placed);
  if (placed.some(([name, digit]) => game.digitAt(name) !== digit)) return false;
  const removed = Object.entries(step.removed);
  if (step.technique === "wrong-digit") {
    return removed.every(([name, [digit]]) => game.digitAt(name) !== digit);
  }
  return removed.every(([name, digits]) => isRuledOut(game, name, digits));
}

/**
 * The player's own marks in a cell or, if there are none, the hint's candidates.
 * @param {Hint} hint
 * @param {Game} game
 * @returns {number[]}
 */
export function candidatesAt(hint, game, name) {
  if (game.hasMarks(name)) return game.marksAt(name);
  return hint.candidates[name] ?? upTo(game.puzzle.digits);
}

/**
 * @param {Hint} hint
 * @param {Game} game
 */
export function applyHint(hint, game) {
  const { step, lost } = hint;
  if (step.technique === "wrong-digit") {
    const [name] = Object.keys(step.removed);
    game.journal.edit({ [name]: null });
    return;
  }
  if (step.technique === "wrong-marks") {
    game.journal.edit(marking(lost[0], []));
    return;
  }
  const changes = { ...step.placed };
  for (const [name, removed] of Object.entries(step.removed)) {
    const left = candidatesAt(hint, game, name).filter((digit) => !removed.includes(digit));
    Object.assign(changes, marking(name, left));
  }
  game.journal.edit(changes);
}
