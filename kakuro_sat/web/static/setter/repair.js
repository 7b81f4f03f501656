// Has the engine make the puzzle unique by changing sums or adding givens. The repair's changes
// stay listed and marked for as long as the puzzle is as the repair left it.

import { button, buttons, card, paragraph } from "#player/ui/page.js";
import { counted } from "#player/ui/words.js";
import { ask, cancel, report } from "../engine/questions.js";
import { puzzleOf } from "../library/sheet.js";
import { edit, sheet } from "../library/work.js";
import { applyingFixes } from "./editing.js";
import { fixText, foldedList } from "./lists.js";

/** @import { Fix } from "./editing.js" */

/**
 * @typedef {object} Repair
 * @property {Fix[]} changes
 * @property {string[]} notes
 * @property {boolean} complete False if the search for fewer changes ran out of time.
 * @property {string} [about] The puzzle that it left, as JSON.
 */

/** @type {Repair | null} */
let lastRepair = null;

export function isRepaired() {
  return lastRepair !== null;
}

export function repairedClues() {
  return lastRepair?.changes ?? [];
}

/** @param {"sums" | "givens"} by */
async function repair(by) {
  cancel("verdict");
  card("#advice", paragraph("Repairing\u2026 A change to the grid cancels this."));
  try {
    lastRepair = await ask("repair", "repair", { puzzle: puzzleOf(sheet()), by });
    edit(applyingFixes(sheet(), lastRepair.changes));
  } catch (error) {
    report(error, (text) => card("#advice", paragraph(text), repairButtons()));
  }
}

export function repairButtons() {
  return buttons(
    button("Repair by sums", () => repair("sums")),
    button("Repair by givens", () => repair("givens")),
  );
}

/** @param {Repair} repair */
function describeRepair({ changes, notes, complete }) {
  const sentences = [`Repaired with ${counted(changes.length, "change")}, marked in green.`];
  if (!complete) sentences.push("Time ran out, so fewer may do.");
  sentences.push("Undo takes it back.");
  return [
    paragraph(sentences.join(" ")),
    ...notes.map((note) => paragraph(note, "soft")),
    ...foldedList(changes.map((fix) => [fixText(fix)])),
  ];
}

/**
 * This is called for each new grid. The first after a repair is the repair's own doing, and any
 * other ends it.
 * @param {string} about The puzzle, as JSON.
 */
export function showRepair(about) {
  if (lastRepair) {
    lastRepair.about ??= about;
    if (lastRepair.about !== about) lastRepair = null;
  }
  if (lastRepair) card("#repaired", ...describeRepair(lastRepair));
  else card("#repaired");
}
