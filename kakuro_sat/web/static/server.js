// Carries the page's questions to the server. If it stops answering, this says so and watches for
// its return.

import { notify, withdraw } from "../../player/static/notices.js";
import { Unreachable } from "./transport.js";

const RETRY_MS = 1500;
const GONE =
  "The server is not answering. Your work is kept in this browser, and you can still play. " +
  "Start the workbench again to carry on setting.";

let watching = false;

function watchForServer() {
  if (watching) return;
  watching = true;
  let attempt = null;
  const timer = setInterval(async () => {
    attempt?.abort();
    attempt = new AbortController();
    try {
      await carry("start", undefined, attempt.signal);
    } catch {
      return;
    }
    clearInterval(timer);
    watching = false;
    withdraw(GONE);
    dispatchEvent(new Event("server-back"));
  }, RETRY_MS);
}

/** Takes and gives what `send` in transport.js does. An abort hangs up, which stops the server. */
export async function carry(name, question, signal) {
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
