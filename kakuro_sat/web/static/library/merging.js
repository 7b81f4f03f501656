// Merges records into the storage, so that nothing is doubled and nothing is lost. They come from a
// backup, or from the storage of version 1.
//
// Each record is compared with its *matches*: the puzzles here that may be the same work.
// histories.js gives its merge status beside each of them, and the best of those decides:
//
//   same, behind   "present"  it is left out
//   ahead          "updated"  it takes its match's place, and Undo leads back
//   apart          "both"     it is added as a second puzzle
//   no match       "added"
//
// A match that has been edited past a record stands for it only if it is the same puzzle, and not a
// copy that was kept beside it. Otherwise a puzzle that was deleted could not be restored.
//
// A second puzzle matches the record that made it, so merging that record again adds nothing.

import { savedJournalOf } from "#player/game/journal.js";
import { hasHistory, joined, mergeStatusOf, replacing, stateAfter, textOf } from "./histories.js";
import { newId } from "./library.js";
import { GAMES, PUZZLES } from "./records.js";
import { upgrading } from "./sheet.js";

/** @import { MergeStatus } from "./histories.js" */
/** @import { Stored } from "./records.js" */
/** @typedef {"added" | "present" | "updated" | "both"} Outcome */
/** @typedef {{id: string, outcome: Outcome, isStored: boolean}} Merged The id is the one here. */

const JOURNALS = ["sheet", "play"];
const NO_GAME = savedJournalOf({}, 0);
/** @type {MergeStatus[]} The best comes first. */
const STATUSES = ["same", "behind", "ahead", "apart"];

/** @returns {MergeStatus} Ahead in Set and behind in Play is a change on both sides. */
function statusOfPuzzle(theirs, ours) {
  const inSet = mergeStatusOf(theirs.sheet, ours.sheet);
  const inPlay = mergeStatusOf(theirs.play ?? NO_GAME, ours.play ?? NO_GAME);
  if (inSet === "same") return inPlay;
  return inPlay === "same" || inPlay === inSet ? inSet : "apart";
}

/** A second puzzle's id is that of the first, with a hyphen and more letters. */
function baseIdOf(id) {
  return id.split("-")[0];
}

/** A record, with what its matches are found by. One file opened in two browsers has two ids. */
function withMatchKeys(found) {
  // A sheet of an earlier version is stored as it was until it is edited, on either side.
  const { past } = found.sheet;
  const values = stateAfter(found.sheet.values, [upgrading(found.sheet.values)]);
  const record = { ...found, sheet: { ...found.sheet, values } };
  const first = textOf(stateAfter(values, past));
  const unlabelled = textOf({ ...values, title: "", author: "" });
  return { record, baseId: baseIdOf(record.id), first, last: textOf(values), unlabelled };
}

/** @returns {{match: Stored, status: MergeStatus}[]} The best comes first. */
function matchesOf(theirs, library) {
  const matches = [];
  for (const ours of library) {
    const isSureMatch = ours.baseId === theirs.baseId || ours.last === theirs.last;
    if (!isSureMatch && ours.first !== theirs.first) continue;
    const status = statusOfPuzzle(theirs.record, ours.record);
    const isEditedCopy = status === "behind" && ours.unlabelled !== theirs.unlabelled;
    // Any two puzzles may have begun as the same empty grid.
    if (!isSureMatch && (status === "apart" || isEditedCopy)) continue;
    matches.push({ match: ours.record, status });
  }
  return matches.sort((a, b) => STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status));
}

/**
 * Gives our record the parts that it lacks and, for the same work, a history and the longer time.
 * @returns {Merged}
 */
function fillIn(kind, theirs, ours, status) {
  const missing = Object.entries(theirs).filter(([field]) => !(field in ours));
  const additions = { ...Object.fromEntries(missing), id: ours.id };
  if (status === "same") {
    if (theirs[kind.clock] > ours[kind.clock]) additions[kind.clock] = theirs[kind.clock];
    for (const field of JOURNALS) {
      if (hasHistory(theirs[field]) && !hasHistory(ours[field])) additions[field] = theirs[field];
    }
  }
  return { id: ours.id, outcome: "present", isStored: kind.write(additions) };
}

function addPuzzle(record, outcome) {
  const isTaken = PUZZLES.ids().includes(record.id);
  const id = isTaken ? `${baseIdOf(record.id)}-${newId()}` : record.id;
  const added = { ...record, id };
  if (outcome === "both") added.about = { ...record.about, isOtherVersion: true };
  return { id, outcome, isStored: PUZZLES.write(added) };
}

function updatePuzzle(theirs, ours) {
  const updated = { ...theirs, id: ours.id, about: { ...theirs.about, ...ours.about } };
  // Of two journals in the same state, ours may have the longer history.
  for (const field of JOURNALS) {
    if (mergeStatusOf(theirs[field] ?? NO_GAME, ours[field] ?? NO_GAME) === "same") {
      delete updated[field];
    } else if (theirs[field] && ours[field]) {
      updated[field] = replacing(theirs[field], ours[field]);
    }
  }
  if (!updated.play && ours[PUZZLES.clock] > updated[PUZZLES.clock]) delete updated[PUZZLES.clock];
  return { id: ours.id, outcome: "updated", isStored: PUZZLES.write(updated) };
}

/**
 * @param {Stored[]} records
 * @returns {Merged[]} What became of each.
 */
export function mergePuzzles(records) {
  const library = PUZZLES.all().map(withMatchKeys);
  const matches = records.map((record) => matchesOf(withMatchKeys(record), library));
  // A puzzle here is claimed by a record that has it, as it is now or was, or has just updated it.
  const claims = matches.flatMap((found, index) =>
    found.filter(({ match, status }) => {
      return status === "same" || (status === "behind" && match.id === records[index].id);
    }),
  );
  const claimed = new Set(claims.map(({ match }) => match));
  return records.map((record, index) => {
    const best = matches[index].find(
      (one) => one.status === "apart" || claims.includes(one) || !claimed.has(one.match),
    );
    if (!best) return addPuzzle(record, "added");
    const { match, status } = best;
    if (status === "apart") return addPuzzle(record, claimed.has(match) ? "added" : "both");
    if (status !== "ahead") return fillIn(PUZZLES, record, match, status);
    claimed.add(match);
    return updatePuzzle(record, match);
  });
}

/**
 * A page that stands alone has a place for one game. So where both have changed, ours stays on the
 * board and theirs goes under it, for Undo to lead to.
 * @param {Stored} theirs
 * @returns {Merged | null} Null if the game that is here cannot be read, and is left as it is.
 */
export function mergeGame(theirs) {
  const { id } = theirs;
  if (!GAMES.ids().includes(id)) return { id, outcome: "added", isStored: GAMES.write(theirs) };
  const ours = GAMES.read(id);
  if (!GAMES.isValid(ours)) return null;
  const status = mergeStatusOf(theirs.play, ours.play);
  if (status === "ahead") {
    const updated = { ...theirs, play: replacing(theirs.play, ours.play) };
    return { id, outcome: "updated", isStored: GAMES.write(updated) };
  }
  if (status !== "apart") return fillIn(GAMES, theirs, ours, status);
  const both = { ...theirs, ...ours, play: joined(theirs.play, ours.play) };
  return { id, outcome: "both", isStored: GAMES.write(both) };
}
