// Questions to the server. A new one on a channel cancels the old, whose answer is never used.

const GONE = "The server is not answering. Your work is kept in this browser: " +
  "start kakuro-sat serve again, and carry on here.";

export class Superseded extends Error {}
export class Gone extends Error {}

const pending = new Map();

export function cancel(channel) {
  pending.get(channel)?.abort();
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
    if (!controller.signal.aborted) throw new Gone(GONE);
  }
  if (controller.signal.aborted) throw new Superseded();
  if (!response.ok) throw new Error(answer.error ?? `The server failed (${response.status}).`);
  return answer;
}
