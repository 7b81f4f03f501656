// Starts the page that stands alone.

import { embeddedHint } from "#player/alone/alone-hints.js";
import { judgeByKnownSolutions } from "#player/playing/checking.js";
import { listen } from "#player/board/controls.js";
import { Game, pageGameKey } from "#player/game/game.js";
import { $, button, card, focusBoard, paragraph } from "#player/ui/page.js";
import { say, usePhrases } from "#player/ui/phrases.js";
import { playing } from "#player/playing/player-keys.js";
import { setUpPlayer, showGame } from "#player/playing/player.js";
import { useParts } from "#player/board/shapes.js";
import { labelOf } from "#player/ui/words.js";

/** @import { Explanation } from "#player/alone/alone-hints.js" */
/** @import { Fill, Puzzle } from "#player/game/grid.js" */

/**
 * @typedef {object} Page
 * @property {Puzzle} puzzle
 * @property {string} id
 * @property {any} parts
 * @property {Record<string, string>} phrases
 * @property {string} caution
 * @property {{verdict: string, solutions: Fill[]}} known
 * @property {string} [grade]
 */

/** @type {Page & Explanation} */
const embedded = JSON.parse($("#puzzle").textContent);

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

usePhrases(embedded.phrases);
useParts(embedded.parts);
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
