// The hint card opens a stage at a time, so that a player takes only as much help as they want:
// where to look, then the technique, then the step. It stays while the player acts on it.

import { scrollToCell } from "./board.js";
import { applyHint, candidatesAt, isDone } from "./hint-steps.js";
import { $, announce, button, buttons, card, heading, paragraph } from "./page.js";
import { counted, sentence } from "./words.js";

/** @import { Game } from "./game.js" */
/** @import { Hint, HintSource, Step } from "./hint-steps.js" */
/** @import { Overlay } from "./looks.js" */

const STAGE = { look: 1, technique: 2, step: 3 };

/**
 * The card has either a hint or a message in its place. This is null while the card is closed.
 * @type {{hint?: Hint, stage?: number, done?: boolean, message?: string} | null}
 */
let onCard = null;

export function closeHint() {
  onCard = null;
}

/** @param {HintSource} source */
async function fetchHint(game, source) {
  try {
    const hint = await source(game);
    if (!hint.step) return { message: hint.look };
    return { hint, stage: STAGE.look, done: false };
  } catch (error) {
    return { message: sentence(error.message) };
  }
}

/**
 * Opens the next stage, or else asks for a new hint.
 * @param {Game} game
 * @param {HintSource} source
 */
export async function moreHint(game, source) {
  if (onCard?.hint && !onCard.done) {
    onCard.stage = Math.min(STAGE.step, onCard.stage + 1);
  } else {
    const waiting = { message: "Thinking\u2026" };
    onCard = waiting;
    announce();
    const next = await fetchHint(game, source);
    // Meanwhile the card may have been closed, or another hint asked for.
    if (onCard !== waiting) return;
    onCard = next;
  }
  announce();
  $("aside").scrollTop = 0;
  const firstName = onCard.hint?.step.cells[0];
  const firstCell = firstName ? $(`#${firstName}`) : null;
  if (firstCell) scrollToCell(firstCell);
}

/**
 * What the hint adds to a cell.
 * @returns {Overlay}
 */
export function hintOverlay(name, game) {
  if (!onCard?.hint || onCard.done) return {};
  const { hint, stage } = onCard;
  if (!hint.step.cells.includes(name)) return {};
  const hasCandidates = name in hint.candidates || name in hint.step.removed;
  if (stage !== STAGE.step || !hasCandidates) return { focus: true };
  return {
    focus: true,
    candidates: candidatesAt(hint, game, name),
    struck: hint.step.removed[name],
  };
}

/** @param {Step} step */
function applyLabel(step) {
  if (step.technique.startsWith("wrong")) return "Erase it";
  if (Object.keys(step.placed).length > 0) return "Write it in";
  return "Mark it";
}

function mainHintButton(game, source) {
  const { hint, stage, done } = onCard;
  const more = () => moreHint(game, source);
  const main = { className: "main" };
  if (done) return button("Next hint", more, main);
  if (stage === STAGE.look) return button("Which technique?", more, main);
  if (stage === STAGE.technique) return button("Show the step", more, main);
  return button(applyLabel(hint.step), () => applyHint(hint, game), main);
}

/** @param {Hint} hint */
function techniqueText({ step, idea, distance }) {
  const text = `${sentence(step.technique.replace("-", " "))}: ${idea}`;
  if (distance > 1) {
    return `${text} The next digit is ${counted(distance - 1, "step")} beyond this one.`;
  }
  return text;
}

/** What this stage tells, and then in grey what the stage before it told. */
function stageParagraphs(hint, stage) {
  if (stage === STAGE.look) return [paragraph(hint.look)];
  if (stage === STAGE.technique) {
    return [paragraph(techniqueText(hint)), paragraph(hint.look, "soft")];
  }
  return [paragraph(hint.step.text, "step"), paragraph(techniqueText(hint), "soft")];
}

/**
 * @param {Game} game
 * @param {HintSource} source
 */
export function showHint(game, source) {
  if (!onCard) {
    card("#hint");
    return;
  }
  const { hint, stage, message } = onCard;
  const close = button("Close", () => {
    closeHint();
    announce();
  });
  if (!hint) {
    card("#hint", buttons(heading("Hint"), close), paragraph(message));
    return;
  }
  // Once wrong marks are erased the hint stays done, even when the cell is marked afresh.
  const staysDone = onCard.done && hint.step.technique === "wrong-marks";
  onCard.done = staysDone || isDone(hint, game);
  const title = heading(onCard.done ? "\u2713 Done" : "Hint");
  // The buttons come first, so that they stay put as the text grows.
  card(
    "#hint",
    buttons(title, mainHintButton(game, source), close),
    ...stageParagraphs(hint, stage),
  );
}
