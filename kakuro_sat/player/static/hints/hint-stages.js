// A hint is told a stage at a time, so that a player takes only as much help as they want: where to
// look, then the technique, then the step. A contradiction has a stage for each of its links before
// the step, so that no stage is more than a few lines beside a board that shows the same.

import { choreAt, stillStruck } from "#player/hints/hint-steps.js";
import { say } from "#player/ui/phrases.js";
import { counted, inWords, sentence } from "#player/ui/words.js";

/** @import { Game } from "#player/game/game.js" */
/** @import { Hint, Task } from "#player/hints/hint-steps.js" */
/** @import { Overlay } from "#player/board/looks.js" */

/**
 * @typedef {object} Stage
 * @property {"look" | "technique" | "link" | "step"} kind
 * @property {string} title
 * @property {string} text
 * @property {string[]} cells The cells to look at.
 * @property {Record<string, number[]>} [assumed] What the links so far take some cells to be.
 */

/** More chores than this are left to the board, which shows them all. */
const MOST_CHORES_TOLD = 2;

/** @param {Hint} hint */
function techniqueText({ step, idea, distance }) {
  const text = `${sentence(step.technique.replace("-", " "))}: ${idea}`;
  if (distance > 1) {
    return `${text} The next digit is ${counted(distance - 1, "step")} beyond this one.`;
  }
  return text;
}

/**
 * @param {Hint} hint
 * @returns {Stage[]}
 */
export function stagesOf(hint) {
  const { cells, links = [], text } = hint.step;
  const title = say("player.hint");
  /** @type {Stage[]} */
  const stages = [
    { kind: "look", title, text: hint.look, cells },
    { kind: "technique", title, text: techniqueText(hint), cells },
  ];
  if (links.length === 0) return [...stages, { kind: "step", title, text, cells }];
  /** @type {Record<string, number[]>} */
  let assumed = {};
  for (const [at, link] of links.entries()) {
    assumed = { ...assumed, ...link.assumed };
    const place = `${at + 1}/${links.length}`;
    stages.push({ kind: "link", title: place, text: link.text, cells: link.cells, assumed });
  }
  return [...stages, { kind: "step", title, text, cells: links[0].cells }];
}

/**
 * What a stage adds to a cell.
 * @param {Stage} stage
 * @param {Task} task
 * @param {Game} game
 * @returns {Overlay}
 */
export function stageOverlay(stage, task, game, name) {
  const focus = stage.cells.includes(name);
  if (stage.kind === "link") return { focus, assumed: stage.assumed[name] };
  if (stage.kind !== "step") return { focus };
  const { pencil, rubOut } = choreAt(task, game, name);
  return { focus, toPencil: pencil, struck: rubOut };
}

/**
 * Such as "Pencil 5 and 9 in r4c4. Rub out 6 in r4c5 and r4c6.", or "" if no mark is to change.
 * @param {Task} task
 * @param {Game} game
 */
export function choresText(task, game) {
  const sets = stillStruck(task, game).map(
    ({ run, set }) => `${set.join(" + ")} in ${run.at} ${run.side}`,
  );
  if (sets.length > 0) return `You struck out the right digit set. Bring back ${inWords(sets)}.`;
  /** @type {Map<string, string[]>} */
  const cellsByChore = new Map();
  function note(verb, digits, name) {
    if (digits.length === 0) return;
    const chore = `${verb} ${inWords(digits)}`;
    cellsByChore.set(chore, [...(cellsByChore.get(chore) ?? []), name]);
  }
  for (const name of Object.keys(task.wanted)) {
    const { pencil, rubOut } = choreAt(task, game, name);
    note("Pencil", pencil, name);
    note("Rub out", rubOut, name);
  }
  if (cellsByChore.size > MOST_CHORES_TOLD) {
    return "Pencil each digit that is shown on green, and rub out any that is struck.";
  }
  return [...cellsByChore].map(([chore, names]) => `${chore} in ${inWords(names)}.`).join(" ");
}
