// Adds the puzzles of one file to the library, and says what became of them.

import { counted } from "#player/ui/words.js";
import { addOnce, gameOf, isStored, NOT_STORED, newId } from "./library.js";

/** @import { Values } from "#player/game/journal.js" */
/** @import { Sheet } from "./sheet.js" */
/** @typedef {{id: string, isNew: boolean}} Arrival What `addOnce` gives. */

/**
 * @param {{sheet: Sheet, entries?: Values, worksheet?: string}[]} puzzles In the file's order.
 * @param {string} [file] Its name. Pasted text has none.
 * @returns {Arrival[]}
 */
export function addAll(puzzles, file) {
  const shared = { file, batch: newId(), count: puzzles.length };
  return puzzles.map(({ sheet, entries, worksheet }, index) =>
    addOnce(sheet, { ...shared, place: index + 1, worksheet }, entries),
  );
}

/** "1 puzzle was", or "3 puzzles were". */
function puzzlesWere(count) {
  return `${counted(count, "puzzle")} ${count === 1 ? "was" : "were"}`;
}

function wordsForOne({ id, isNew }) {
  if (!isStored(id)) return NOT_STORED;
  if (isNew) return "";
  if (gameOf(id).begun) return "This puzzle was here already, and so is your game of it.";
  return "This puzzle was here already.";
}

/**
 * @param {Arrival[]} arrivals
 * @returns {string} It is empty for one new puzzle that was stored, which the board speaks for.
 */
export function wordsFor(arrivals) {
  if (arrivals.length === 1) return wordsForOne(arrivals[0]);
  const kept = arrivals.filter(({ id }) => isStored(id));
  const refused = arrivals.length - kept.length;
  const added = kept.filter(({ isNew }) => isNew).length;
  const present = kept.length - added;
  const sentences = [];
  if (refused > 0) sentences.push(`${puzzlesWere(refused)} opened but not stored.`, NOT_STORED);
  if (added > 0) sentences.push(`${puzzlesWere(added)} added.`);
  if (present > 0) sentences.push(`${puzzlesWere(present)} here already, with any games.`);
  if (refused === 0) sentences.push("The others are under Puzzles.");
  return sentences.join(" ");
}
