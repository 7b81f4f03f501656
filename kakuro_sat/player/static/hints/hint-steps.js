// What a hint's step asks of the player, on the board as it stands. A step places digits or rules
// some out. Two kinds mend a mistake instead: "wrong-digit" and "wrong-marks".
//
// A cell with no marks allows every digit, so ruling one out is not always an erasure. Take a step
// that rules out the 6 of a cell whose runs hold 1, 2, 3 and 4. If the cell is marked 5, 6 and 9,
// the chore is to rub out the 6. If it is bare, the chore is to pencil 5, 7, 8 and 9. A task fixes
// what each cell should be left with when the hint is given, and its chores follow the player.

import { maskOf, upTo } from "#player/game/digits.js";
import { marking, marksKey } from "#player/game/game.js";
import { erasing } from "#player/game/journal.js";

/** @import { Game, StruckSet } from "#player/game/game.js" */

/**
 * One line of a contradiction.
 * @typedef {object} Link
 * @property {string} text
 * @property {string[]} cells The cells to look at.
 * @property {Record<string, number[]>} assumed What it takes some cells to be.
 */

/**
 * @typedef {object} Step
 * @property {string} technique
 * @property {string} text
 * @property {string[]} cells The cells to look at.
 * @property {Record<string, number>} placed Digits, by cell.
 * @property {Record<string, number[]>} removed The digits that are ruled out, by cell.
 * @property {Link[]} [links] A contradiction, from its assumption on. `text` follows them.
 * @property {string[]} [relies_on] The cells whose candidates it uses.
 */

/**
 * A hint has the keys of `hint --json`. One with no step has only `look`, which says why.
 * @typedef {object} Hint
 * @property {string} [look] Where to look.
 * @property {string} [idea] How the technique works.
 * @property {Step} [step]
 * @property {string[]} [lost] The cells whose marks lack the right digit.
 * @property {number} [distance] The steps to the next digit, counting this one.
 */

/** @typedef {(game: Game) => Promise<Hint>} HintSource */

/**
 * What the player sees on the board.
 * @typedef {object} Position
 * @property {Record<string, number>} digits Those that the player has written.
 * @property {Record<string, number[]>} allowed The digits that each empty cell allows.
 * @property {number} [zero] This changes when the player starts again.
 */

/**
 * @typedef {object} Task
 * @property {Hint} hint
 * @property {Position} position The board that the hint is about.
 * @property {Record<string, number[]>} wanted The marks that each narrowed cell should end with.
 * @property {StruckSet[]} toBringBack The struck sets that are to blame for wrong marks.
 */

/**
 * A task is "overtaken" by a move that it neither asks for nor rules out, and "void" once something
 * that its reason relies on has left the board.
 * @typedef {"open" | "done" | "contradicted" | "overtaken" | "void"} TaskStatus
 */

function digitsLess(digits, others) {
  return digits.filter((digit) => !others.includes(digit));
}

/**
 * An empty cell's marks or, if it is bare, each digit that is not written in its runs.
 * @param {Game} game
 */
export function allowedAt(game, name) {
  if (game.hasMarks(name)) return game.marksAt(name);
  return digitsLess(upTo(game.puzzle.digits), game.takenAt(name));
}

/**
 * @param {Game} game
 * @returns {Position}
 */
export function positionOf(game) {
  const position = { digits: {}, allowed: {}, zero: game.journal.values.zero };
  for (const name of game.cells) {
    if (game.digitAt(name)) position.digits[name] = game.digitAt(name);
    else position.allowed[name] = allowedAt(game, name);
  }
  return position;
}

/** @param {Game} game */
export function isStillAt(game, position) {
  return JSON.stringify(positionOf(game)) === JSON.stringify(position);
}

/** @param {Step} step */
export function mendsMistake(step) {
  return step.technique.startsWith("wrong-");
}

/**
 * If a cell's wrong marks include all that All marks would give it, then the right digit is only in
 * sets that are struck out, and erasing the marks would mend nothing.
 * @param {Hint} hint
 * @param {Game} game
 */
function setsToBlame({ step, lost }, game) {
  if (step.technique !== "wrong-marks") return [];
  const [name] = lost;
  const marks = game.marksAt(name);
  if (digitsLess(game.unstruckAt(name), marks).length > 0) return [];
  const missing = digitsLess(game.possibleAt(name), marks);
  return game.struckSetsAt(name).filter(({ set }) => set.some((digit) => missing.includes(digit)));
}

/**
 * @param {Task} task
 * @param {Game} game
 */
export function stillStruck({ toBringBack }, game) {
  return toBringBack.filter(({ key }) => key in game.journal.values);
}

/**
 * @param {Hint} hint
 * @param {Position} position
 * @param {Game} game
 * @returns {Task}
 */
export function taskOf(hint, position, game) {
  /** @type {Record<string, number[]>} */
  const wanted = {};
  for (const [name, removed] of Object.entries(hint.step.removed)) {
    const allowed = position.allowed[name] ?? [];
    const left = digitsLess(allowed, removed);
    if (left.length < allowed.length) wanted[name] = left;
  }
  return { hint, position, wanted, toBringBack: setsToBlame(hint, game) };
}

/**
 * The marks that are still to be made and to be rubbed out in one cell.
 * @param {Task} task
 * @param {Game} game
 * @returns {{pencil: number[], rubOut: number[]}}
 */
export function choreAt({ wanted }, game, name) {
  if (!(name in wanted) || game.digitAt(name)) return { pencil: [], rubOut: [] };
  const marks = game.marksAt(name);
  const rubOut = digitsLess(marks, wanted[name]);
  const missing = digitsLess(wanted[name], [...marks, ...game.takenAt(name)]);
  // All marks leaves out the digits that no sum can use, and nobody need put those back.
  const possible = game.possibleAt(name);
  const isComplete = marks.length > 0 && !missing.some((digit) => possible.includes(digit));
  return { pencil: isComplete ? [] : missing, rubOut };
}

/** @param {Hint} hint */
function mistakenCell({ step, lost }) {
  return step.technique === "wrong-digit" ? Object.keys(step.removed)[0] : lost[0];
}

/**
 * @param {Task} task
 * @param {Game} game
 * @param {TaskStatus} [before]
 * @returns {TaskStatus}
 */
function mistakeStatus(task, game, before) {
  const { hint, position } = task;
  const name = mistakenCell(hint);
  const digit = game.digitAt(name);
  if (hint.step.technique === "wrong-digit") {
    if (digit === 0) return "done";
    return digit === position.digits[name] ? "open" : "overtaken";
  }
  const marks = game.marksAt(name);
  const wrongMarks = position.allowed[name];
  if (digit === 0 && stillStruck(task, game).length > 0) return "open";
  // The player may mark the cell afresh. Only the very same marks, as after an undo, are known wrong.
  if (before === "done" && maskOf(marks) !== maskOf(wrongMarks)) return "done";
  if (digit !== 0) return "overtaken";
  if (marks.length === 0) return "done";
  return digitsLess(marks, wrongMarks).length > 0 ? "overtaken" : "open";
}

/**
 * Whether a digit has gone, or a cell that the step reads allows more than it did.
 * @param {Task} task
 * @param {Game} game
 */
function hasLostPremise({ hint, position, wanted }, game) {
  const written = Object.entries(position.digits);
  if (written.some(([name, digit]) => game.digitAt(name) !== digit)) return true;
  return hint.step.cells.some((name) => {
    // The cells that the step changes are the player's to erase and mark afresh.
    if (name in wanted || name in hint.step.placed || game.digitAt(name)) return false;
    return digitsLess(allowedAt(game, name), position.allowed[name]).length > 0;
  });
}

/**
 * The first cell that holds a digit which the step rules out.
 * @param {Task} task
 * @param {Game} game
 * @returns {string | undefined}
 */
export function contradictedCell({ hint, wanted }, game) {
  const { placed } = hint.step;
  return [...Object.keys(placed), ...Object.keys(wanted)].find((name) => {
    const digit = game.digitAt(name);
    const right = wanted[name] ?? [placed[name]];
    return digit !== 0 && !right.includes(digit);
  });
}

/**
 * @param {Task} task
 * @param {Game} game
 * @param {TaskStatus} [before] The status before the last change.
 * @returns {TaskStatus}
 */
export function statusOf(task, game, before) {
  const { step } = task.hint;
  if (game.journal.values.zero !== task.position.zero) return "void";
  if (mendsMistake(step)) return mistakeStatus(task, game, before);
  if (hasLostPremise(task, game)) return "void";
  if (contradictedCell(task, game)) return "contradicted";
  if (!Object.keys(step.placed).every(game.digitAt)) return "open";
  const narrowed = Object.keys(task.wanted);
  const chores = narrowed.map((name) => choreAt(task, game, name));
  if (chores.some(({ pencil, rubOut }) => pencil.length + rubOut.length > 0)) return "open";
  // To write 5 where the step leaves 5 or 9 is a guess, and "Done" would seem to confirm it.
  return narrowed.every((name) => !game.digitAt(name) && game.hasMarks(name))
    ? "done"
    : "overtaken";
}

/**
 * Takes the step for the player, as one edit.
 * @param {Task} task
 * @param {Game} game
 */
export function carryOut(task, game) {
  const { step } = task.hint;
  if (mendsMistake(step)) {
    const name = mistakenCell(task.hint);
    const mistake = step.technique === "wrong-digit" ? name : marksKey(name);
    game.journal.edit(erasing([mistake, ...task.toBringBack.map(({ key }) => key)]));
    return;
  }
  const changes = { ...step.placed };
  for (const name of Object.keys(task.wanted)) {
    const { pencil, rubOut } = choreAt(task, game, name);
    if (pencil.length + rubOut.length === 0) continue;
    const kept = digitsLess(game.pencilledAt(name), rubOut);
    Object.assign(changes, marking(name, [...kept, ...pencil]));
  }
  game.journal.edit(changes);
}
