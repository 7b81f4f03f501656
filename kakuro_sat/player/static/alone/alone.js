// Starts the page that stands alone.

import { embeddedHint } from "#player/alone/alone-hints.js";
import { listen } from "#player/board/controls.js";
import { Game, pageGameKey } from "#player/game/game.js";
import { judgeByKnownSolutions } from "#player/playing/checking.js";
import { setUpPlayer, showGame } from "#player/playing/player.js";
import { playing } from "#player/playing/player-keys.js";
import { facts } from "#player/ui/facts.js";
import { $, button, card, focusBoard, paragraph } from "#player/ui/page.js";
import { say } from "#player/ui/phrases.js";
import { labelOf } from "#player/ui/words.js";

/** @import { Explanation } from "#player/alone/alone-hints.js" */
/** @import { Fill, Puzzle } from "#player/game/grid.js" */

/**
 * @typedef {object} Page
 * @property {Puzzle} puzzle
 * @property {string} id
 * @property {string} caution
 * @property {{verdict: string, solutions: Fill[]}} known
 * @property {string} [grade]
 */

/** @type {Page & Explanation} */
const embedded = facts;

/** In a folder of pages, a win leads on to the next puzzle or, after the last, to the index. */
function offersAfterWin() {
  const link = $("#links [rel=next]") ?? $("#links a");
  if (!link) return undefined;
  return [button(link.textContent, () => link.click(), { className: "main" })];
}

function showAlone() {
  const game = new Game(pageGameKey(embedded.id), embedded.puzzle);
  showGame(game, {
    hint: async (position) => embeddedHint(position, embedded),
    judge: async (position) => judgeByKnownSolutions(position, embedded.known),
    offers: offersAfterWin(),
  });
}

setUpPlayer();
listen(() => playing);
$("#heading").textContent = labelOf(embedded.puzzle) || say("puzzle.untitled");
$("#brief").textContent = embedded.grade ?? "";
if (embedded.caution) card("#caution", paragraph(embedded.caution));
addEventListener("work-changed", showAlone);
showAlone();
$("#how").open = true;
// Inside a frame, taking the focus would take the keys from the page around it.
if (window === top) focusBoard();
