// Opens files, pictures and text: each puzzle in them is added to the library. The Open dialog is
// here, and pasting.js comes here too.
//
// Files wait their turn, and only Stop ends a reading. One that ends after the user has gone on to
// another puzzle is added all the same, but it is offered and not opened.

import { placesOf } from "#player/game/grid.js";
import { keepWhile, notify } from "#player/ui/notices.js";
import { $, button } from "#player/ui/page.js";
import { errorText } from "#player/ui/words.js";
import { Unreachable } from "../engine/errors.js";
import { addAll, wordsFor } from "../library/arrivals.js";
import { isBackup, restore } from "../library/backup.js";
import { aboutOf, gameOf, noteAbout } from "../library/library.js";
import { keepPicture } from "../library/picture-store.js";
import { sheetOf } from "../library/sheet.js";
import { open, work } from "../library/work.js";
import { otherDialogsClosed, setUpDialog } from "./dialogs.js";
import { readingsOf } from "./reading.js";

/** @import { Fill } from "#player/game/grid.js" */
/** @import { Changes } from "#player/game/journal.js" */
/** @import { Reading } from "./reading.js" */
/** @import { ModeName } from "../library/work.js" */
/** @typedef {Blob & {name?: string}} Source Pasted text has no name. */

/**
 * What became of a file.
 * @typedef {object} Outcome
 * @property {string} words
 * @property {string} [id] Its first puzzle.
 * @property {ModeName} [mode] The one to open that puzzle in, if it matters.
 */

const WAS_AWAY = "This was not opened, because the server was away. Try again once it is running.";
const ENTRIES = "The digits in its white cells are your entries in Play.";

/** Resolves when the last file that was handed in has had its turn. */
let lastTurn = Promise.resolve();
/** How many files are being read, or are waiting to be. */
let unread = 0;
/** What has been said of the files since none was waiting. No file's words replace another's. */
let said = [];
/** The puzzle that the user is taken to be on. With any other in hand, they have moved on. */
let expectedId = "";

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
 * A reading's sheet, the changes that start its game, and its place in a workbook.
 * @param {Reading} reading
 */
export function workOf(reading) {
  const sheet = sheetOf(reading);
  const entries = writingEntries(reading.entries ?? []);
  if (reading.picture) {
    for (const [name, digit] of Object.entries(entries)) sheet[`entry ${name}`] = digit;
  }
  return { sheet, entries, worksheet: reading.worksheet };
}

/**
 * What the user should know of a file's readings. A picture's card tells of its entries.
 * @param {Reading[]} readings
 */
export function remarksOn(readings) {
  const sentences = [];
  if (readings.some(({ entries, picture }) => entries && !picture)) sentences.push(ENTRIES);
  const warnings = readings.flatMap((reading) => reading.warnings ?? []);
  const clauses = [...new Set(warnings)].map((warning) => warning.replace(/\.$/, ""));
  if (clauses.length > 0) sentences.push(`Check the reading: ${clauses.join("; ")}.`);
  return sentences.join(" ");
}

/** Shows a notice about the puzzle in hand, which goes when another is opened. */
export function tellOfWork(text, ...offers) {
  const { id } = work;
  notify(text, ...offers);
  keepWhile(text, () => work.id === id);
}

/**
 * Keeps what came with a puzzle of the library: a picture, or the kind of a link.
 * @param {Reading} reading
 * @returns {ModeName | undefined} The mode to open it in, if that matters.
 */
export function receive(id, reading) {
  const { picture, link } = reading;
  if (picture) {
    keepPicture(id, picture);
    return "set"; // where its reading is checked
  }
  if (!link) return undefined;
  // A link of version 1 does not say what it is for, but whoever has begun to play has chosen.
  const isPlayed = aboutOf(id).link === "play" || gameOf(id).begun;
  const kind = link === "puzzle" && isPlayed ? "play" : link;
  noteAbout(id, { link: kind });
  return kind === "play" ? "play" : "set";
}

/**
 * @param {Source} file
 * @returns {Promise<Outcome>}
 */
async function addFile(file, acrossFirst) {
  if (await isBackup(file)) return { words: await restore(file) };
  const readings = await readingsOf(file, acrossFirst);
  const arrivals = addAll(readings.map(workOf), file.name);
  const modes = arrivals.map(({ id }, index) => receive(id, readings[index]));
  const words = `${wordsFor(arrivals)} ${remarksOn(readings)}`.trim();
  return { words, id: arrivals[0].id, mode: modes[0] };
}

/** Adds to the notice. Where several files are handed in together, each line names its own. */
function tell(words, name, ...offers) {
  const isOneOfSeveral = said.length > 0 || unread > 1;
  if (name && isOneOfSeveral) said.push(`${name}: ${words || "opened."}`);
  else said.push(words);
  tellOfWork(said.filter(Boolean).join("\n"), ...offers);
}

/** @param {Outcome} outcome */
async function show({ words, id, mode }, name) {
  if (!id) {
    tell(words, name);
    return;
  }
  const openIt = () => open(id, mode);
  await otherDialogsClosed("open-dialog");
  if (work.id === expectedId) {
    openIt();
    expectedId = id;
    $("aside").scrollTop = 0;
    tell(words, name);
  } else {
    const where = `${name ?? "What you pasted"} has been read and added to Puzzles.`;
    tell(`${where} ${words}`.trim(), "", button("Open it", openIt));
  }
}

/** Runs `act` after everything that was handed in before it. */
function inTurn(act) {
  if (unread === 0) said = [];
  unread += 1;
  expectedId = work.id;
  const turn = lastTurn.then(act).finally(() => {
    unread -= 1;
  });
  lastTurn = turn.catch(() => {});
  return turn;
}

/**
 * @param {Source} file
 * @param {boolean} acrossFirst Whether its clues give the sum across before the sum down.
 */
async function openFile(file, acrossFirst) {
  await show(await addFile(file, acrossFirst), file.name);
}

/** Opens one file in its turn, and rejects if it cannot be read. */
export function openOne(file, acrossFirst = false) {
  return inTurn(() => openFile(file, acrossFirst));
}

/**
 * Opens each file in turn. One that fails is told of, and does not hold up the others.
 * @param {(Source | Error)[]} files An error stands for something that is no file.
 */
export function openFiles(files, acrossFirst = false) {
  for (const file of files) {
    inTurn(async () => {
      if (file instanceof Error) {
        tell(file.message, "");
        return;
      }
      try {
        await openFile(file, acrossFirst);
      } catch (error) {
        tell(error instanceof Unreachable ? WAS_AWAY : errorText(error), file.name);
      }
    });
  }
}

/** The dialog waits for one file, so that a fault in it can be mended there. */
async function openChosen({ text, file, acrossFirst }) {
  const files = [...file.files];
  const typed = text.value;
  if (files.length > 1) {
    openFiles(files, acrossFirst.checked);
  } else {
    await openOne(files[0] ?? new Blob([typed]), acrossFirst.checked);
  }
  // The dialog may have been closed meanwhile, and opened for something else.
  if (text.value === typed && file.files[0] === files[0]) text.form.reset();
}

export function setUpOpening() {
  setUpDialog("open-dialog", { submit: openChosen, channel: "read" });
  // Each field empties the other, so the one that was touched last is the one that opens.
  $("[name=text]").oninput = () => {
    $("[name=file]").value = "";
  };
  $("[name=file]").onchange = () => {
    $("[name=text]").value = "";
  };
  // A browser need not notice that a file which is chosen again has changed.
  $("[name=file]").onclick = ({ target }) => {
    target.value = "";
  };
}
