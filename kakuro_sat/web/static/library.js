// The puzzles in this browser, and the one that this tab has in hand.
// Each has a journal for setting, under PREFIX + id, and one for playing beside it.

import { Game } from "../../drawing/player/game.js";
import { Unreadable, announce, journalAt, store, stored } from "../../drawing/player/journal.js";
import { notify } from "../../drawing/player/page.js";
import { emptySheet, puzzleOf } from "./sheet.js";

const PREFIX = "kakuro-sat.puzzle.";
const LAST = "kakuro-sat.last";
const unstored = new Set(); // those that the browser had no room for

export const work = { id: "", mode: "set", journal: null };
export const sheet = () => work.journal.values;
export const edit = (changes, continued = false) => work.journal.edit(changes, continued);
export const settingOf = (id) => journalAt(PREFIX + id);
export const playKey = (id) => `${PREFIX}${id}.play`;
export const gameOf = (id) => new Game(playKey(id), puzzleOf(settingOf(id).values));
export const newId = () => Date.now().toString(36) + Math.random().toString(36).slice(2, 8);

function isReadable(id) {
  try {
    const { rows, cols, digits } = settingOf(id).values;
    return journalAt(playKey(id)) && rows > 0 && cols > 0 && digits > 0;
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    notify(error.message);
    return false;
  }
}

// The ids, with the latest changed first.
export function listed() {
  const ids = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  const changed = (id) => Math.max(settingOf(id).changed, journalAt(playKey(id)).changed);
  return [...new Set([...ids, ...unstored])].filter((id) => !id.includes(".") && isReadable(id)).sort((a, b) => changed(b) - changed(a));
}

export function open(id, mode = work.mode) {
  Object.assign(work, { id, mode, journal: settingOf(id) });
  const place = JSON.stringify({ id, mode });
  sessionStorage.setItem(LAST, place);
  store(LAST, place);
  announce();
}

export function add(values) {
  const id = newId();
  settingOf(id).values = values;
  if (!settingOf(id).save()) unstored.add(id);
  return id;
}

// A tab goes back to its own puzzle, and a new tab to the last one. A first visit gets an empty
// grid, which joins the library when it is edited.
export function resume(mode = undefined) {
  const ids = listed();
  const places = [sessionStorage.getItem(LAST), stored(LAST)].map((text) => JSON.parse(text)).filter(Boolean);
  const place = places.find(({ id }) => ids.includes(id));
  const id = place?.id ?? ids[0] ?? newId();
  if (!ids.length) settingOf(id).values = emptySheet(5, 5, 9);
  open(id, mode ?? (place ?? places[0])?.mode);
}

export function remove(id) {
  for (const key of [PREFIX + id, playKey(id), `${playKey(id)}.seconds`]) localStorage.removeItem(key);
  unstored.delete(id);
  if (id === work.id) resume(work.mode);
}

addEventListener("storage", ({ key, newValue }) => {
  if (key !== PREFIX + work.id || newValue !== null) return;
  notify("That puzzle was deleted in another tab.");
  resume(work.mode);
});
