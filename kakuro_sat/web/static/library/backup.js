// A backup is one JSON file of every record in the storage.
// docs/maintainers/workbench.md describes the format.

import { isPlainObject } from "#player/game/journal.js";
import { store, stored, storedKeys } from "#player/game/storage.js";
import { announce } from "#player/ui/page.js";
import { counted } from "#player/ui/words.js";
import { hasHistory, hashOf, notedAsCopied } from "./histories.js";
import { listed, NOT_STORED } from "./library.js";
import { mergeGame, mergePuzzles } from "./merging.js";
import { GAMES, PUZZLES } from "./records.js";
import { resume, work } from "./work.js";

/** @import { Merged } from "./merging.js" */

const FORMAT = "kakuro-sat-backup";
const VERSION = 1;
/** A backup is known by its start, so that one that was cut short is still told from a puzzle. */
const SIGNATURE = new RegExp(`^\\s*\\{[^[]*"format"\\s*:\\s*"${FORMAT}"`);
const SIGNATURE_BYTES = 1024;
const LAST_BACKUP = "kakuro-sat.backed-up";
const OUR_KEYS = "kakuro-sat.";
/** In the key of a text that could not be read, and was set aside. */
const UNREAD = ".unread-";

/** The texts that the page cannot open, by key. They may be all that is left of some work. */
function unreadTexts() {
  const keys = storedKeys(OUR_KEYS).filter((key) => key.includes(UNREAD));
  for (const kind of [PUZZLES, GAMES]) {
    for (const id of kind.ids()) {
      if (!kind.isValid(kind.read(id))) keys.push(...kind.keysOf(id));
    }
  }
  return Object.fromEntries(keys.map((key) => [key, stored(key)]));
}

/** The parts of a record that Undo can change, each noted as copied. histories.js says why. */
function copiedJournalsOf(record) {
  const journals = Object.entries(record).filter(([, part]) => hasHistory(part));
  return Object.fromEntries(journals.map(([field, journal]) => [field, notedAsCopied(journal)]));
}

/** Makes a backup of everything, and notes the time. */
export function makeBackup() {
  for (const kind of [PUZZLES, GAMES]) {
    for (const record of kind.all()) kind.write({ id: record.id, ...copiedJournalsOf(record) });
  }
  const now = new Date();
  const backup = {
    format: FORMAT,
    version: VERSION,
    made: now.toISOString(),
    puzzles: PUZZLES.all(),
    games: GAMES.all(),
    unread: unreadTexts(),
  };
  store(LAST_BACKUP, String(now.getTime()));
  const [day] = backup.made.split("T");
  const text = `${JSON.stringify(backup)}\n`;
  return new File([text], `kakuro-backup-${day}.json`, { type: "application/json" });
}

/** When this browser last made a backup, in milliseconds since 1970, or 0 if it never has. */
export function lastBackup() {
  return Number(stored(LAST_BACKUP)) || 0;
}

/** @param {Blob} file */
export async function isBackup(file) {
  try {
    return SIGNATURE.test(await file.slice(0, SIGNATURE_BYTES).text());
  } catch {
    // The caller reads it as a puzzle next, and says why it cannot.
    return false;
  }
}

function damaged(why) {
  return new Error(`This backup is damaged: ${why}. Nothing was changed.`);
}

/** All of a backup is checked before any of it is merged. */
function parseBackup(text) {
  let backup;
  try {
    backup = JSON.parse(text);
  } catch {
    throw damaged("it is cut short, or is not JSON");
  }
  if (!Number.isInteger(backup.version) || backup.version < 1) throw damaged("it has no version");
  if (backup.version > VERSION) {
    throw new Error(
      `This backup has version ${backup.version}, and this release reads version ${VERSION}. ` +
        "Upgrade kakuro-sat to open it. Nothing was changed.",
    );
  }
  for (const [noun, kind] of Object.entries({ puzzle: PUZZLES, game: GAMES })) {
    const records = backup[`${noun}s`];
    if (!Array.isArray(records)) throw damaged(`it has no list of ${noun}s`);
    const index = records.findIndex((record) => !kind.isValid(record));
    if (index >= 0) throw damaged(`${noun} ${index + 1} of ${records.length} cannot be read`);
  }
  if (!isPlainObject(backup.unread ?? {})) throw damaged('"unread" is not an object');
  return backup;
}

/** Keeps a text under a key of its own, where it can spoil no puzzle that is here. */
function setAside(key, text) {
  if (stored(key) === text) return true;
  const isAsideAlready = key.startsWith(OUR_KEYS) && key.includes(UNREAD) && stored(key) === null;
  return store(isAsideAlready ? key : `kakuro-sat${UNREAD}${hashOf(text)}.${key}`, text);
}

/**
 * Such as "3 puzzles: 2 added, 1 here already".
 * @param {Merged[]} results
 * @param {string} both What became of those that changed on both sides.
 */
function tallyOf(results, noun, both) {
  const words = {
    added: "added",
    present: "here already",
    updated: "brought up to date (Undo leads back)",
    both: `changed both here and in the backup (${both})`,
  };
  const parts = [];
  for (const [outcome, said] of Object.entries(words)) {
    const count = results.filter((result) => result.outcome === outcome).length;
    if (count > 0) parts.push(`${count} ${said}`);
  }
  return `${counted(results.length, noun)}: ${parts.join(", ")}`;
}

/**
 * Merges a backup into the storage. It throws, and changes nothing, if the file cannot be read.
 * @param {Blob} file
 * @returns {Promise<string>} What became of it, for the user.
 */
export async function restore(file) {
  const backup = parseBackup(await file.text());
  const unread = Object.entries(backup.unread ?? {});
  const puzzles = mergePuzzles(backup.puzzles.map((one) => ({ ...one, ...copiedJournalsOf(one) })));
  const games = [];
  for (const game of backup.games) {
    const merged = mergeGame(game);
    if (merged) games.push(merged);
    else unread.push([GAMES.keyOf(game.id), JSON.stringify(game.play)]);
  }
  const taken = unread.map(([key, text]) => setAside(key, String(text)));
  taken.push(...[...puzzles, ...games].map((result) => result.isStored));

  // Listing the library also has every journal catch up with the storage.
  if (listed().includes(work.id)) announce();
  else resume(work.mode);

  const sentences = [];
  if (puzzles.length === 0) sentences.push("The backup has no puzzles.");
  else sentences.push(`The backup has ${tallyOf(puzzles, "puzzle", "both versions are kept")}.`);
  if (games.length > 0) {
    const both = "both are kept, and Undo leads to the backup's";
    sentences.push(`Of pages that stand alone, it has ${tallyOf(games, "game", both)}.`);
  }
  if (unread.length > 0) sentences.push("Some work in it cannot be read, and is kept aside.");
  if (taken.includes(false)) sentences.unshift(NOT_STORED);
  return sentences.join(" ");
}
