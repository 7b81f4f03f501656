// Small pieces of wording that the whole page shares.

import { say } from "#player/ui/phrases.js";

const SECONDS_IN_MINUTE = 60;

/** "1 cell", or "3 cells". */
export function counted(number, noun) {
  return number === 1 ? `1 ${noun}` : `${number} ${noun}s`;
}

/** The text with a capital, unless it starts with a cell's name such as "r2c3". */
export function sentence(text) {
  if (/^r\d/.test(text)) return text;
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** What to tell the user of an error. We throw none of the language's own kinds on purpose. */
export function errorText(error) {
  const isBug = [TypeError, ReferenceError, RangeError].some((kind) => error instanceof kind);
  if (!isBug) return sentence(error.message);
  return `This is a bug in kakuro-sat, and no fault of yours. Please report it: ${error}`;
}

/**
 * "Title, by Author", or whichever of the two there is.
 * @param {{title?: string, author?: string}} puzzle
 */
export function labelOf({ title, author }) {
  if (title && author) return say("puzzle.title_and_author", { title, author });
  return title || author || "";
}

/** 65 seconds are "1:05". */
export function timeText(seconds) {
  const minutes = Math.floor(seconds / SECONDS_IN_MINUTE);
  const rest = String(seconds % SECONDS_IN_MINUTE).padStart(2, "0");
  return `${minutes}:${rest}`;
}

/** Such as "1, 2 and 4". */
export function inWords(items) {
  return new Intl.ListFormat("en-GB").format(items.map(String));
}
