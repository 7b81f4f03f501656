// A record is all that the storage holds of one puzzle, or of one game of a page that stands alone.
// It is the form in which work is backed up, merged, and brought back after Delete.
//
// A record is gathered by its keys alone, so it also carries the parts that are not known here:
//
//   key                                 field of the record
//   kakuro-sat.puzzle.ID                "sheet"
//   kakuro-sat.puzzle.ID.play           "play"
//   kakuro-sat.puzzle.ID.play.seconds   "play.seconds", and so on for any other ending

import { LARGEST_DIGIT } from "#player/game/digits.js";
import { forgetJournal, isPlainObject, isSavedJournal } from "#player/game/journal.js";
import { jsonOrNull, store, stored, storedKeys, unstore } from "#player/game/storage.js";

/** @typedef {{id: string} & Record<string, any>} Stored A record. */

/** MAX_SIDE in core/puzzle.py. */
const MOST_ROWS_OR_COLUMNS = 500;
/** An id has no dot, since a dot starts a key's ending. */
const ID = /^[\w-]+$/;

class Kind {
  /**
   * @param {string} prefix
   * @param {string} main The field for the key that has no ending.
   * @param {string} clock The field for the seconds played.
   * @param {(record: Stored) => boolean} hasValidJournals
   */
  constructor(prefix, main, clock, hasValidJournals) {
    this.prefix = prefix;
    this.main = main;
    this.clock = clock;
    this.hasValidJournals = hasValidJournals;
  }

  keyOf(id, field = this.main) {
    return field === this.main ? this.prefix + id : `${this.prefix}${id}.${field}`;
  }

  ids() {
    const endings = storedKeys(this.prefix).map((key) => key.slice(this.prefix.length));
    return endings.filter((ending) => !ending.includes("."));
  }

  keysOf(id) {
    const key = this.keyOf(id);
    return [key, ...storedKeys(`${key}.`)];
  }

  /** @returns {Stored} A part that is not JSON is null in it. */
  read(id) {
    const record = { id };
    for (const key of this.keysOf(id)) {
      const field = key.slice(`${this.keyOf(id)}.`.length) || this.main;
      record[field] = jsonOrNull(stored(key));
    }
    return record;
  }

  /** Whether the page can open a record, which may have come from a file. */
  isValid(record) {
    if (!isPlainObject(record) || typeof record.id !== "string") return false;
    return ID.test(record.id) && this.hasValidJournals(record);
  }

  /** Every record that the page can open. */
  all() {
    const records = this.ids().map((id) => this.read(id));
    return records.filter((record) => this.isValid(record));
  }

  /**
   * @param {Stored} record
   * @returns {boolean} Whether the browser took all of it.
   */
  write({ id, ...parts }) {
    const taken = Object.entries(parts).map(([field, part]) =>
      store(this.keyOf(id, field), JSON.stringify(part)),
    );
    return !taken.includes(false);
  }

  remove(id) {
    for (const key of this.keysOf(id)) {
      unstore(key);
      forgetJournal(key);
    }
  }
}

function isFromOneTo(most, number) {
  return Number.isInteger(number) && number >= 1 && number <= most;
}

/**
 * Whether a sheet's values make a grid.
 * @param {Record<string, any>} values
 */
export function hasGrid({ rows, cols, digits }) {
  const hasSize = [rows, cols].every((side) => isFromOneTo(MOST_ROWS_OR_COLUMNS, side));
  return hasSize && isFromOneTo(LARGEST_DIGIT, digits);
}

export const PUZZLES = new Kind("kakuro-sat.puzzle.", "sheet", "play.seconds", (record) => {
  if ("play" in record && !isSavedJournal(record.play)) return false;
  return isSavedJournal(record.sheet) && hasGrid(record.sheet.values);
});

export const GAMES = new Kind("kakuro-sat.game.", "play", "seconds", (record) =>
  isSavedJournal(record.play),
);
