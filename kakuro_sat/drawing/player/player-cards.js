// The cards beside the board while playing: the win, the faults, the digit sets of the cursor's
// runs, and how to play. The hint has a module of its own.

import { cursor } from "./board.js";
import { total } from "./digits.js";
import { runsThrough } from "./grid.js";
import { $, buttons, card, element, heading, paragraph } from "./page.js";
import { restOf } from "./rules.js";
import { counted, sentence, timeText } from "./words.js";

/** @import { Game } from "./game.js" */
/** @import { Run } from "./grid.js" */
/** @import { Fault } from "./rules.js" */

const MOST_FAULTS_SHOWN = 3;
const RULES_TEXT =
  "Write a digit in each white cell. The digits of a run, across or down, all differ and add up " +
  "to its clue. A clue above the diagonal is for the run to its right, and one below it for the " +
  "run beneath.";
const KEYS_TEXT =
  "Arrows or WASD move, and Delete erases. P turns pencil marks on and off, M marks every bare " +
  "cell, and H gives a hint. Ctrl+Z undoes, and Ctrl+Y redoes.";

function emptyCard(id, ariaLabel) {
  return element("section", { id, className: "card", ariaLabel });
}

export function addPlayerCards() {
  // A screen reader reads out whatever appears in an element with this role.
  const readOut = element("div", { role: "status" });
  readOut.append(
    emptyCard("win", "Result"),
    emptyCard("hint", "Hint"),
    emptyCard("faults", "Errors"),
  );
  const how = element("details", { className: "card", id: "how" });
  how.append(element("summary", {}, "How to play"), paragraph(RULES_TEXT), paragraph(KEYS_TEXT));
  $("#play-cards").prepend(readOut);
  $("#play-cards").append(emptyCard("runs", "Digit sets of the active runs"), how);
}

/** @param {Fault[]} faults */
export function showFaults(faults) {
  const shown = faults.slice(0, MOST_FAULTS_SHOWN);
  card("#faults", ...shown.map((fault) => paragraph(`\u2717 ${sentence(fault.text)}.`)));
}

/**
 * @param {Game} game
 * @param {HTMLElement[]} [offers] Buttons for what to do next.
 */
export function showWin(game, offers) {
  const contents = [
    element("h2", {}, "\u2713 Solved!"),
    paragraph(`Every run adds up. Your time: ${timeText(game.seconds)}.`),
  ];
  if (offers) contents.push(buttons(...offers));
  card("#win", ...contents);
  $("aside").scrollTop = 0;
}

/**
 * A heading such as "Across: 7 in 3 cells, with 5 left for 2", and the sets that could finish it.
 * @param {Run} run
 * @param {Game} game
 */
function describeRun(run, game) {
  const { written, empty, sets } = restOf(run, game.digitAt, game.puzzle.digits);
  const length = counted(run.cells.length, "cell");
  let title = `${sentence(run.side)}: ${run.sum ?? "any sum"} in ${length}`;
  if (!run.sum || empty === 0) return [heading(title)];
  if (written.length > 0) title += `, with ${run.sum - total(written)} left for ${empty}`;
  if (sets.length === 0) return [heading(title)];
  const chips = sets.map((set) => element("span", {}, set.join(" + ")));
  return [heading(title), element("p", { className: "sets" }, ...chips)];
}

/** @param {Game} game */
export function showRuns(game) {
  if (!game.playable || game.solved) {
    card("#runs");
    return;
  }
  const runs = runsThrough(game.puzzle.grid, cursor.r, cursor.c);
  card("#runs", ...runs.flatMap((run) => describeRun(run, game)));
}
