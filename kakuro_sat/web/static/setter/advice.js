// Puts the engine's findings into words, with a button for each fix. Each exported `adviceOn`
// function takes an answer, with the keys of the command's --json, and gives the card's contents.

import { button, element, heading, paragraph } from "#player/ui/page.js";
import { counted, sentence } from "#player/ui/words.js";
import { cellsWith } from "../library/sheet.js";
import { edit, sheet } from "../library/work.js";
import { applyingColour, applyingFixes } from "./editing.js";
import { fixText, foldedList, headedList } from "./lists.js";
import { repairButtons } from "./repair.js";

/** @import { Changes } from "#player/game/journal.js" */
/** @import { Fix } from "./editing.js" */

/** @typedef {{cell: string, kind: string}} Clue */
/**
 * @typedef {object} Trouble
 * @property {Clue[]} conflict Clues and givens that cannot all hold.
 * @property {{text: string, clues: Clue[], boundary: string[], against: Clue[]}} [total] A region
 *   total, which explains a large conflict in a few words.
 * @property {{changes: Fix[], verdict: string, slip?: string}[]} fixes `slip` names the mistake.
 */
/**
 * @typedef {object} Diagnosis
 * @property {Trouble[]} troubles
 * @property {object[]} fixes Those that mend every trouble.
 * @property {{cell: string, to: string, verdict: string}[]} layout_fixes
 * @property {boolean} complete Whether the search for fixes was finished.
 * @property {string[]} [notes]
 */

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
/** What a fix leaves the puzzle. */
const OUTCOMES = { unique: "unique", multiple: "not yet unique", unknown: "solvable" };

/** A fix settles no doubt about the reading. */
function outcomeOf(verdict) {
  const isInDoubt = cellsWith(sheet(), "doubt").length > 0;
  return verdict === "unique" && isInDoubt ? "then one solution" : `then ${OUTCOMES[verdict]}`;
}

/** The letter that ties a trouble in the card to its clues on the board. */
export function troubleLetter(index) {
  return LETTERS[index % LETTERS.length];
}

/** @param {() => Changes} changes They are worked out from the sheet as it is at the click. */
function offer(text, note, changes) {
  const words = element("span", {}, element("b", {}, text), `\n${note}`);
  return [words, button("Apply", () => edit(changes()), { ariaLabel: `Apply ${text}` })];
}

/** @param {Fix[]} fixes */
function offerFixes(fixes, note) {
  return offer(fixes.map(fixText).join(" and "), note, () => applyingFixes(sheet(), fixes));
}

function offerColour({ cell, to, verdict }) {
  const black = to === "block";
  const text = `${cell} ${black ? "black" : "white"}`;
  return offer(text, outcomeOf(verdict), () => applyingColour(sheet(), cell, black));
}

/** @param {Trouble} trouble */
function conflictText({ conflict, total }, marked) {
  if (total) return `Among the numbers ${marked}, ${total.text}`;
  if (conflict.length === 1) return "The marked number cannot hold.";
  return `The ${conflict.length} numbers ${marked} cannot all hold.`;
}

/** @param {Trouble} trouble */
function describeOnlyTrouble(trouble) {
  const offers = trouble.fixes.map(({ changes, slip, verdict }) => {
    const outcome = outcomeOf(verdict);
    return offerFixes(changes, slip ? `${slip}; ${outcome}` : outcome);
  });
  return [paragraph(conflictText(trouble, "marked")), ...headedList("Fixes, best first", offers)];
}

/**
 * Its fixes promise no outcome, because the other troubles would remain.
 * @param {Trouble} trouble
 * @param {number} index
 * @param {Trouble[]} troubles
 */
function describeOneOfSeveral(trouble, index, troubles) {
  const offers = trouble.fixes.map(({ changes, slip }) => offerFixes(changes, slip ?? ""));
  if (troubles.length === 1) {
    return [paragraph(conflictText(trouble, "marked")), ...foldedList(offers)];
  }
  const letter = troubleLetter(index);
  return [
    heading(`Trouble ${letter}`),
    paragraph(conflictText(trouble, `marked ${letter}`)),
    ...foldedList(offers),
  ];
}

/** @param {Diagnosis} diagnosis */
export function adviceOnNoSolution({ troubles, fixes, layout_fixes, complete }) {
  const ofClues = troubles.filter(({ conflict }) => conflict.length > 0);
  const colours = headedList("Or a cell has the wrong colour", layout_fixes.map(offerColour));
  if (ofClues.length === 0) {
    if (complete) return [paragraph("No clue is to blame: the layout must change."), ...colours];
    return [paragraph("The cause is not found yet."), ...colours, repairButtons()];
  }
  // Without a fix of the whole, a trouble may not be the only one.
  if (troubles.length > 1 || fixes.length === 0) {
    return [...ofClues.flatMap(describeOneOfSeveral), ...colours, repairButtons()];
  }
  return [...describeOnlyTrouble(troubles[0]), ...colours];
}

export function adviceOnSeveralSolutions({ open, complete, areas, blanks }) {
  const cells = counted(Object.keys(open).length, "dashed cell");
  const extent = complete
    ? `${cells} can vary.`
    : `${cells} can vary, and perhaps more: time ran out.`;
  const swaps = areas.filter((area) => area.swap).map((area) => [`${area.swap}.`]);
  const sums = [];
  for (const { cell, kind, unique } of blanks) {
    for (const sum of unique) sums.push(offerFixes([{ cell, kind, to: sum }], outcomeOf("unique")));
  }
  return [
    paragraph(extent),
    repairButtons(),
    ...foldedList(swaps),
    ...headedList("Sums for a blank clue", sums),
  ];
}

export function adviceOnUnique({ grade, score, findings }) {
  const remarks = findings.map((finding) => [sentence(finding.text)]);
  return [
    paragraph(`Grade: ${grade} (${score.toFixed(2)}).`),
    ...headedList("House style", remarks),
  ];
}
