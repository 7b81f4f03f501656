// Questions to the server. A new one on a channel cancels the old, whose answer is never used.

import { notify, sentence } from "../../drawing/player/page.js";

const GONE = "The server is not answering. Your work is kept in this browser, and you can still play. " +
  "Start the workbench again to carry on setting.";

class Superseded extends Error {}

const pending = new Map();
let watch = 0;

export function cancel(channel) {
  pending.get(channel)?.abort();
}

function watchForServer() {
  if (watch) return;
  notify(GONE);
  watch = setInterval(async () => {
    if (!(await ask("watch", "start").catch(() => null))) return;
    clearInterval(watch);
    watch = 0;
    notify("");
    dispatchEvent(new Event("server-back"));
  }, 1500);
}

export async function ask(channel, name, question) {
  cancel(channel);
  const controller = new AbortController();
  pending.set(channel, controller);
  let response, answer;
  try {
    response = await fetch(`api/${name}`, {
      method: question ? "POST" : "GET",
      body: question instanceof Blob ? question : JSON.stringify(question),
      signal: controller.signal,
    });
    const isJson = response.headers.get("content-type") === "application/json";
    answer = await (isJson ? response.json() : response.blob());
  } catch {
    if (!controller.signal.aborted) {
      watchForServer();
      throw new Error("The server is not answering.");
    }
  }
  if (controller.signal.aborted) throw new Superseded();
  if (!response.ok) throw new Error(answer.error ?? `The server failed (${response.status}).`);
  return answer;
}

// Shows what went wrong with `show`, unless the question was only cancelled.
export function report(error, show = notify) {
  if (!(error instanceof Superseded)) show(sentence(error.message));
}

export const anySeed = () => Math.floor(Math.random() * 2 ** 31);
