// Asks the engine questions, and sees to it that an answer that is out of date is never used.
//
// Each question goes on a channel, and a new one cancels the last on that channel. If the setter
// types twice, the first `ask("verdict", ...)` throws Superseded, however late its answer comes. So
// the code after an `await ask(...)` runs only for the latest question.

import { notify } from "../../drawing/player/notices.js";
import { sentence } from "../../drawing/player/words.js";
import { send } from "./server.js";

/**
 * @typedef {"start" | "verdict" | "repair" | "sums" | "complete" | "judge" | "hint" | "dialog"}
 *   Channel "judge" is for the grade in Play, and "dialog" for making, opening and saving.
 */

const SEEDS = 2 ** 31;

class Superseded extends Error {}

/** @type {Map<Channel, AbortController>} */
const latest = new Map();

/** @param {Channel} channel */
export function cancel(channel) {
  latest.get(channel)?.abort();
}

/**
 * @param {Channel} channel
 * @param {string} name One of the QUESTIONS in web/questions.py, or "start".
 * @param {object | Blob} [question]
 */
export async function ask(channel, name, question) {
  cancel(channel);
  const controller = new AbortController();
  latest.set(channel, controller);
  try {
    const answer = await send(name, question, controller.signal);
    controller.signal.throwIfAborted();
    return answer;
  } catch (error) {
    if (controller.signal.aborted) throw new Superseded();
    throw error;
  }
}

/**
 * Shows what went wrong, unless the question was only cancelled.
 * @param {Error} error
 * @param {(text: string) => void} show
 */
export function report(error, show = notify) {
  if (!(error instanceof Superseded)) show(sentence(error.message));
}

export function anySeed() {
  return Math.floor(Math.random() * SEEDS);
}
