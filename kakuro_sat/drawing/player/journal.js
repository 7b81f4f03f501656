// Named values with undo and redo, kept under one key of the browser's storage.
// A change is made to what is stored at that moment, so tabs never undo each other's work.

import { notify } from "./page.js";

const VERSION = 2;
const UNDO_STEPS = 500;
const journals = new Map();

export class Unreadable extends Error {}

export function stored(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

export function store(key, text) {
  try {
    localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

export const announce = () => dispatchEvent(new Event("work-changed"));

class Journal {
  constructor(key) {
    this.key = key;
    this.text = null;
    this.values = {};
    this.past = []; // each step has the values that it replaced, with null for none
    this.future = [];
    this.changed = 0;
  }

  // Returns whether another tab had changed it.
  load() {
    const text = stored(this.key);
    if (text === null || text === this.text) return false;
    let found;
    try {
      found = JSON.parse(text);
    } catch {
      found = null;
    }
    if (found?.version !== VERSION || !found.values || !Array.isArray(found.past) || !Array.isArray(found.future)) {
      throw new Unreadable("Some saved work is damaged or from a later version. It is left as it is.");
    }
    Object.assign(this, { text, values: found.values, past: found.past, future: found.future, changed: found.changed });
    return true;
  }

  // Returns whether the browser took it.
  save() {
    this.changed = Date.now();
    const { values, past, future, changed } = this;
    const text = JSON.stringify({ version: VERSION, values, past, future, changed });
    if (store(this.key, text)) this.text = text;
    else notify("The browser will not store this work, so it will be gone after a reload.");
    return this.text === text;
  }

  // Makes the changes, and returns the step that takes them back.
  swap(changes) {
    const back = {};
    for (const [name, value] of Object.entries(changes)) {
      if ((this.values[name] ?? null) === value) continue;
      back[name] = this.values[name] ?? null;
      if (value === null) delete this.values[name];
      else this.values[name] = value;
    }
    return back;
  }

  // `continued` makes it one undo step with the edit before. Returns whether anything changed.
  edit(changes, continued = false) {
    this.load();
    const back = this.swap(changes);
    if (!Object.keys(back).length) return false;
    const begun = continued ? this.past.pop() : {};
    this.past = [...this.past.slice(-UNDO_STEPS), { ...back, ...begun }];
    this.future = [];
    this.save();
    announce();
    return true;
  }

  travel(from, to) {
    this.load();
    if (!this[from].length) return;
    this[to].push(this.swap(this[from].pop()));
    this.save();
    announce();
  }
}

export function journalAt(key) {
  if (!journals.has(key)) journals.set(key, new Journal(key));
  journals.get(key).load();
  return journals.get(key);
}

addEventListener("storage", ({ key }) => journals.get(key)?.load() && announce());
