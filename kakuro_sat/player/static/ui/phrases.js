// The page's fixed words, from the catalogue in i18n/languages/. Whoever hosts the player hands
// them over before anything is drawn, so no module may ask for one while it loads.

/** @type {Record<string, string>} */
let catalogue = {};

/** @param {Record<string, string>} phrases By key, such as "player.undo". */
export function usePhrases(phrases) {
  catalogue = phrases;
}

/**
 * A phrase with its placeholders filled in. It is text, and never HTML.
 * @param {string} key
 * @param {Record<string, string | number>} values
 */
export function say(key, values = {}) {
  return catalogue[key].replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** @param {"across" | "down"} side */
export function sideName(side) {
  return side === "across" ? say("puzzle.across") : say("puzzle.down");
}
