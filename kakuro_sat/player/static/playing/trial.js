// A trial lets a player go on from a guess, and later keep it all or take it all back.
//
// Starting one writes a copy of the game's values into the game's own journal, under "trial".
// Whatever differs from that copy belongs to the trial. Starting, keeping and taking back are each
// one edit, so undo, a reload and other tabs need to know nothing of trials.
//
//   the player     the journal's values
//   writes a 5     { r2c2: 5 }
//   starts         { r2c2: 5, trial: '{"r2c2":5}' }
//   writes a 7     { r2c2: 5, r2c3: 7, trial: '{"r2c2":5}' }
//   takes it back  { r2c2: 5 }

import { padButton } from "#player/board/controls.js";
import { marksKey } from "#player/game/game.js";
import { erasing } from "#player/game/journal.js";
import { $, buttons, card, heading } from "#player/ui/page.js";
import { say } from "#player/ui/phrases.js";

/** @import { Game } from "#player/game/game.js" */

/** @param {Game} game */
function isOnTrial(game) {
  return "trial" in game.journal.values;
}

/** @param {Game} game */
function valuesBeforeTrial(game) {
  return JSON.parse(game.journal.values.trial);
}

/** @param {Game} game */
export function startTrial(game) {
  game.journal.load();
  if (!isOnTrial(game)) game.journal.edit({ trial: JSON.stringify(game.journal.values) });
  $("#trial").scrollIntoView({ block: "nearest" });
}

/** @param {Game} game */
export function keepTrial(game) {
  game.journal.edit({ trial: null });
}

/** @param {Game} game */
export function takeTrialBack(game) {
  game.journal.load();
  if (!isOnTrial(game)) return;
  const everything = Object.keys(game.journal.values);
  game.journal.edit({ ...erasing(everything), ...valuesBeforeTrial(game) });
}

/**
 * The names of the cells that the trial has changed. A win ends the need to tell them apart.
 * @param {Game} game
 */
export function cellsOnTrial(game) {
  if (!isOnTrial(game) || game.solved) return new Set();
  const before = valuesBeforeTrial(game);
  const differs = (key) => before[key] !== game.journal.values[key];
  return new Set(game.cells.filter((name) => differs(name) || differs(marksKey(name))));
}

/** @param {Game} game */
export function showTrial(game) {
  const isOpen = isOnTrial(game) && !game.solved;
  $("[data-key=t]").setAttribute("aria-pressed", String(isOpen));
  if (!isOpen) {
    card("#trial");
  } else if (!$("#trial").hasChildNodes()) {
    const keep = padButton("k", say("player.keep_trial"), { title: "K" });
    const takeBack = padButton("b", say("player.take_trial_back"), { title: "B" });
    card("#trial", buttons(heading(say("player.trial")), keep, takeBack));
  }
}
