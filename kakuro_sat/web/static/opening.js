// Has the engine read a file, a picture or some text, and adds each puzzle in it to the library.
// The Open dialog is here, and pasting.js comes here too.

import { placesOf } from "../../drawing/player/grid.js";
import { dismissNotice, notify } from "../../drawing/player/notices.js";
import { $ } from "../../drawing/player/page.js";
import { counted } from "../../drawing/player/words.js";
import { setUpDialog } from "./dialogs.js";
import { add, playJournal } from "./library.js";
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

/** @param {string[]} warnings */
export function showWarnings(warnings) {
  if (warnings.length > 0) notify(`Check the reading: ${warnings.join("; ")}.`);
  else dismissNotice();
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
 * @param {Reading} reading
 * @param {Blob} file What it was read from.
 */
function addReading(reading, file) {
  const id = add(sheetWithDoubts(reading));
  if (reading.entries) playJournal(id).edit(writingEntries(reading.entries));
  if (reading.doubts) keepPicture(id, file);
  return id;
}

/**
 * @param {Blob} file
 * @param {boolean} acrossFirst Whether its clues give the sum across before the sum down.
 */
export async function openFile(file, acrossFirst = false) {
  const first = await ask("dialog", acrossFirst ? "read?across_first" : "read", file);
  /** @type {Reading[]} */
  const readings = [first, ...(first.more ?? [])];
  // The library lists the latest first, so the file's first puzzle is added last.
  const ids = readings.toReversed().map((reading) => addReading(reading, file));
  // A picture's reading is checked in Set.
  open(ids.at(-1), first.doubts ? "set" : work.mode);
  const warnings = readings.flatMap((reading) => reading.warnings ?? []);
  showWarnings(warnings);
  if (ids.length > 1 && warnings.length === 0) {
    notify(`${counted(ids.length, "puzzle")} were added. The others are under Puzzles.`);
  }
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
