// The hint card, and its keys. It opens a stage at a time, stays while the player acts on it, and
// closes by itself once the board is not the one that it speaks of.

import { scrollToCell } from "#player/board/board.js";
import { choresText, stageOverlay, stagesOf } from "#player/hints/hint-stages.js";
import {
  carryOut,
  contradictedCell,
  isStillAt,
  mendsMistake,
  positionOf,
  statusOf,
  taskOf,
} from "#player/hints/hint-steps.js";
import { $, announce, buttons, card, element, heading, paragraph } from "#player/ui/page.js";
import { say } from "#player/ui/phrases.js";
import { errorText } from "#player/ui/words.js";

/** @import { Game } from "#player/game/game.js" */
/** @import { Stage } from "#player/hints/hint-stages.js" */
/** @import { HintSource, TaskStatus, Task } from "#player/hints/hint-steps.js" */
/** @import { Overlay } from "#player/board/looks.js" */

/**
 * The card has either a task or a message in its place.
 * @typedef {object} HintCard
 * @property {number} at The stage that is shown or, while the hint is awaited, the one asked for.
 * @property {boolean} [awaited]
 * @property {string} [message]
 * @property {boolean} [failed] Whether the message is why no hint came.
 * @property {Task} [task]
 * @property {Stage[]} [stages]
 * @property {TaskStatus} [status]
 */

/** Two clicks within this time are one double click. Nobody has read a stage so soon. */
const DOUBLE_CLICK_MS = 250;

/** @type {HintCard | null} This is null while the card is closed. */
let onCard = null;
/** @type {{game: Game, source: HintSource} | null} What was last shown. */
let hinted = null;
let lastClickTime = -Infinity;

export function closeHint() {
  onCard = null;
}

export function closeFailedHint() {
  if (onCard?.failed) closeHint();
}

function isAtStep() {
  return onCard?.status === "open" && onCard.stages[onCard.at].kind === "step";
}

function goToStage(at) {
  onCard.at = Math.max(0, Math.min(at, onCard.stages.length - 1));
  announce();
  $("aside").scrollTop = 0;
  const cells = onCard?.stages[onCard.at].cells ?? [];
  // Where a large board does not fit its frame, this shows as much of the run as there is room for.
  for (const name of [...cells].reverse()) scrollToCell($(`#${name}`));
}

/** Asks until the answer is about the board as it stands, or nobody waits for it. */
async function fetchHint(waiting) {
  for (;;) {
    const position = positionOf(hinted.game);
    const hint = await hinted.source(hinted.game);
    if (onCard !== waiting || isStillAt(hinted.game, position)) return { hint, position };
  }
}

async function askAnew() {
  const earlier = onCard;
  /** @type {HintCard} */
  const waiting = { message: say("player.hint_thinking"), awaited: true, at: 0 };
  onCard = waiting;
  announce();
  const found = await fetchHint(waiting).catch((error) => {
    return { hint: { look: errorText(error), step: null }, position: null };
  });
  // Meanwhile the card may have been closed.
  if (onCard !== waiting) return;
  const { hint, position } = found;
  if (!hint.step) {
    onCard = { message: hint.look, failed: position === null, at: 0 };
    announce();
    return;
  }
  onCard = { task: taskOf(hint, position, hinted.game), stages: stagesOf(hint), at: 0 };
  // A move elsewhere may leave the hint as it was, and then it goes on from where it had got to.
  const isSame = earlier?.status === "open" && earlier.task.hint.step.text === hint.step.text;
  goToStage(isSame ? earlier.at + 1 + waiting.at : waiting.at);
}

/** Opens the next stage or, if the board has changed since the hint was given, a new hint. */
function moreHint() {
  if (onCard?.awaited) {
    onCard.at += 1;
  } else if (onCard?.status === "open" && isStillAt(hinted.game, onCard.task.position)) {
    goToStage(onCard.at + 1);
  } else {
    askAnew();
  }
}

function pressMainButton() {
  if (isAtStep()) carryOut(onCard.task, hinted.game);
  else moreHint();
}

/** @returns {boolean} Whether the key means anything to hints. */
export function pressForHint(key) {
  if (key === "h") {
    moreHint();
  } else if (key === "Enter" && onCard) {
    pressMainButton();
  } else if (key === "g" && onCard?.status === "open") {
    goToStage(onCard.at - 1);
  } else if (key === "Escape" && onCard) {
    closeHint();
    announce();
  } else {
    return false;
  }
  return true;
}

/**
 * Has a button act as a key, but only once for a double click. Every tap of a finger counts, unless
 * it would change the board before the player can have seen how.
 */
export function onHintClick(key) {
  return (event) => {
    event.stopPropagation();
    const isDouble = event.detail > 1 && event.timeStamp - lastClickTime < DOUBLE_CLICK_MS;
    const changesBoard = key === "Enter" && isAtStep();
    // After a click the keys go on working the board. After Enter the button keeps the focus.
    if (event.detail > 0) $("#board").focus({ preventScroll: true });
    if (isDouble && (event.pointerType !== "touch" || changesBoard)) return;
    lastClickTime = event.timeStamp;
    if (!hinted.game.solved && hinted.game.playable) pressForHint(key);
  };
}

/**
 * What the hint adds to a cell.
 * @returns {Overlay}
 */
export function hintOverlay(name, game) {
  if (onCard?.status !== "open") return {};
  return stageOverlay(onCard.stages[onCard.at], onCard.task, game, name);
}

function mainLabel() {
  const { awaited, status, stages, at, task } = onCard;
  if (awaited) return say("player.hint_technique");
  if (status !== "open") return say("player.hint_next");
  if (stages[at].kind === "look") return say("player.hint_technique");
  if (stages[at].kind === "technique") return say("player.hint_step");
  if (stages[at].kind === "link")
    return stages[at + 1].kind === "link" ? say("player.hint_link") : say("player.hint_conclude");
  if (mendsMistake(task.hint.step)) return say("player.hint_erase");
  if (Object.keys(task.hint.step.placed).length > 0) return say("player.hint_write");
  return say("player.hint_mark");
}

function hintTitle() {
  if (onCard.status === "done") return `\u2713 ${say("player.hint_done")}`;
  if (onCard.status === "open") return onCard.stages[onCard.at].title;
  return say("player.hint");
}

/** What a hint tells is in English, and a screen reader must know that in a page of any language. */
function inEnglish(text, className = "") {
  return element("p", { className, lang: "en" }, text);
}

/** A task that is done has no text, which leaves the room to the other cards. */
function hintParagraphs(game) {
  const { message, status, stages, at, task } = onCard;
  if (onCard.awaited) return [paragraph(message)];
  if (!task) return [inEnglish(message)];
  if (status === "done") return [];
  if (status === "overtaken") return [paragraph(say("player.hint_overtaken"))];
  const stage = stages[at];
  if (status === "contradicted" && stage.kind === "step") {
    const name = contradictedCell(task, game);
    const warning = `\u2717 This step rules out the ${game.digitAt(name)} in ${name}.`;
    return [inEnglish(warning, "chores"), inEnglish(stage.text, "step")];
  }
  // Before the step is shown, to say that a digit is against it would give more than was asked for.
  if (status === "contradicted") return [paragraph(say("player.hint_overtaken"))];
  if (stage.kind !== "step") return [inEnglish(stage.text)];
  const chores = choresText(task, game);
  return [inEnglish(stage.text, "step"), ...(chores ? [inEnglish(chores, "chores")] : [])];
}

function hintButton(key, label, properties) {
  return element("button", { type: "button", onclick: onHintClick(key), ...properties }, label);
}

/** The buttons are made once for each opening, so that they keep the focus from stage to stage. */
function openHintCard() {
  const back = say("player.hint_back");
  const close = say("player.hint_close");
  const closeTitle = `${close} (${say("player.key_escape")})`;
  const row = buttons(
    heading(""),
    hintButton("g", "\u2039", { className: "back", ariaLabel: back, title: `${back} (G)` }),
    hintButton("Enter", "", { className: "main", title: say("player.key_enter") }),
    hintButton("Escape", "\u00d7", { ariaLabel: close, title: closeTitle }),
  );
  // The buttons come first, so that they stay put as the text changes.
  card("#hint", row, element("div", { className: "told" }));
}

/** @param {Game} game */
function updateStatus(game) {
  onCard.status = statusOf(onCard.task, game, onCard.status);
  if (onCard.status === "void") closeHint();
}

/**
 * @param {Game} game
 * @param {HintSource} source
 */
export function showHint(game, source) {
  hinted = { game, source };
  if (onCard?.task) updateStatus(game);
  if (!onCard) {
    card("#hint");
    return;
  }
  if (!$("#hint .main")) openHintCard();
  $("#hint h3").textContent = hintTitle();
  $("#hint .main").textContent = mainLabel();
  // A button that is truly disabled would drop the focus.
  $("#hint .back").ariaDisabled = String(onCard.status !== "open" || onCard.at === 0);
  card("#hint .told", ...hintParagraphs(game));
}
