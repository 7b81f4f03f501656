// Small helpers for the page. Text only ever goes in as text.

import { Gone, Superseded, ask } from "./api.js";

/** @returns {any} */
export const $ = (selector) => document.querySelector(selector);

/** @returns {any[]} */
export const all = (selector) => [...document.querySelectorAll(selector)];

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const button = (label, onclick) => element("button", { onclick }, label);
export const paragraph = (text) => element("p", {}, text);
export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
export const sentence = (text) => (/^r\d/.test(text) ? text : text[0].toUpperCase() + text.slice(1));

export function fill(selector, ...children) {
  const hadFocus = $(selector).contains(document.activeElement);
  $(selector).replaceChildren(...children);
  if (hadFocus) $("#board").focus({ preventScroll: true });
}

// A `passing` notice goes with the next change.
export function notify(text, passing = false) {
  if (passing) addEventListener("work-changed", () => $("#notice p").textContent === text && notify(""), { once: true });
  $("#notice p").textContent = text;
  $("#notice").hidden = !text;
}

let waiting = false;

// Shows what went wrong with `show`. A server that has gone is watched for, until it is back.
export function report(error, show = notify) {
  if (error instanceof Superseded) return;
  show(sentence(error.message));
  if (!(error instanceof Gone)) return;
  notify(error.message);
  if (waiting) return;
  waiting = true;
  const watch = setInterval(async () => {
    if (!(await ask("watch", "start").catch(() => null))) return;
    clearInterval(watch);
    waiting = false;
    notify("");
    dispatchEvent(new Event("server-back"));
  }, 1500);
}

export function warn(warnings = []) {
  if (warnings.length) notify(`Check the reading: ${warnings.join("; ")}.`);
}
