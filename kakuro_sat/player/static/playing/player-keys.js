// What a player's keys and clicks do to the game in play.

import { cursor, showCursor } from "#player/board/board.js";
import { isDigitKey } from "#player/board/controls.js";
import { isBlack, isWhite, nameOf } from "#player/game/grid.js";
import { pressForHint } from "#player/hints/hints.js";
import { checkSoFar } from "#player/playing/checking.js";
import { focusSets, showRuns } from "#player/playing/digit-sets.js";
import { toggleHow } from "#player/playing/how-to-play.js";
import { inPlay, offerRestart, setPencil } from "#player/playing/player.js";
import { keepTrial, startTrial, takeTrialBack } from "#player/playing/trial.js";
import { remark } from "#player/ui/notices.js";
import { $ } from "#player/ui/page.js";
import { say } from "#player/ui/phrases.js";

/** @import { Mode } from "#player/board/controls.js" */

function selectCell(r, c) {
  if (!isWhite(inPlay.game.puzzle.grid, r, c)) return;
  cursor.r = r;
  cursor.c = c;
  showCursor(null, { scroll: true });
  showRuns(inPlay.game);
}

/** Jumps over black cells, and stays put if there is no white one that way. */
function moveToWhite(down, right) {
  let r = cursor.r + down;
  let c = cursor.c + right;
  while (isBlack(inPlay.game.puzzle.grid, r, c)) {
    r += down;
    c += right;
  }
  selectCell(r, c);
}

/** @param {number} digit 0 erases. */
function enterDigit(digit) {
  const { game } = inPlay;
  const name = nameOf(cursor.r, cursor.c);
  const { digits } = game.puzzle;
  if (!inPlay.running || !game.cells.includes(name)) return;
  // What the key does depends on what the cell holds, which another tab may just have changed.
  game.journal.load();
  if (digit === 0) {
    game.erase(name);
  } else if (digit > digits) {
    remark(say("player.digit_too_large", { digits }));
  } else if (!inPlay.pencilling) {
    game.write(name, digit);
  } else if (game.digitAt(name)) {
    remark(say("player.pencil_on_digit"));
  } else if (game.takenAt(name).includes(digit)) {
    remark(say("player.digit_taken", { digit }));
  } else {
    game.toggleMark(name, digit);
  }
}

function pressInPlay(key) {
  const { game, host, running } = inPlay;
  if (running && pressForHint(key)) return true;
  if (isDigitKey(key)) enterDigit(Number(key));
  else if (key === "Delete") enterDigit(0);
  else if (key === "p") setPencil(!inPlay.pencilling);
  else if (key === "m" && running) game.markBareCells();
  else if (key === "x" && running) focusSets();
  else if (key === "t" && running) startTrial(game);
  else if (key === "k" && running) keepTrial(game);
  else if (key === "b" && running) takeTrialBack(game);
  else if (key === "c" && running) checkSoFar(game, host.judge);
  else if (key === "r" && game.playable) offerRestart();
  else if (key === "n" && game.solved) $("#win .main")?.click();
  else if (key === "?") toggleHow();
  else return false;
  return true;
}

/** @type {Mode} */
export const playing = {
  journal: () => inPlay.game.journal,
  click: selectCell,
  move: moveToWhite,
  press: pressInPlay,
};
