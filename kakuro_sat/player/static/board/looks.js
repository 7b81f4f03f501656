// Decides how one cell looks: which parts are stamped on it, and what a screen reader says of it.
// A white cell with a wrong 7 is stamped "white", "wrong" and "wrong digit", and reads "7, wrong".

import { SIDES } from "#player/game/grid.js";
import { say, sideName } from "#player/ui/phrases.js";

/** @typedef {"conflict" | "changed" | "supplied"} ClueState */

/**
 * What a mode shows on a cell, beside the puzzle itself.
 * @typedef {object} Overlay
 * @property {number} [digit] The digit in a white cell, or 0.
 * @property {"forced" | "supplied"} [kind] Where the digit or the block came from, if nobody typed it.
 * @property {boolean} [trial] Whether a trial has changed the cell.
 * @property {number[]} [candidates] Small digits, shown if the cell has no digit.
 * @property {number[]} [struck] The candidates that are crossed out.
 * @property {number[]} [toPencil] The marks that a hint asks for, which the player has not made.
 * @property {number[]} [assumed] What a contradiction takes the cell to be. It hides the marks.
 * @property {boolean} [focus] Whether the cell is picked out for attention.
 * @property {boolean} [wrong]
 * @property {{across?: ClueState, down?: ClueState, given?: ClueState}} [clues]
 * @property {("cell" | "across" | "down")[]} [highlighted] The parts that are highlighted.
 * @property {string} [tag] A letter or a sign for the cell's corner.
 */

/** @typedef {{part: string, text?: number | string}} Stamp */
/** @typedef {{stamps: Stamp[], words: string[]}} Look The stamps are drawn in order. */

const STATE_WORDS = { conflict: "in conflict", changed: "changed", supplied: "supplied" };

/** @returns {Look} */
function blackLook(square, { clues = {}, highlighted = [] }) {
  const sides = SIDES.filter((side) => square[side]);
  const tints = highlighted.map((side) => ({ part: `highlighted ${side}` }));
  if (sides.length === 0)
    return { stamps: [{ part: "block" }, ...tints], words: [say("player.spoken_block")] };
  /** @type {Stamp[]} */
  const stamps = [{ part: "clue" }, ...tints];
  const words = [];
  for (const side of sides) {
    const state = clues[side];
    stamps.push({ part: state ? `${state} ${side}` : side, text: square[side] });
    words.push(`${sideName(side)} ${square[side]}`);
    if (state) words.push(STATE_WORDS[state]);
  }
  return { stamps, words };
}

/** @param {Overlay} overlay */
function digitPart({ wrong, kind, trial }) {
  if (wrong) return "wrong digit";
  if (trial) return "trial digit";
  if (kind) return `${kind} digit`;
  return "digit";
}

/** @returns {Stamp} */
function hintedStamp(digit) {
  return { part: `hinted ${digit}`, text: digit };
}

/** @returns {Stamp[]} */
function assumedStamps(digits) {
  if (digits.length === 1) return [{ part: "assumed digit", text: digits[0] }];
  return digits.map(hintedStamp);
}

/**
 * @param {number} given
 * @param {Overlay} overlay
 * @returns {Look}
 */
function whiteLook(given, overlay) {
  const { digit, kind, candidates = [], struck = [], toPencil = [], focus, wrong } = overlay;
  const givenState = overlay.clues?.given;
  /** @type {Stamp[]} */
  const stamps = [{ part: overlay.highlighted?.includes("cell") ? "highlighted white" : "white" }];
  const words = [];
  if (focus) stamps.push({ part: "focus" });
  if (givenState) stamps.push({ part: `${givenState} given` });
  if (wrong) stamps.push({ part: "wrong" });
  if (overlay.trial) stamps.push({ part: "stripes" });

  if (given) {
    stamps.push({ part: "given", text: given });
    words.push(say("player.spoken_given", { digit: given }));
  } else if (digit) {
    stamps.push({ part: digitPart(overlay), text: digit });
    words.push(String(digit));
    if (kind) words.push(kind);
  } else if (overlay.assumed) {
    stamps.push(...assumedStamps(overlay.assumed));
    words.push(say("player.spoken_empty"), `assumed to be ${overlay.assumed.join(" or ")}`);
  } else {
    stamps.push(...toPencil.map(hintedStamp));
    for (const candidate of candidates) {
      const style = struck.includes(candidate) ? "removed" : "candidate";
      stamps.push({ part: `${style} ${candidate}`, text: candidate });
    }
    words.push(say("player.spoken_empty"));
    if (candidates.length > 0) {
      words.push(say("player.spoken_marks", { digits: candidates.join(" ") }));
    }
    if (toPencil.length > 0) words.push(`hint: pencil ${toPencil.join(" ")}`);
    if (struck.length > 0) words.push(`hint: rub out ${struck.join(" ")}`);
  }

  if (overlay.trial) words.push(say("player.spoken_trial"));
  if (wrong) words.push(say("player.spoken_wrong"));
  if (givenState) words.push(STATE_WORDS[givenState]);
  return { stamps, words };
}

/**
 * @param {any} square A cell of the grid.
 * @param {Overlay} overlay
 */
export function lookOf(square, overlay) {
  const look = typeof square === "number" ? whiteLook(square, overlay) : blackLook(square, overlay);
  for (const part of overlay.highlighted ?? []) {
    look.stamps.push({ part: `${part} emblem` });
    const word = say("player.spoken_highlighted");
    look.words.push(part === "cell" ? word : `${sideName(part)} ${word}`);
  }
  if (typeof square !== "number" && overlay.kind === "supplied") {
    look.stamps.push({ part: "supplied block" });
    look.words.push("added");
  }
  if (overlay.tag) {
    look.stamps.push({ part: "tag", text: overlay.tag });
    look.words.push(`marked ${overlay.tag}`);
  }
  return look;
}
