// While a blank clue is selected, this card offers the sums for it that leave a solution.

import { button, card, element, heading, paragraph } from "#player/ui/page.js";
import { ask, cancel, report } from "../engine/questions.js";
import { aboutOf, noteAbout } from "../library/library.js";
import { clueKey, nameOfClue, revisionOf } from "../library/sheet.js";
import { edit, sheet, work } from "../library/work.js";
import { typingSum } from "./editing.js";
import { isMirrored, tool } from "./setter-state.js";

/** @import { Puzzle, Run } from "#player/game/grid.js" */

/**
 * @typedef {object} Sums
 * @property {Record<string, number>} forces For each sum, how many more digits it settles.
 * @property {number[]} [unique] The sums that leave exactly one solution.
 * @property {number[]} [completable] The sums from which a unique puzzle was found.
 * @property {number[][]} solutions Those of the puzzles that were found. They go back with the next
 *   question, so that one of them vouches for a sum of the next clue too.
 */

const FOUND = "A unique puzzle was found from each sum above.";
const OTHERS = "None was found from these, though each leaves a solution:";
const NONE_FOUND = "No unique puzzle was found from any of these. More blocks would help.";
const LEGEND = "The small figure is how many more digits a sum settles, at the least.";

/** The clue and the puzzle that the card is about, as JSON, or "" while it is empty. */
let shownAbout = "";

/** @param {Sums} found */
function noteOn(sum, found) {
  if (found.unique.includes(sum)) return "unique";
  if (found.forces[sum] > 0) return `+${found.forces[sum]}`;
  return "";
}

/** A row with a button for each of these sums. */
function choices(sums, found, run) {
  const chips = sums.map((sum) => {
    const note = noteOn(sum, found);
    const ariaLabel = `Sum ${sum} ${note}`.trim();
    const choose = () => edit(typingSum(sheet(), run, sum, isMirrored()));
    const chip = button(String(sum), choose, { ariaLabel });
    chip.append(element("small", {}, note));
    return chip;
  });
  return element("p", { className: "sets" }, ...chips);
}

/** @param {Sums} found */
function describeSums(found, run) {
  const sums = Object.keys(found.forces).map(Number);
  if (sums.length === 0) return [paragraph("No sum gives a solution.")];
  sums.sort((a, b) => found.forces[b] - found.forces[a]);
  const promising = sums.filter((sum) => found.completable.includes(sum));
  const others = sums.filter((sum) => !promising.includes(sum));
  const legend = paragraph(LEGEND, "soft");
  if (promising.length === 0) return [paragraph(NONE_FOUND), choices(others, found, run), legend];
  // The best sums come before any words, since a phone shows only the top of the card.
  const contents = [choices(promising, found, run), paragraph(FOUND, "soft")];
  if (others.length > 0) contents.push(paragraph(OTHERS, "soft"), choices(others, found, run));
  return [...contents, legend];
}

/** On a phone, the cards may be scrolled so that this one's top is out of sight. */
function showCard(title, ...contents) {
  card("#sums", title, ...contents);
  title.scrollIntoView({ block: "nearest" });
}

async function askForSums(puzzle, run) {
  const runName = nameOfClue(run);
  const title = heading(`Sums for ${runName}`);
  showCard(title, paragraph("Trying each\u2026"));
  try {
    const { solutions } = aboutOf(work.id);
    const found = await ask("sums", "sums", { puzzle, run: runName, solutions });
    if (found.solutions.length > 0) noteAbout(work.id, { solutions: found.solutions });
    showCard(title, ...describeSums(found, run));
  } catch (error) {
    report(error, (text) => card("#sums", title, paragraph(text)));
  }
}

/** Has the next `suggestSums` ask afresh. */
export function forgetSums() {
  shownAbout = "";
}

/**
 * @param {Puzzle} puzzle
 * @param {Run | null} run The one whose clue is selected.
 */
export function suggestSums(puzzle, run) {
  // Under these tools a click on a blank clue is not a question about its sum.
  const isDrawing = tool() === "blocks" || tool() === "highlight";
  if (!run || run.sum || isDrawing) {
    shownAbout = "";
    cancel("sums");
    card("#sums");
    return;
  }
  const about = JSON.stringify([clueKey(run), work.id, revisionOf(puzzle), puzzle.fill]);
  if (about === shownAbout) return;
  shownAbout = about;
  askForSums(puzzle, run);
}
