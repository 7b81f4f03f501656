// The live verdict of Set mode. Each new grid is asked about in two rounds, so that the quick
// answer shows at once: first the verdict, and then either a review of a unique puzzle or a
// diagnosis of any other. What the answers say is gathered in `known`, from which the board is
// marked.

import { blankRunsOf, runsOf, valueAt } from "#player/game/grid.js";
import { $, announce, button, buttons, card, paragraph } from "#player/ui/page.js";
import { sentence } from "#player/ui/words.js";
import { ask, cancel, report } from "../engine/questions.js";
import { revisionOf } from "../library/sheet.js";
import { adviceOnUnique, troubleLetter } from "./advice.js";
import { showOpenCells, showTroubles } from "./diagnosis.js";
import { checkFill } from "./fill-check.js";
import { forgetProof, showProof } from "./proof.js";
import { repairedClues, showRepair } from "./repair.js";

/** @import { Fill, Puzzle } from "#player/game/grid.js" */
/** @import { Overlay } from "#player/board/looks.js" */
/** @import { Trouble } from "./advice.js" */

/**
 * @typedef {object} Known
 * @property {string} [about] The revision of the puzzle that the rest is about.
 * @property {boolean} [manyBlanks] Whether more than FEW_BLANKS clues are blank.
 * @property {"unique" | "multiple" | "none" | "unknown"} [verdict]
 * @property {string} [reason]
 * @property {Fill} [solution]
 * @property {boolean} [isOnly] Whether the grid has no other solution, be it in doubt or not.
 * @property {Trouble[]} [troubles]
 * @property {Record<string, number[]>} [open] The cells that can vary, with their digits.
 * @property {boolean} [complete] Whether every open cell was found in time.
 */

const HEADINGS = {
  checking: "Checking\u2026",
  unique: "\u2713 Unique",
  multiple: "Not unique",
  none: "\u2717 No solution",
  unknown: "Unknown",
  unfinished: "Unfinished",
  error: "No verdict",
};
/** With more blank clues than this nearly every cell is open, and saying so helps nobody. */
const FEW_BLANKS = 4;

/** @type {Puzzle | null} */
let puzzle = null;
/** @type {Known} */
let known = {};
/** @type {Set<string>} The cells where the fill is wrong. */
let wrongCells = new Set();

/** What the verdict, the check of the fill and the last repair add to a cell. */
export function verdictOverlay(name) {
  /** @type {Overlay} */
  const overlay = { clues: {}, wrong: wrongCells.has(name) };
  for (const { cell, kind } of repairedClues()) {
    if (cell === name) overlay.clues[kind] = "changed";
  }
  const troubles = known.troubles ?? [];
  for (const [index, { conflict, total }] of troubles.entries()) {
    const marked = total ? [...total.clues, ...total.against] : conflict;
    const here = marked.filter(({ cell }) => cell === name);
    for (const { kind } of here) overlay.clues[kind] = "conflict";
    const isOnBoundary = total?.boundary.includes(name);
    if (isOnBoundary) overlay.focus = true;
    if (troubles.length > 1 && (here.length > 0 || isOnBoundary))
      overlay.tag = troubleLetter(index);
  }
  if (known.open?.[name] && !known.manyBlanks) {
    overlay.focus = true;
    overlay.candidates = known.open[name];
  }
  return overlay;
}

function isForced(name) {
  if (known.isOnly) return true;
  if (!known.open || !known.complete) return false;
  return !(name in known.open);
}

/** The digit that a cell has in every solution, if the setter has asked to see those, or else 0. */
export function forcedDigitAt(name) {
  if (!$("#reveal").checked || !isForced(name)) return 0;
  return valueAt(known.solution, name);
}

function recheckFill() {
  wrongCells = checkFill(puzzle, known.verdict === "unique" ? known.solution : null);
}

/** The state is shown in the card, and briefly above the board. */
function showState(state, reason = "", title = HEADINGS[state]) {
  $("#verdict-card").dataset.verdict = state;
  $("#brief").dataset.verdict = state;
  $("#verdict").textContent = title;
  $("#brief").textContent = title;
  $("#reason").textContent = sentence(reason);
}

async function showReview() {
  const review = await ask("verdict", "review", { puzzle });
  $("#brief").textContent = `${HEADINGS.unique}, ${review.grade}`;
  card("#advice", ...adviceOnUnique(review));
}

function hasOverlongRun() {
  return runsOf(puzzle.grid).some((run) => run.cells.length > puzzle.digits);
}

async function investigate(repaint) {
  function learn(answer) {
    Object.assign(known, answer);
    recheckFill();
    repaint();
  }
  const answer = await ask("verdict", "verdict", { puzzle });
  const { verdict, reason } = answer;
  learn({ ...answer, isOnly: verdict === "unique" });
  if (verdict === "unique") {
    showState(verdict, reason ?? "There is no other solution.");
    showProof(puzzle, (text) => {
      // The review would otherwise arrive, and say Unique above the board again.
      cancel("verdict");
      card("#advice");
      learn({ verdict: "unknown", isOnly: false });
      showState("error", text);
    });
    await showReview();
  } else if (verdict === "multiple" && known.manyBlanks) {
    showState(verdict, "What is typed so far has more than one solution.", HEADINGS.unfinished);
    const found = await ask("verdict", "diagnose", { puzzle });
    if (found.verdict === verdict) learn(found);
  } else if (verdict === "none" && known.manyBlanks && hasOverlongRun()) {
    const advice = "Draw some blocks, or press Complete and it will add them.";
    showState("unfinished", `A run can have at most ${puzzle.digits} cells. ${advice}`);
  } else if (verdict === "unknown" && puzzle.doubts) {
    showState(verdict, reason, "Reading in doubt");
    // Whoever only wants the solution can still have it shown.
    const asRead = await ask("verdict", "verdict", { puzzle: { ...puzzle, doubts: [] } });
    learn({ isOnly: asRead.verdict === "unique" });
  } else {
    showState(verdict, reason ?? "");
    if (verdict === "none") await showTroubles(puzzle, learn);
    if (verdict === "multiple") await showOpenCells(puzzle, learn);
  }
}

/** A failure in the second round leaves the verdict of the first standing. */
function showFailure(text) {
  const again = buttons(button("Check again", checkAgain));
  if (known.verdict) {
    card("#advice", paragraph(text), again);
  } else {
    showState("error", text);
    card("#advice", again);
  }
}

function checkAgain() {
  forgetVerdict();
  announce();
}

/** Cancels what is being asked, and has the next `showVerdict` ask afresh. */
export function forgetVerdict() {
  cancel("verdict");
  cancel("repair");
  forgetProof();
  known = {};
}

/**
 * Only a new revision asks again, so that typing a title cancels nothing.
 * @param {Puzzle} current
 * @param {() => void} repaint Is called whenever there is more to mark on the board.
 */
export function showVerdict(current, repaint) {
  puzzle = current;
  const about = revisionOf(puzzle);
  if (about !== known.about) {
    forgetVerdict();
    known = { about, manyBlanks: blankRunsOf(puzzle.grid).length > FEW_BLANKS };
    showRepair(JSON.stringify([puzzle.grid, puzzle.digits]));
    showState("checking");
    card("#advice");
    investigate(repaint).catch((error) => report(error, showFailure));
  }
  recheckFill();
}
