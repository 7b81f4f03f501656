// Adds to the index of a folder of playable pages how far each game has got. The games are the ones
// that the pages have stored, and the index only reads them. player/index.py writes the list itself.

import { Game, pageGameKey } from "#player/game/game.js";
import { Unreadable } from "#player/game/journal.js";
import { stored } from "#player/game/storage.js";
import { facts } from "#player/ui/facts.js";
import { $, all } from "#player/ui/page.js";
import { say } from "#player/ui/phrases.js";
import { timeText } from "#player/ui/words.js";

/** @import { Puzzle } from "#player/game/grid.js" */

/** @type {{id: string, puzzle: Puzzle}[]} */
const listings = facts.listings;

/** @returns {Game | null} Null if no game of this puzzle is stored, or it cannot be read. */
function storedGame({ id, puzzle }) {
  if (stored(pageGameKey(id)) === null) return null;
  try {
    return new Game(pageGameKey(id), puzzle);
  } catch (error) {
    if (error instanceof Unreadable) return null;
    throw error;
  }
}

/** @param {Game | null} game */
function progressText(game) {
  if (game?.solved) return `\u2713 ${say("index.solved", { time: timeText(game.seconds) })}`;
  if (!game?.begun) return "";
  const count = game.cells.length;
  return say("index.begun", { filled: count - game.emptyCells().length, count });
}

function showProgress() {
  const games = listings.map(storedGame);
  for (const [at, link] of all("ol a").entries()) {
    link.classList.toggle("solved", Boolean(games[at]?.solved));
    link.querySelector(".progress").textContent = progressText(games[at]);
  }
  const solved = all("ol .solved").length;
  $("#tally").textContent = say("index.tally", { solved, count: games.length });
}

// The Back button may bring the page back without running this script, and another tab may play.
addEventListener("pageshow", showProgress);
addEventListener("storage", showProgress);
showProgress();
