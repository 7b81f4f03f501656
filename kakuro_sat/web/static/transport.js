// Carries one question to the engine, and its answer back. No other module knows where the engine
// is. `make site` puts workers.js in the place of server.js below, and that is the only difference
// between the two editions.

import { carry } from "./server.js";

/** As in web/app.py, which hangs up on a longer request. */
const MOST_MIB = 16;
const BYTES_IN_MIB = 2 ** 20;

/** The engine is away. The user has been told so, and "server-back" is dispatched on its return. */
export class Unreachable extends Error {}

/**
 * @param {string} name One of the QUESTIONS in web/questions.py, with any flags after a "?", or
 *   "start".
 * @param {object | Blob | undefined} question
 * @param {AbortSignal} signal When it aborts, this rejects and the engine stops its work.
 * @returns {Promise<any>} The answer's JSON, or a Blob if it is a file. A rejection has words for
 *   the user.
 */
export async function send(name, question, signal) {
  if (question instanceof Blob && question.size > MOST_MIB * BYTES_IN_MIB) {
    throw new Error(`This file is past the workbench's limit of ${MOST_MIB} MiB.`);
  }
  return carry(name, question, signal);
}
