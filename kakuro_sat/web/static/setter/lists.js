// The lists in the cards of Set mode. A long one shows its first few items, and folds the rest
// away.

import { element, heading } from "#player/ui/page.js";

/** @import { Fix } from "./editing.js" */
/** @typedef {(Node | string)[]} Item What one line of a list holds. */

const MOST_UNFOLDED = 4;

function plainList(items) {
  return element("ul", {}, ...items.map((item) => element("li", {}, ...item)));
}

/**
 * @param {Item[]} items
 * @returns {HTMLElement[]} The list, or nothing if there are no items.
 */
export function foldedList(items) {
  if (items.length === 0) return [];
  const rest = items.slice(MOST_UNFOLDED);
  // Folding one item away would save no room.
  if (rest.length <= 1) return [plainList(items)];
  const summary = element("summary", {}, `And ${rest.length} more`);
  const folded = element("details", {}, summary, plainList(rest));
  return [element("div", {}, plainList(items.slice(0, MOST_UNFOLDED)), folded)];
}

/** @param {Item[]} items */
export function headedList(title, items) {
  if (items.length === 0) return [];
  return [heading(title), ...foldedList(items)];
}

/** @param {Fix} fix */
export function fixText({ cell, kind, from, to }) {
  const after = to || "blank";
  if (from) return `${cell} ${kind} ${from} \u2192 ${after}`;
  return `${cell} ${kind} ${after}`;
}
