// Shows each question that is taking a while, with a button that stops it.

import { $, button, element, focusBoard } from "#player/ui/page.js";
import { stop, stoppable } from "./questions.js";

/** Most answers come sooner than this, and a line that came and went with each would flicker. */
const SHOW_AFTER_MS = 1000;

/** @type {Map<string, HTMLElement>} By channel. A line is kept, so that no click on it is lost. */
const lines = new Map();

function addLine({ channel, atOnce }) {
  const stopper = button("Stop", () => stop(channel));
  const line = element("p", { hidden: !atOnce }, element("span"), stopper);
  setTimeout(() => line.removeAttribute("hidden"), SHOW_AFTER_MS);
  lines.set(channel, line);
  $("#running").append(line);
}

function removeLine(channel) {
  const line = lines.get(channel);
  if (line.contains(document.activeElement)) focusBoard();
  line.remove();
  lines.delete(channel);
}

function showRunning() {
  const questions = stoppable();
  for (const channel of lines.keys()) {
    if (!questions.some((question) => question.channel === channel)) removeLine(channel);
  }
  for (const question of questions) {
    if (!lines.has(question.channel)) addLine(question);
    lines.get(question.channel).firstChild.textContent = question.doing;
  }
}

export function setUpRunning() {
  // Waiting a turn lets one question follow another on the same line.
  addEventListener("questions-changed", () => setTimeout(showRunning));
}
