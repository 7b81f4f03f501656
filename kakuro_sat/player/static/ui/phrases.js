// The page's fixed words, from the catalogue in i18n/languages/.

import { facts } from "#player/ui/facts.js";

/**
 * A phrase with its placeholders filled in. It is text, and never HTML.
 * @param {string} key Such as "player.undo".
 * @param {Record<string, string | number>} values
 */
export function say(key, values = {}) {
  return facts.phrases[key].replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** @param {"across" | "down"} side */
export function sideName(side) {
  return side === "across" ? say("puzzle.across") : say("puzzle.down");
}
