// Shows a game and runs its clock, for the workbench and for the page that stands alone. Whichever
// of the two it is, the host, calls `showGame` after every change.

import { cursor, paint, showCursor } from "#player/board/board.js";
import { padButton, showControls } from "#player/board/controls.js";
import { isWhite, placeOf } from "#player/game/grid.js";
import { closeHint, hintOverlay, onHintClick, showHint } from "#player/hints/hints.js";
import { showCheck } from "#player/playing/checking.js";
import { showRuns } from "#player/playing/digit-sets.js";
import { showRules } from "#player/playing/how-to-play.js";
import { addPlayerCards, showFaults, showWin } from "#player/playing/player-cards.js";
import { cellsOnTrial, showTrial } from "#player/playing/trial.js";
import { confirmed } from "#player/ui/notices.js";
import { $, button, card, focusBoard } from "#player/ui/page.js";
import { say } from "#player/ui/phrases.js";
import { timeText } from "#player/ui/words.js";

/** @import { Judge } from "#player/playing/checking.js" */
/** @import { Game } from "#player/game/game.js" */
/** @import { HintSource } from "#player/hints/hint-steps.js" */
/** @import { Fault } from "#player/game/rules.js" */

/**
 * @typedef {object} Host
 * @property {HintSource} hint
 * @property {Judge} judge
 * @property {HTMLElement[]} [offers] Buttons that are shown after a win.
 */

const TICK_MS = 1000;

/**
 * The game that was last shown. It is `running` while it is on the page and there is more to do.
 * @type {{game: Game | null, host: Host | null, running: boolean, pencilling: boolean}}
 */
export const inPlay = { game: null, host: null, running: false, pencilling: false };

export function setPencil(on) {
  inPlay.pencilling = on;
  $("[data-key=p]").setAttribute("aria-pressed", String(on));
}

/** After a win the keypad has no more to do, so Tab goes from the board straight to the offers. */
function setWon(won) {
  $("#board").classList.toggle("won", won);
  $("#pad").inert = won;
}

export function stopPlaying() {
  inPlay.running = false;
  closeHint();
  setWon(false);
}

/** @param {Game} game */
function isGameInPlay(game) {
  if (inPlay.game?.journal !== game.journal) return false;
  return JSON.stringify(inPlay.game.puzzle.grid) === JSON.stringify(game.puzzle.grid);
}

/**
 * @param {Game} game
 * @param {Fault[]} faults
 */
function paintGame(game, faults) {
  const { grid, highlights } = game.puzzle;
  const atFault = new Set(faults.flatMap((fault) => fault.cells));
  const onTrial = cellsOnTrial(game);
  const overlayAt = (r, c, name) => {
    if (!isWhite(grid, r, c)) return {};
    const digit = game.digitAt(name);
    const wrong = digit !== 0 && atFault.has(name);
    const trial = onTrial.has(name);
    return { digit, candidates: game.marksAt(name), wrong, trial, ...hintOverlay(name, game) };
  };
  paint(grid, overlayAt, highlights);
  // Set may have left the cursor on a black cell, where a player has nothing to do.
  if (!isWhite(grid, cursor.r, cursor.c) && game.cells.length > 0) {
    [cursor.r, cursor.c] = placeOf(game.cells[0]);
  }
  showCursor(null);
}

function showTime() {
  $("#timer").textContent = timeText(inPlay.game.seconds);
}

/**
 * @param {Game} game
 * @param {Host} host
 */
export function showGame(game, host) {
  const faults = game.faults();
  const won = game.solved;
  if (won || !isGameInPlay(game)) closeHint();
  if (!isGameInPlay(game)) setPencil(false);
  inPlay.game = game;
  inPlay.host = host;
  inPlay.running = game.playable && !won;

  // The hint goes first, because the board shows it only until it is done.
  showHint(game, host.hint);
  paintGame(game, faults);
  showRuns(game);
  showTrial(game);
  showCheck(game);
  showRules(game.puzzle.digits);
  showControls(game.journal, game.puzzle.digits);
  showFaults(faults);
  if (won) showWin(game, host.offers);
  else card("#win");
  setWon(won);
  showTime();
  $("#restart").hidden = !game.playable;
}

export async function offerRestart() {
  const question = say("player.restart_question");
  const agreed = await confirmed(question, say("player.restart"));
  if (!agreed) return;
  setPencil(false);
  inPlay.game.restart();
  // The button is below all the cards, and the new game needs the first of them.
  $("aside").scrollTop = 0;
  focusBoard();
}

function tickClock() {
  if (!inPlay.running || document.hidden) return;
  inPlay.game.tick();
  showTime();
}

/** Both hosts have these controls in their HTML, without their words. */
function nameControls() {
  $("#undo").textContent = say("player.undo");
  $("#redo").textContent = say("player.redo");
  $("[data-key=Delete]").textContent = say("player.erase");
  $("#timer").ariaLabel = say("player.timer");
  $("#board").ariaLabel = say("player.grid");
  $("#pad").ariaLabel = say("player.keypad");
}

export function setUpPlayer() {
  nameControls();
  $("#actions-pad").append(
    padButton("p", say("player.pencil"), { className: "play", ariaPressed: "false" }),
    padButton("m", say("player.all_marks"), { className: "play" }),
    padButton("t", say("player.trial"), { className: "play", ariaPressed: "false" }),
    padButton("c", say("player.check"), { className: "play", title: say("player.check_question") }),
    padButton("h", say("player.hint"), { className: "play", onclick: onHintClick("h") }),
  );
  addPlayerCards();
  $("#play-cards").append(button(say("player.restart"), offerRestart, { id: "restart" }));
  setInterval(tickClock, TICK_MS);
}
