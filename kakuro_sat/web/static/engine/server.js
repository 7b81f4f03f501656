// The transport under `serve`: it carries the page's questions to the server. If that stops
// answering, this says so and watches for its return.

import { notify, withdraw } from "#player/ui/notices.js";
import { Bug, Unreachable } from "./errors.js";

const RETRY_MS = 1500;
const GONE =
  "The server is not answering. Your work is kept in this browser, and you can still play. " +
  "Start the workbench again to carry on setting.";

let watchTimer = 0;

async function lookForServer() {
  try {
    await fetch(".", { method: "HEAD", signal: AbortSignal.timeout(RETRY_MS) });
  } catch {
    return;
  }
  clearInterval(watchTimer);
  watchTimer = 0;
  withdraw(GONE);
  dispatchEvent(new Event("server-back"));
}

/**
 * Sends one question to the engine.
 * @param {string} name One of the QUESTIONS in web/questions.py, with any flags after a "?".
 * @param {object | Blob} question
 * @param {AbortSignal} signal When it aborts, this rejects and the engine stops its work.
 * @returns {Promise<any>} The answer's JSON, or a Blob if it is a file. A rejection has words for
 *   the user.
 */
export async function send(name, question, signal) {
  const body = question instanceof Blob ? question : JSON.stringify(question);
  let response;
  let answer;
  try {
    response = await fetch(`api/${name}`, { method: "POST", body, signal });
    const isJson = response.headers.get("content-type") === "application/json";
    answer = isJson ? await response.json() : await response.blob();
  } catch (error) {
    if (signal.aborted) throw error;
    notify(GONE);
    watchTimer ||= setInterval(lookForServer, RETRY_MS);
    throw new Unreachable("The server is not answering.");
  }
  if (answer.bug) throw new Bug(answer.error);
  if (!response.ok) throw new Error(answer.error ?? `The server failed (${response.status}).`);
  return answer;
}
