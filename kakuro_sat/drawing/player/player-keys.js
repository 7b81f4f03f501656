// What a player's keys and clicks do to the game in play.

import { cursor, showCursor } from "./board.js";
import { isDigitKey } from "./controls.js";
import { isBlack, isWhite, nameOf } from "./grid.js";
import { moreHint } from "./hints.js";
import { remark } from "./notices.js";
import { $ } from "./page.js";
import { showRuns } from "./player-cards.js";
import { inPlay } from "./player.js";

/** @import { Mode } from "./controls.js" */

let pencilling = false;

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
  if (!game.playable || !game.cells.includes(name) || digit > game.puzzle.digits) return;
  // What the key does depends on what the cell holds, which another tab may just have changed.
  game.journal.load();
  if (digit === 0) {
    game.erase(name);
  } else if (!pencilling) {
    game.write(name, digit);
  } else if (game.takenAt(name).includes(digit)) {
    remark(`There is a ${digit} in one of this cell's runs already.`);
  } else {
    game.toggleMark(name, digit);
  }
}

function togglePencil() {
  pencilling = !pencilling;
  $("[data-key=p]").setAttribute("aria-pressed", String(pencilling));
}

function pressInPlay(key) {
  const { game, host, running } = inPlay;
  if (isDigitKey(key)) enterDigit(Number(key));
  else if (key === "Delete" || key === " ") enterDigit(0);
  else if (key === "p") togglePencil();
  else if (key === "h" && running) moreHint(game, host.hint);
  else if (key === "m" && running) game.markBareCells();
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
