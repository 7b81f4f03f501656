// The card of the digit sets that could finish the cursor's two runs. Each set is a button that
// strikes it out, or brings it back.

import { cursor } from "#player/board/board.js";
import { total } from "#player/game/digits.js";
import { runsThrough } from "#player/game/grid.js";
import { restOf } from "#player/game/rules.js";
import { $, all, button, card, element, focusBoard, heading } from "#player/ui/page.js";
import { say, sideName } from "#player/ui/phrases.js";
import { sentence } from "#player/ui/words.js";

/** @import { Game } from "#player/game/game.js" */
/** @import { Run } from "#player/game/grid.js" */

const SET_BUTTONS = "#runs button";

/**
 * @param {Game} game
 * @param {Run} run
 * @param {number[]} set
 */
function setButton(game, run, set) {
  const properties = {
    id: `set-${run.side}-${run.at}-${set.join("")}`,
    title: say("player.strike_set"),
    ariaPressed: String(game.isSetStruck(run, set)),
  };
  return button(set.join(" + "), () => game.toggleSet(run, set), properties);
}

/** @param {Run} run */
function runHeading(run) {
  const side = sentence(sideName(run.side));
  const sum = run.sum ?? say("player.any_sum");
  if (run.cells.length === 1) return say("player.sets_heading_one", { side, sum });
  return say("player.sets_heading", { side, sum, count: run.cells.length });
}

/**
 * A heading such as "Across: 7 in 3 cells, with 5 left for 2", and the sets that could finish it.
 * @param {Run} run
 * @param {Game} game
 */
function describeRun(run, game) {
  const { written, empty, sets } = restOf(run, game.digitAt, game.puzzle.digits);
  const title = heading(runHeading(run));
  const row = element("div", { className: "run" }, title);
  // A small window has room only for this in place of the heading.
  row.dataset.short = `${run.side === "across" ? "\u2192" : "\u2193"}${run.sum ?? ""}`;
  if (!run.sum || empty === 0) return row;
  const left = run.sum - total(written);
  if (written.length > 0 && left >= 0) {
    const rest = { heading: runHeading(run), sum: left, count: empty };
    title.textContent = say("player.sets_rest", rest);
  }
  const chips = sets.map((set) => setButton(game, run, set));
  if (chips.length > 0) row.append(element("p", { className: "sets" }, ...chips));
  return row;
}

/** @param {Game} game */
export function showRuns(game) {
  if (!game.playable || game.solved) {
    card("#runs");
    return;
  }
  const runs = runsThrough(game.puzzle.grid, cursor.r, cursor.c);
  // The buttons are made afresh, and a player who strikes one must not lose their place among them.
  const focused = $(`${SET_BUTTONS}:focus`);
  const scrolls = new Map(all("#runs .sets").map((row) => [row.firstChild.id, row.scrollLeft]));
  card("#runs", ...runs.map((run) => describeRun(run, game)));
  for (const row of all("#runs .sets")) row.scrollLeft = scrolls.get(row.firstChild.id) ?? 0;
  if (focused) document.getElementById(focused.id)?.focus();
}

export function focusSets() {
  $(SET_BUTTONS)?.focus();
}

/** Left and right go from set to set, up and down from run to run, and X or Escape to the board. */
export function moveAmongSets(event) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const chips = all(SET_BUTTONS);
  const index = chips.indexOf(event.target);
  const key = event.key.toLowerCase();
  if (key === "escape" || key === "x") focusBoard();
  else if (key === "arrowleft" || key === "a") chips[index - 1]?.focus();
  else if (key === "arrowright" || key === "d") chips[index + 1]?.focus();
  else if (key === "arrowup" || key === "w") $("#runs .run:first-child button")?.focus();
  else if (key === "arrowdown" || key === "s") $("#runs .run:last-child button")?.focus();
  else return;
  event.preventDefault();
  event.stopPropagation();
}
