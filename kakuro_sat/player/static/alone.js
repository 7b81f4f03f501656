// Starts the page that stands alone.
//
// A page on file:// cannot import modules, so player/page.py joins this one and all that it
// imports into a single script. In this folder, therefore, no two modules may have the same name at
// their top level, and an import lists plain names, with no `as` and no `*`.

import { embeddedHint } from "./alone-hints.js";
import { judgeByKnownSolutions } from "./checking.js";
import { listen } from "./controls.js";
import { Game, pageGameKey } from "./game.js";
import { $, button, card, focusBoard, paragraph } from "./page.js";
import { say, usePhrases } from "./phrases.js";
import { playing } from "./player-keys.js";
import { setUpPlayer, showGame } from "./player.js";
import { useParts } from "./shapes.js";
import { labelOf } from "./words.js";

/** @import { Explanation } from "./alone-hints.js" */
/** @import { Fill, Puzzle } from "./grid.js" */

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
