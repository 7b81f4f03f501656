// One game: a puzzle, and the journal of a player's digits, pencil marks and time.
// Those are kept by cell name, so no change to the puzzle can erase them.

import { mapCells, placeOf, runsOf, runsThrough } from "./grid.js";
import { journalAt, store, stored } from "./journal.js";
import { digitsIn, faultsOf, maskOf, restOf } from "./rules.js";

export const timeText = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

export class Game {
  constructor(key, puzzle) {
    this.puzzle = puzzle;
    this.journal = journalAt(key);
    this.clockKey = `${key}.seconds`;
    this.clock = Number(stored(this.clockKey)) || 0;
    this.cells = mapCells(puzzle.grid, (r, c, name) => puzzle.grid[r][c] === 0 && name).flat().filter(Boolean);
    this.playable = runsOf(puzzle.grid).some((run) => run.sum);
  }

  // Starting again moves the zero and not the clock, so undo brings the time back.
  get seconds() {
    return Math.max(0, this.clock - (this.journal.values.zero ?? 0));
  }

  tick() {
    const elsewhere = Number(stored(this.clockKey)) || 0;
    if (elsewhere > this.clock) this.clock = elsewhere; // another tab is counting
    else store(this.clockKey, String(++this.clock));
  }

  digitAt = (name) => {
    const [r, c] = placeOf(name);
    const entry = this.journal.values[name];
    return this.puzzle.grid[r][c] || (entry <= this.puzzle.digits ? entry : 0);
  };

  // The digits that are written in a cell's two runs.
  takenAt(name) {
    return runsThrough(this.puzzle.grid, ...placeOf(name)).flatMap((run) => run.cells).filter((peer) => peer !== name).map(this.digitAt);
  }

  // A written digit hides its marks in both runs, so they come back if it was a slip.
  marksAt(name) {
    const marks = digitsIn(this.journal.values[`marks ${name}`]).filter((digit) => digit <= this.puzzle.digits);
    const taken = marks[0] ? this.takenAt(name) : [];
    return marks.filter((digit) => !taken.includes(digit));
  }

  emptyCells() {
    return this.cells.filter((name) => !this.digitAt(name));
  }

  faults() {
    return faultsOf(this.puzzle, this.digitAt);
  }

  get begun() {
    return this.cells.some((name) => this.digitAt(name) || this.marksAt(name).length);
  }

  get solved() {
    return this.playable && !this.emptyCells().length && !this.faults().length;
  }

  // The digits that both of a cell's runs can still take.
  possibleAt(name) {
    const runs = runsThrough(this.puzzle.grid, ...placeOf(name));
    const [across, down] = runs.map((run) => maskOf(restOf(run, this.digitAt, this.puzzle.digits).sets.flat()));
    return digitsIn(across & down);
  }

  marking(digitsByName) {
    return Object.fromEntries(digitsByName.map(([name, digits]) => [`marks ${name}`, maskOf(digits) || null]));
  }

  restart() {
    const cleared = Object.keys(this.journal.values).map((name) => [name, null]);
    this.journal.edit({ ...Object.fromEntries(cleared), zero: this.clock });
  }
}
