// Has the engine read a file, a picture or some text, and adds each puzzle in it to the library.
// The Open dialog is here, and pasting.js comes here too.

import { placesOf } from "../../drawing/player/grid.js";
import { notify } from "../../drawing/player/notices.js";
import { $ } from "../../drawing/player/page.js";
import { addAll, wordsFor } from "./arrivals.js";
import { isBackup, restore } from "./backup.js";
import { setUpDialog } from "./dialogs.js";
import { keepPicture } from "./picture.js";
import { ask } from "./questions.js";
import { sheetOf } from "./sheet.js";
import { open, work } from "./work.js";

/** @import { Fill, Puzzle } from "../../drawing/player/grid.js" */
/** @import { Changes } from "../../drawing/player/journal.js" */

/**
 * A puzzle as it was read. Only one from a picture has `doubts`, and the `entries` written on it.
 * @typedef {Puzzle & {warnings?: string[], doubts?: Doubt[], entries?: Fill}} Reading
 */
/** @typedef {{cell: string, text: string}} Doubt */

/**
 * @param {string[]} warnings
 * @param {string} outcome What became of the file's puzzles.
 */
export function showWarnings(warnings, outcome = "") {
  if (warnings.length > 0) notify(`${outcome} Check the reading: ${warnings.join("; ")}.`.trim());
  else notify(outcome);
}

/** @param {Reading} reading */
function sheetWithDoubts(reading) {
  const sheet = sheetOf(reading);
  for (const { cell, text } of reading.doubts ?? []) {
    const key = `doubt ${cell}`;
    sheet[key] = key in sheet ? `${sheet[key]}; ${text}` : text;
  }
  return sheet;
}

/** @param {Fill} entries */
function writingEntries(entries) {
  /** @type {Changes} */
  const changes = {};
  for (const { r, c, name } of placesOf(entries)) {
    if (entries[r][c]) changes[name] = entries[r][c];
  }
  return changes;
}

/**
 * @param {Reading[]} readings
 * @param {Blob & {name?: string}} file What they were read from.
 */
function addReadings(readings, file) {
  const puzzles = readings.map((reading) => ({
    sheet: sheetWithDoubts(reading),
    entries: writingEntries(reading.entries ?? []),
  }));
  const arrivals = addAll(puzzles, file.name);
  for (const [index, { id }] of arrivals.entries()) {
    if (readings[index].doubts) keepPicture(id, file);
  }
  return arrivals;
}

/**
 * @param {Blob} file
 * @param {boolean} acrossFirst Whether its clues give the sum across before the sum down.
 */
export async function openFile(file, acrossFirst = false) {
  if (await isBackup(file)) return notify(await restore(file));
  const first = await ask("dialog", acrossFirst ? "read?across_first" : "read", file);
  /** @type {Reading[]} */
  const readings = [first, ...(first.more ?? [])];
  const arrivals = addReadings(readings, file);
  // A picture's reading is checked in Set.
  open(arrivals[0].id, first.doubts ? "set" : work.mode);
  const warnings = readings.flatMap((reading) => reading.warnings ?? []);
  showWarnings(warnings, wordsFor(arrivals));
}

async function openChosen({ text, file, acrossFirst }) {
  const chosen = file.files[0] ?? new Blob([text.value]);
  await openFile(chosen, acrossFirst.checked);
  text.form.reset();
}

export function setUpOpening() {
  setUpDialog("open-dialog", { submit: openChosen });
  // Each field empties the other, so the one that was touched last is the one that opens.
  $("[name=text]").oninput = () => {
    $("[name=file]").value = "";
  };
  $("[name=file]").onchange = () => {
    $("[name=text]").value = "";
  };
}
