// The work in hand, its history, and its copy in the browser's storage.

import { emptySheet } from "./grid.js";
import { notify } from "./page.js";

const KEY = "kakuro-sat.workbench";
const VERSION = 1;
const UNDO_STEPS = 200;
const STORED_HISTORY = 500_000; // characters

export const work = {
  mode: "set",
  sheet: emptySheet(5, 5, 9),
  seconds: 0,
  opened: null, // the puzzle that the server was started with, as last seen
  past: [], // sheets as JSON
  future: [],
  cursor: [1, 1],
};

function isSheet(sheet) {
  const cols = sheet.grid[0].length;
  const fits = (rows) => rows.length === sheet.grid.length && rows.every((row) => row.length === cols);
  return cols && [sheet.grid, sheet.fill, sheet.entries, sheet.pencil].every(fits);
}

// Returns whether there was saved work. What cannot be read is set aside, never overwritten.
export function restore() {
  let text;
  try {
    text = localStorage.getItem(KEY);
    if (!text) return false;
    const { version, mode, sheet, seconds, opened, past } = JSON.parse(text);
    if (version !== VERSION || !isSheet(sheet)) throw new Error("unreadable");
    Object.assign(work, { mode: mode === "play" ? mode : "set", sheet, seconds, opened, past: past ?? [] });
    return true;
  } catch {
    if (!text) return false;
    const aside = `${KEY}.unread-${Date.now()}`;
    localStorage.removeItem(KEY);
    localStorage.setItem(aside, text);
    notify(`The saved work is damaged or from a later version. It is kept in the browser's storage as ${aside}.`);
    return false;
  }
}

export function store() {
  const { mode, sheet, seconds, opened } = work;
  let room = STORED_HISTORY;
  const past = work.past.toReversed().filter((text, at) => {
    room -= text.length;
    return room > 0 || !at;
  }).reverse();
  try {
    localStorage.setItem(KEY, JSON.stringify({ version: VERSION, mode, sheet, seconds, opened, past }));
  } catch {
    notify("The browser would not store this work, so it will not survive a reload. Use Save.");
  }
}

export function changed() {
  const { grid } = work.sheet;
  work.cursor = [Math.min(work.cursor[0], grid.length - 1), Math.min(work.cursor[1], grid[0].length - 1)];
  store();
  dispatchEvent(new Event("work-changed"));
}

// `continued` makes this one undo step with the edit before, as for a sum's second digit.
export function edit(change, continued = false) {
  const before = JSON.stringify(work.sheet);
  change(work.sheet);
  if (JSON.stringify(work.sheet) === before) return;
  if (!continued) work.past = [...work.past.slice(-UNDO_STEPS), before];
  work.future = [];
  changed();
}

export function replace(sheet) {
  work.seconds = 0;
  edit(() => (work.sheet = sheet));
}

function travel(from, to) {
  if (!from.length) return;
  to.push(JSON.stringify(work.sheet));
  work.sheet = JSON.parse(from.pop());
  changed();
}

export const undo = () => travel(work.past, work.future);
export const redo = () => travel(work.future, work.past);
