// Carries one question to the server, and its answer back. No other module knows that there is a
// server. If it stops answering, this one says so and watches for its return.

import { dismissNotice, notify } from "../../drawing/player/notices.js";

const RETRY_MS = 1500;
const GONE =
  "The server is not answering. Your work is kept in this browser, and you can still play. " +
  "Start the workbench again to carry on setting.";

let watching = false;

function watchForServer() {
  if (watching) return;
  watching = true;
  notify(GONE);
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
    dismissNotice();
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
    watchForServer();
    throw new Error("The server is not answering.");
  }
  if (!response.ok) throw new Error(answer.error ?? `The server failed (${response.status}).`);
  return answer;
}
