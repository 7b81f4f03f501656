// Searches, filters and sorts the rows of the list of puzzles. It reads only the rows, and never the
// storage, so it keeps up with typing however large the library is.

import { facts } from "#player/ui/facts.js";
import { $, all } from "#player/ui/page.js";

/**
 * @typedef {object} Row
 * @property {string} id
 * @property {any} item Its element in the list.
 * @property {HTMLInputElement} box The one that selects it.
 * @property {string} name
 * @property {string} text What the search looks in.
 * @property {number} cells
 * @property {string} [verdict] This and the next two are as the filters of those names have them.
 * @property {string} [grade]
 * @property {string} progress
 */

const BY_NAME = new Intl.Collator([], { numeric: true });

/** A puzzle with no grade comes after the hardest. */
function rankOf(grade) {
  return grade ? facts.grades.indexOf(grade) : facts.grades.length;
}

/** @type {Record<string, (a: Row, b: Row) => number>} The library lists the latest first. */
const ORDERS = {
  latest: () => 0,
  name: (a, b) => BY_NAME.compare(a.name, b.name),
  size: (a, b) => a.cells - b.cells,
  grade: (a, b) => rankOf(a.grade) - rankOf(b.grade),
};

/** So that "zoe" finds "Zoë", and "8x8" finds "8×8". */
function folded(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").replaceAll("\u00d7", "x").toLowerCase();
}

/** @param {Row[]} rows */
export function sorted(rows) {
  return rows.toSorted(ORDERS[$("#shelf-order").value]);
}

/** @param {Row[]} rows Each is hidden unless it has every word, and passes every filter. */
export function hideUnwanted(rows) {
  const words = folded($("#shelf-search").value).split(/\s+/);
  const filters = all("[data-filter]").filter(({ value }) => value);
  for (const row of rows) {
    const text = folded(row.text);
    const hasWords = words.every((word) => text.includes(word));
    row.item.hidden =
      !hasWords || filters.some(({ dataset, value }) => row[dataset.filter] !== value);
  }
}

export function clearSearch() {
  for (const field of all("#shelf-search, [data-filter]")) field.value = "";
}
