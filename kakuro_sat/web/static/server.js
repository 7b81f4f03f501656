// The transport, which carries one question to the engine and its answer back. No other module
// knows that the engine is behind a server. Another transport need only have the same two exports:
//
//   send(name, question, signal)   resolves to the answer, or rejects with words for the user.
//                                  When the signal aborts, it rejects and the engine stops work.
//   Unreachable                    is the error for an engine that is away. The transport tells the
//                                  user so, and dispatches "server-back" when it returns.

import { notify, withdraw } from "../../drawing/player/notices.js";

/** web/app.py hangs up on a longer request, which would look like a server that is away. */
const MOST_MIB = 16;
const BYTES_IN_MIB = 2 ** 20;
const RETRY_MS = 1500;
const GONE =
  "The server is not answering. Your work is kept in this browser, and you can still play. " +
  "Start the workbench again to carry on setting.";

export class Unreachable extends Error {}

let watching = false;

function watchForServer() {
  if (watching) return;
  watching = true;
  let attempt = null;
  const timer = setInterval(async () => {
    attempt?.abort();
    attempt = new AbortController();
    try {
      await send("start", undefined, attempt.signal);
    } catch {
      return;
    }
    clearInterval(timer);
    watching = false;
    withdraw(GONE);
    dispatchEvent(new Event("server-back"));
  }, RETRY_MS);
}

/**
 * @param {string} name One of the QUESTIONS in web/questions.py, or "start".
 * @param {object | Blob | undefined} question
 * @param {AbortSignal} signal Aborting hangs up, upon which the server stops its work.
 * @returns {Promise<any>} The answer's JSON, or a Blob if it is a file.
 */
export async function send(name, question, signal) {
  if (question instanceof Blob && question.size > MOST_MIB * BYTES_IN_MIB) {
    throw new Error(`This file is past the workbench's limit of ${MOST_MIB} MiB.`);
  }
  let response;
  let answer;
  try {
    response = await fetch(`api/${name}`, {
      method: question ? "POST" : "GET",
      body: question instanceof Blob ? question : JSON.stringify(question),
      signal,
    });
    const isJson = response.headers.get("content-type") === "application/json";
    answer = isJson ? await response.json() : await response.blob();
  } catch (error) {
    if (signal.aborted) throw error;
    // The watch's own tries must not bring back a notice that was dismissed.
    if (!watching || name !== "start") notify(GONE);
    watchForServer();
    throw new Unreachable("The server is not answering.");
  }
  if (!response.ok) throw new Error(answer.error ?? `The server failed (${response.status}).`);
  return answer;
}
