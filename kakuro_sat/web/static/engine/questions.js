// Asks the engine questions, and alone decides whether an answer still applies.
//
// A question is stamped with the puzzle in hand and its revision, which is as much of the puzzle as
// the answer depends on. Once the work no longer has that stamp, the question is stopped and `ask`
// throws. So the code after an `await ask(...)` runs only for the puzzle that asked, as it was when
// it asked, and may edit the work in hand without looking.
//
// Each question goes on a channel, where a new one takes the place of the last.
//
//   while Complete is at work     its `ask`           and `report` says
//   the setter types a title      goes on
//   the setter types a sum        throws Stopped      "Stopped, because the puzzle changed."
//   another puzzle is opened      throws Superseded   nothing, since it would show on that puzzle
//   Stop is pressed               throws Stopped      "Stopped."
//   Complete is pressed again     throws Superseded   nothing, since the new question speaks

import { remark } from "#player/ui/notices.js";
import { announce } from "#player/ui/page.js";
import { errorText } from "#player/ui/words.js";
import { send } from "#transport";
import { puzzleOf, revisionOf } from "../library/sheet.js";
import { sheet, work } from "../library/work.js";
import { Stopped, Superseded, Unreachable } from "./errors.js";

/**
 * @typedef {object} Purpose
 * @property {() => string} [revision] Without one, the answer is about no puzzle of the library.
 * @property {string} [doing] What stands beside Stop if the question takes a while.
 * @property {boolean} [atOnce] Whether that is shown at once, since nothing else says so.
 */
/**
 * @typedef {object} Pending
 * @property {AbortController} controller
 * @property {string} [doing]
 * @property {{id: string, revision: string}} [stamp]
 */
/** @typedef {keyof typeof CHANNELS} Channel */

const SEEDS = 2 ** 31;
/** The name of a sheet's value that is about one cell, such as "fill r2c3". */
const OF_A_CELL = / r\d+c\d+$/;

/** The puzzle as a solver gets it. */
function printedRevision() {
  const { grid, digits } = puzzleOf(sheet());
  return JSON.stringify([grid, digits]);
}

/** The same, with the doubts about its reading and with its theme. */
function judgedRevision() {
  return revisionOf(puzzleOf(sheet()));
}

/** The printed puzzle, with the fill and with who supplied each part. */
export function typedRevision() {
  const names = Object.keys(sheet()).filter((name) => OF_A_CELL.test(name));
  const typed = names.filter((name) => !name.startsWith("doubt ")).sort();
  return printedRevision() + JSON.stringify(typed.map((name) => [name, sheet()[name]]));
}

/** For an answer that is wanted as long as the same puzzle is in hand, however that changes. */
function anyRevision() {
  return "";
}

/** @satisfies {Record<string, Purpose>} */
const CHANNELS = {
  verdict: { revision: judgedRevision, doing: "Checking the puzzle\u2026" },
  proof: { revision: judgedRevision },
  repair: { revision: judgedRevision, doing: "Repairing\u2026" },
  sums: { revision: printedRevision, doing: "Trying each sum\u2026" },
  complete: { revision: typedRevision, doing: "Completing\u2026" },
  judge: { revision: judgedRevision },
  hint: { revision: printedRevision, doing: "Looking for a hint\u2026" },
  check: { revision: printedRevision, doing: "Checking your digits\u2026" },
  generate: { revision: anyRevision, doing: "Making a puzzle\u2026", atOnce: true },
  read: { atOnce: true },
  dialog: {},
  shelf: {},
};

/** @type {Map<Channel, Pending>} */
const pending = new Map();

/** @returns {Purpose} */
function purposeOf(channel) {
  return CHANNELS[channel];
}

function stopOutdated() {
  for (const [channel, { stamp }] of pending) {
    if (!stamp) continue;
    if (stamp.id !== work.id) {
      cancel(channel);
    } else if (stamp.revision !== purposeOf(channel).revision()) {
      stop(channel, "Stopped, because the puzzle changed.");
    }
  }
}

function announcePending() {
  dispatchEvent(new Event("questions-changed"));
}

/**
 * Ends a question for the user, and has its asker say so.
 * @param {Channel} channel
 */
export function stop(channel, why = "Stopped.") {
  pending.get(channel)?.controller.abort(new Stopped(why));
}

/**
 * Ends a question for its asker, in silence.
 * @param {Channel} channel
 */
export function cancel(channel) {
  pending.get(channel)?.controller.abort();
  if (pending.delete(channel)) announcePending();
}

/** The questions under way that the user is told of, and may stop. */
export function stoppable() {
  const told = [...pending].filter(([, { doing }]) => doing);
  return told.map(([channel, { doing }]) => {
    return { channel, doing, atOnce: purposeOf(channel).atOnce };
  });
}

/**
 * @param {Channel} channel
 * @param {string} name One of the QUESTIONS in web/questions.py.
 * @param {object | Blob} question
 * @param {string} [doing] How far the work has got, in place of the channel's own words.
 */
export async function ask(channel, name, question, doing = purposeOf(channel).doing) {
  cancel(channel);
  const { revision } = purposeOf(channel);
  /** @type {Pending} */
  const asked = { controller: new AbortController(), doing };
  if (revision) asked.stamp = { id: work.id, revision: revision() };
  const { signal } = asked.controller;
  pending.set(channel, asked);
  announcePending();
  try {
    const answer = await send(name, question, signal);
    // Another tab may have changed the puzzle, and the browser not yet have said so.
    if (asked.stamp && work.journal.load()) announce();
    stopOutdated();
    signal.throwIfAborted();
    return answer;
  } catch (error) {
    if (pending.get(channel) !== asked) throw new Superseded();
    throw signal.aborted ? signal.reason : error;
  } finally {
    if (pending.get(channel) === asked) {
      pending.delete(channel);
      announcePending();
    }
  }
}

/**
 * Shows what went wrong, unless the question was only cancelled. If the engine was out of reach,
 * the message is taken back when it returns.
 * @param {Error} error
 * @param {(text: string) => void} [show] An empty text clears it. Without this it is a notice.
 */
export function report(error, show) {
  if (error instanceof Superseded) return;
  if (error instanceof Unreachable) {
    // The transport has put up a notice of its own, which says more.
    if (!show) return;
    addEventListener("server-back", () => show(""), { once: true, capture: true });
  }
  (show ?? remark)(errorText(error));
}

export function anySeed() {
  return Math.floor(Math.random() * SEEDS);
}

addEventListener("work-changed", stopOutdated);
