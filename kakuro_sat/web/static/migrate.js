// Version 1 kept one sheet under one key, with whole earlier sheets as its undo history.

import { mapCells } from "../../drawing/player/grid.js";
import { journalAt, store, stored } from "../../drawing/player/journal.js";
import { notify } from "../../drawing/player/page.js";
import { newId, playKey, settingOf } from "./library.js";
import { erasing, sheetOf } from "./sheet.js";

const KEY = "kakuro-sat.workbench";

// A short name for a served file's puzzle, by which its work is found again.
export const originOf = (text) => [...text].reduce((hash, letter) => (hash * 131 + letter.charCodeAt(0)) % 2 ** 45, 0);

function playOf(old) {
  const pairs = mapCells(old.grid, (r, c, name) => [[name, old.entries[r][c]], [`marks ${name}`, old.pencil[r][c]]]);
  return Object.fromEntries(pairs.flat(2).filter(([, value]) => value));
}

// Opening a puzzle was an undo step too. No edit changed this much at once.
function isAnother(one, next) {
  const pairs = mapCells(one.grid, (r, c) => [one.grid[r][c], next.grid[r]?.[c] ?? one.grid[r][c]]).flat();
  const recoloured = pairs.filter(([a, b]) => typeof a !== typeof b).length;
  const facts = (old) => [old.grid.length, old.grid[0].length, old.digits, old.title, old.author];
  const others = facts(one).filter((fact, at) => fact !== facts(next)[at]).length;
  const reclued = pairs.some(([a, b]) => Object.keys(b).some((side) => b[side] !== a[side]));
  return recoloured > 2 || others > 1 || (others && reclued);
}

function replay(journal, [first, ...later]) {
  journal.values = first;
  const steps = later.map((values) => journal.swap({ ...erasing(Object.keys(journal.values)), ...values }));
  journal.past = steps.filter((step) => Object.keys(step).length);
  return journal.save();
}

// Returns the id and mode of the work that was in hand, if there was any.
export function migrate() {
  const text = stored(KEY);
  if (!text) return null;
  let old, histories;
  try {
    old = JSON.parse(text);
    if (old.version !== 1) throw new Error("not version 1");
    const sheets = [...(old.past ?? []).map((step) => JSON.parse(step)), old.sheet];
    histories = [];
    sheets.forEach((one, at) => {
      if (!at || isAnother(sheets[at - 1], one)) histories.push({ id: newId(), set: [], play: [] });
      histories.at(-1).set.push(sheetOf(one));
      histories.at(-1).play.push(playOf(one));
    });
  } catch {
    const aside = `${KEY}.unread-${Date.now()}`;
    if (store(aside, text)) localStorage.removeItem(KEY);
    notify(`Some saved work is damaged or from a later version. It is kept in the browser's storage as ${aside}.`);
    return null;
  }
  const { id, set } = histories.at(-1);
  if (old.opened) for (const values of set) values.origin = originOf(old.opened);
  store(`${playKey(id)}.seconds`, String(old.seconds));
  const saved = histories.map((one) => replay(settingOf(one.id), one.set) && replay(journalAt(playKey(one.id)), one.play));
  if (saved.every(Boolean)) localStorage.removeItem(KEY);
  return { id, mode: old.mode === "play" ? "play" : "set" };
}
