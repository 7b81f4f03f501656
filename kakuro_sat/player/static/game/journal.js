// A journal is a set of named values with undo and redo, kept under one key of the browser's
// storage. All that a setter or a player does is an edit of a journal.
//
// An edit names only the values that it changes, and null removes one. Making it yields the edit
// that takes it back, and that is what the undo list holds. Undoing yields the redo in the same
// way.
//
// Several tabs may have the same journal open. None of them writes its own copy over the stored
// one: each first loads what is stored, then makes its edit to that, and then saves.
//
//   who    does               stored values         stored undo list
//   tab A  edit({ r2c2: 5 })  { r2c2: 5 }           [{ r2c2: null }]
//   tab B  edit({ r2c3: 7 })  { r2c2: 5, r2c3: 7 }  [{ r2c2: null }, { r2c3: null }]
//   tab A  undo()             { r2c2: 5 }           [{ r2c2: null }]
//
// So B keeps A's digit even if it had not drawn it yet. The tabs share one undo list, and where two
// of them write the same name, the later edit wins.

import { isAnythingRefused, jsonOrNull, store, stored } from "#player/game/storage.js";
import { notify } from "#player/ui/notices.js";
import { announce } from "#player/ui/page.js";
import { say } from "#player/ui/phrases.js";

/** @typedef {Record<string, any>} Values Numbers and strings, by name. */
/** @typedef {Record<string, number | string | null>} Changes New values, with null for none. */
/**
 * A journal as it is stored.
 * @typedef {{version: number, values: Values, past: Changes[], future: Changes[], changed: number}}
 *   Saved
 */

const JOURNAL_VERSION = 2;
const UNDO_STEPS = 500;

/** @type {Map<string, Journal>} This tab has one journal for each key. */
const journals = new Map();

/** Thrown for stored text that is no journal of this version. Such text is never written over. */
export class Unreadable extends Error {}

/** Whether the user has been told of the refusal since everything was last stored. */
let isRefusalTold = false;

export function isPlainObject(found) {
  return typeof found === "object" && found !== null && !Array.isArray(found);
}

/** Whether some JSON is a whole journal of this version. */
export function isSavedJournal(found) {
  if (found?.version !== JOURNAL_VERSION || !isPlainObject(found.values)) return false;
  const lists = [found.past, found.future];
  return lists.every((steps) => Array.isArray(steps) && steps.every(isPlainObject));
}

/**
 * @param {Values} values
 * @returns {Saved} A journal that starts from these values.
 */
export function savedJournalOf(values, changed = Date.now()) {
  return { version: JOURNAL_VERSION, values, past: [], future: [], changed };
}

/** @returns {Saved} */
function parseJournal(text) {
  const found = jsonOrNull(text);
  if (isSavedJournal(found)) return found;
  throw new Unreadable(say("player.storage_damaged"));
}

/** Says once, and not after each edit, that the browser refuses the work. */
function tellIfRefused(wasStored) {
  if (!wasStored && !isRefusalTold) {
    notify(say("player.storage_refused"));
    isRefusalTold = true;
  }
  if (!isAnythingRefused()) isRefusalTold = false;
}

export class Journal {
  /** @type {Values} */
  values = {};
  /** @type {Changes[]} What each undo would do, with the next one last. */
  past = [];
  /** @type {Changes[]} What each redo would do, with the next one last. */
  future = [];
  /** When it was last saved, in milliseconds since 1970. */
  changed = 0;
  /** The stored text as this tab last saw it. Any other text is another tab's work. */
  #lastSeen = null;
  /** Any fields that a later release has stored beside ours. They are saved as they were found. */
  #otherFields = {};

  /** @param {string} key */
  constructor(key) {
    this.key = key;
  }

  /** Catches up with the storage, and returns whether there was anything new in it. */
  load() {
    const text = stored(this.key);
    if (text === null || text === this.#lastSeen) return false;
    const { values, past, future, changed, ...otherFields } = parseJournal(text);
    this.#lastSeen = text;
    this.#otherFields = otherFields;
    Object.assign(this, { values, past, future, changed });
    return true;
  }

  /** Returns whether the storage holds the journal as it stands. */
  save() {
    this.changed = Date.now();
    const { values, past, future, changed } = this;
    const ours = { version: JOURNAL_VERSION, values, past, future, changed };
    this.#lastSeen = JSON.stringify({ ...this.#otherFields, ...ours });
    const wasStored = store(this.key, this.#lastSeen);
    tellIfRefused(wasStored);
    return wasStored;
  }

  /**
   * Changes the values, and neither saves them nor records an undo step.
   * @param {Changes} changes
   * @returns {Changes} What would take the changes back.
   */
  apply(changes) {
    /** @type {Changes} */
    const back = {};
    for (const [name, value] of Object.entries(changes)) {
      const before = this.values[name] ?? null;
      if (before === value) continue;
      back[name] = before;
      if (value === null) delete this.values[name];
      else this.values[name] = value;
    }
    return back;
  }

  /**
   * @param {Changes} changes
   * @param {boolean} continued Makes it one undo step with the edit before.
   * @returns {boolean} Whether anything changed.
   */
  edit(changes, continued = false) {
    this.load();
    const back = this.apply(changes);
    if (Object.keys(back).length === 0) return false;
    // Where both edits changed a name, undo must bring back the value from before the first.
    if (continued) Object.assign(back, this.past.pop());
    this.past = [...this.past.slice(-UNDO_STEPS), back];
    this.future = [];
    this.save();
    announce();
    return true;
  }

  undo() {
    this.load();
    this.#takeStep(this.past, this.future);
  }

  redo() {
    this.load();
    this.#takeStep(this.future, this.past);
  }

  #takeStep(from, to) {
    if (from.length === 0) return;
    const back = this.apply(from.pop());
    to.push(back);
    this.save();
    announce();
  }
}

/**
 * The changes that remove these values.
 * @param {string[]} names
 * @returns {Changes}
 */
export function erasing(names) {
  return Object.fromEntries(names.map((name) => [name, null]));
}

/** The journal under a key, up to date with the storage. It is empty if nothing is stored there. */
export function journalAt(key) {
  if (!journals.has(key)) journals.set(key, new Journal(key));
  const journal = journals.get(key);
  journal.load();
  return journal;
}

/** Drops this tab's copy of a journal that was removed from the storage. */
export function forgetJournal(key) {
  journals.delete(key);
}

// The browser sends this event to every tab but the one that wrote.
addEventListener("storage", ({ key, newValue }) => {
  if (newValue === null) forgetJournal(key);
  else if (journals.get(key)?.load()) announce();
});
