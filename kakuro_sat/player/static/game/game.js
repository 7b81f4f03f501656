// A game is a puzzle together with a player's digits, pencil marks and time. Its journal holds
//
//   "r2c3"        the digit that is written in that cell,
//   "marks r2c3"  the cell's pencil marks, as a mask,
//   "struck across r2c1 18"  1, if that run's digit set with that mask is struck out,
//   "trial"       the values from before a trial, as trial.js explains, and
//   "zero"        what the clock read when the player last started again.
//
// These are kept by cell name and apart from the puzzle, so no change to the puzzle can erase them.
// The clock has a key of its own in the storage, because its ticks are not steps to undo.

import { digitsIn, maskOf } from "#player/game/digits.js";
import { placeOf, runsOf, runsThrough, valueAt, whitePlacesOf } from "#player/game/grid.js";
import { erasing, journalAt } from "#player/game/journal.js";
import { faultsOf, restOf } from "#player/game/rules.js";
import { store, stored } from "#player/game/storage.js";

/** @import { Puzzle, Run } from "#player/game/grid.js" */
/** @typedef {{run: Run, set: number[], key: string}} StruckSet The key is its name in the journal. */

export function marksKey(name) {
  return `marks ${name}`;
}

/** Where a page that stands alone stores its game. */
export function pageGameKey(id) {
  return `kakuro-sat.game.${id}`;
}

function clockKey(gameKey) {
  return `${gameKey}.seconds`;
}

/** The change to a game's journal that gives a cell exactly these marks. */
export function marking(name, digits) {
  return { [marksKey(name)]: digits.length > 0 ? maskOf(digits) : null };
}

export class Game {
  /**
   * @param {string} key Where its journal is stored.
   * @param {Puzzle} puzzle
   */
  constructor(key, puzzle) {
    this.puzzle = puzzle;
    this.journal = journalAt(key);
    this.clock = this.#storedClock();
    const notGiven = whitePlacesOf(puzzle.grid).filter(({ r, c }) => puzzle.grid[r][c] === 0);
    /** The names of the cells that are the player's to fill. */
    this.cells = notGiven.map(({ name }) => name);
    /** A grid with no clue at all is not yet a puzzle. */
    this.playable = runsOf(puzzle.grid).some((run) => run.sum);
  }

  #storedClock() {
    return Number(stored(clockKey(this.journal.key))) || 0;
  }

  /** Starting again moves the zero and not the clock, so undo brings the time back. */
  get seconds() {
    const zero = this.journal.values.zero ?? 0;
    return Math.max(0, this.clock - zero);
  }

  /** Counts a second, unless another tab has counted it already. */
  tick() {
    const elsewhere = this.#storedClock();
    if (elsewhere > this.clock) {
      this.clock = elsewhere;
    } else {
      this.clock += 1;
      store(clockKey(this.journal.key), String(this.clock));
    }
  }

  /** A white cell's given or entry, or 0. It is an arrow function so that it can be passed on. */
  digitAt = (name) => {
    const given = valueAt(this.puzzle.grid, name);
    if (given) return given;
    const entry = this.journal.values[name] ?? 0;
    // The setter may have lowered the largest digit since this was written.
    return entry <= this.puzzle.digits ? entry : 0;
  };

  /** The digits in the other cells of a cell's two runs. */
  takenAt(name) {
    const runs = runsThrough(this.puzzle.grid, ...placeOf(name));
    const peers = runs.flatMap((run) => run.cells).filter((peer) => peer !== name);
    return peers.map(this.digitAt);
  }

  /** Every mark that the player has made in a cell, whether or not it is shown. */
  pencilledAt(name) {
    return digitsIn(this.journal.values[marksKey(name)] ?? 0);
  }

  /** The marks that show. A digit only hides its marks, so they come back if it was a slip. */
  marksAt(name) {
    const marks = this.pencilledAt(name);
    if (marks.length === 0) return [];
    const taken = this.takenAt(name);
    return marks.filter((digit) => digit <= this.puzzle.digits && !taken.includes(digit));
  }

  hasMarks(name) {
    return this.marksAt(name).length > 0;
  }

  /**
   * The digits that both of a cell's runs can still take.
   * @param {(run: Run, set: number[]) => boolean} counts Which digit sets to go by.
   */
  possibleAt(name, counts = () => true) {
    const runs = runsThrough(this.puzzle.grid, ...placeOf(name));
    const [across, down] = runs.map((run) => {
      const { sets } = restOf(run, this.digitAt, this.puzzle.digits);
      return maskOf(sets.filter((set) => counts(run, set)).flat());
    });
    return digitsIn(across & down);
  }

  /**
   * A set is named with the run's written digits in it. So 1 + 2 + 6 stays struck once the 1 is
   * written, and shows as 2 + 6.
   * @param {Run} run
   * @param {number[]} rest The digits for the run's empty cells.
   */
  #setKey(run, rest) {
    const written = run.cells.map(this.digitAt).filter(Boolean);
    return `struck ${run.side} ${run.at} ${maskOf([...written, ...rest])}`;
  }

  isSetStruck(run, rest) {
    return this.#setKey(run, rest) in this.journal.values;
  }

  /** @returns {StruckSet[]} Those of a cell's two runs. */
  struckSetsAt(name) {
    return runsThrough(this.puzzle.grid, ...placeOf(name)).flatMap((run) => {
      const { sets } = restOf(run, this.digitAt, this.puzzle.digits);
      const struck = sets.filter((set) => this.isSetStruck(run, set));
      return struck.map((set) => ({ run, set, key: this.#setKey(run, set) }));
    });
  }

  /** The digits that are possible in a cell by the sets that are not struck out. */
  unstruckAt(name) {
    return this.possibleAt(name, (run, set) => !this.isSetStruck(run, set));
  }

  toggleSet(run, rest) {
    this.journal.edit({ [this.#setKey(run, rest)]: this.isSetStruck(run, rest) ? null : 1 });
  }

  emptyCells() {
    return this.cells.filter((name) => !this.digitAt(name));
  }

  faults() {
    return faultsOf(this.puzzle, this.digitAt);
  }

  get begun() {
    return this.cells.some((name) => this.digitAt(name) || this.hasMarks(name));
  }

  get solved() {
    return this.playable && this.emptyCells().length === 0 && this.faults().length === 0;
  }

  write(name, digit) {
    this.journal.edit({ [name]: digit });
  }

  /** Erases a cell's digit or, if it has none, its marks. */
  erase(name) {
    const key = this.digitAt(name) ? name : marksKey(name);
    this.journal.edit({ [key]: null });
  }

  /** Makes a mark, or removes it if it is there. */
  toggleMark(name, digit) {
    const before = this.pencilledAt(name);
    const others = before.filter((mark) => mark !== digit);
    const after = before.includes(digit) ? others : [...others, digit];
    this.journal.edit(marking(name, after));
  }

  /** Marks what is possible in each empty cell that has no marks. */
  markBareCells() {
    const changes = {};
    for (const name of this.emptyCells()) {
      if (this.hasMarks(name)) continue;
      Object.assign(changes, marking(name, this.unstruckAt(name)));
    }
    this.journal.edit(changes);
  }

  restart() {
    const everything = Object.keys(this.journal.values);
    this.journal.edit({ ...erasing(everything), zero: this.clock });
  }
}
