// A first-time visitor is shown an example, which is then a puzzle of the library like any other.

import { $ } from "#player/ui/page.js";
import { aboutOf, addOnce } from "./library.js";
import { sheetOf } from "./sheet.js";
import { open, work } from "./work.js";

/** @param {import("#player/game/grid.js").Puzzle} puzzle */
export function openExample(puzzle) {
  const { id } = addOnce(sheetOf(puzzle), { isExample: true });
  open(id, "set");
}

/** The card that introduces the example goes once the visitor has changed something. */
export function showIntroduction() {
  $("#introduction").hidden = !aboutOf(work.id).isExample || work.journal.past.length > 0;
}
