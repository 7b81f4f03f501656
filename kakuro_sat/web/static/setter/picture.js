// Shows what is in doubt about a puzzle's reading, and the picture if it was read from one.
//
// The digits that were written on the picture are part of the reading, and the sheet has them as
// "entry r2c2". Set shows those, and never the game, so comparing gives nothing away. The game
// starts with the same digits, and follows when one is corrected or the correction is undone.

import { nameOf } from "#player/game/grid.js";
import {
  $,
  announce,
  button,
  buttons,
  card,
  element,
  heading,
  paragraph,
} from "#player/ui/page.js";
import { sentence } from "#player/ui/words.js";
import { playJournal } from "../library/library.js";
import { pictureAddress } from "../library/picture-store.js";
import { cellsWith, WHOLE_GRID } from "../library/sheet.js";
import { edit, sheet, work } from "../library/work.js";
import { settlingDoubt, togglingBlock, typingGiven } from "./editing.js";

/** @import { Game } from "#player/game/game.js" */
/** @import { Changes } from "#player/game/journal.js" */

const ABOUT_ENTRIES =
  "The digits in the picture's white cells are your entries in Play. Retype any that is misread.";

/** The puzzle that Set last showed, and the picture's entries as they were then. */
let lastShown = { id: "", entries: {} };
/** The ids of the puzzles whose entries the setter has put out of sight. */
const withEntriesHidden = new Set();

/** @returns {Record<string, number>} By cell. */
function pictureEntries() {
  const names = cellsWith(sheet(), "entry");
  return Object.fromEntries(names.map((name) => [name, sheet()[`entry ${name}`]]));
}

/** The picture's digit in a cell, if Set shows it, or else 0. */
export function shownEntryAt(name) {
  if (withEntriesHidden.has(work.id)) return 0;
  return sheet()[`entry ${name}`] ?? 0;
}

/**
 * Whether a game has anything in it that the picture did not.
 * @param {Game} game
 */
export function hasOwnMoves(game) {
  if (!game.begun) return false;
  return game.cells.some((name) => {
    const entry = game.digitAt(name);
    return game.hasMarks(name) || (entry !== 0 && entry !== sheet()[`entry ${name}`]);
  });
}

/**
 * What typing in a white cell changes, if it corrects an entry of the picture, or else null.
 * @param {number} digit 0 erases.
 * @returns {Changes | null}
 */
export function correctingEntry(name, digit) {
  if (sheet()[`given ${name}`]) return null;
  const isInDoubt = sheet()[`doubt ${name}`] && pictureAddress(work.id);
  if (!isInDoubt && !shownEntryAt(name)) return null;
  return { ...settlingDoubt(name), [`entry ${name}`]: digit || null };
}

/**
 * What turning a cell black or white changes, if it is in doubt, or else null. A misreading has no
 * mirror image.
 * @returns {Changes | null}
 */
export function correctingColour(r, c) {
  const name = nameOf(r, c);
  if (!sheet()[`doubt ${name}`]) return null;
  return { ...togglingBlock(sheet(), r, c, false), ...settlingDoubt(name) };
}

/** Carries each corrected entry into the game, unless the player has written something else. */
function haveGameFollow(entries) {
  const before = lastShown;
  lastShown = { id: work.id, entries };
  if (before.id !== work.id) return;
  const game = playJournal(work.id);
  /** @type {Changes} */
  const changes = {};
  for (const name of Object.keys({ ...before.entries, ...entries })) {
    if (game.values[name] === before.entries[name]) changes[name] = entries[name] ?? null;
  }
  game.edit(changes);
}

function makeEntriesGivens() {
  /** @type {Changes} */
  const changes = {};
  for (const [name, digit] of Object.entries(pictureEntries())) {
    Object.assign(changes, typingGiven(name, digit), { [`entry ${name}`]: null });
    // A digit that may be misread is no surer for being a given.
    delete changes[`doubt ${name}`];
  }
  edit(changes);
}

function entriesParts() {
  const areHidden = withEntriesHidden.has(work.id);
  function toggle() {
    if (areHidden) withEntriesHidden.delete(work.id);
    else withEntriesHidden.add(work.id);
    announce();
  }
  const toggler = button(areHidden ? "Show them here" : "Hide them here", toggle);
  return [
    paragraph(ABOUT_ENTRIES, "soft"),
    buttons(button("Make them givens", makeEntriesGivens), toggler),
  ];
}

function doubtItem(name) {
  const why = sheet()[`doubt ${name}`];
  const confirm = button("It is right", () => edit(settlingDoubt(name)));
  const text = name === WHOLE_GRID ? sentence(why) : `${name}: ${why}`;
  return element("li", {}, element("span", {}, text), confirm);
}

/** The element is kept while it is the same picture, since a new one has no height at first. */
function pictureElement(src) {
  const shown = $("#picture img");
  if (shown?.src === src) return shown;
  return element("img", { src, alt: "The picture that was read" });
}

export function showPicture() {
  const entries = pictureEntries();
  haveGameFollow(entries);
  const address = pictureAddress(work.id);
  const doubts = cellsWith(sheet(), "doubt").map(doubtItem);
  const contents = [];
  if (address) {
    const resize = button("Larger or smaller", () => $("main").classList.toggle("comparing"));
    contents.push(pictureElement(address), resize);
  } else {
    $("main").classList.remove("comparing");
  }
  if (doubts.length > 0) {
    contents.push(heading("Doubts about the reading"), element("ul", {}, ...doubts));
  } else if (address) {
    contents.push(paragraph("Nothing in the reading is in doubt."));
  }
  if (Object.keys(entries).length > 0) contents.push(...entriesParts());
  card("#picture", ...contents);
}
