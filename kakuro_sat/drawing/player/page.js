// Small helpers for the page. Text only ever goes in as text.

/** @returns {any} */
export const $ = (selector) => document.querySelector(selector);

/** @returns {any[]} */
export const all = (selector) => [...document.querySelectorAll(selector)];

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// The second tap of a double tap would land on whatever the first one put there.
export const button = (label, act, properties = {}) =>
  element("button", { type: "button", onclick: (event) => event.detail > 1 || act(), ...properties }, label);
export const buttons = (...children) => element("p", { className: "buttons" }, ...children);
export const paragraph = (text, className = "") => element("p", { className }, text);
export const heading = (text) => element("h3", {}, text);
export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
export const sentence = (text) => (/^r\d/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1));
export const labelOf = ({ title, author }) => [title, author].filter(Boolean).join(", by ");
export const focusBoard = () => $("#board").focus({ preventScroll: true });

// A card with nothing in it is not shown.
export function card(selector, ...children) {
  const hadFocus = $(selector).contains(document.activeElement);
  $(selector).replaceChildren(...children.filter(Boolean));
  if (hadFocus) focusBoard();
}

export function notify(text, ...offers) {
  if (!text) return card("#notice");
  card("#notice", paragraph(text), buttons(...offers, button("Dismiss", () => notify(""))));
}

// A notice that goes with the next change.
export function remark(text) {
  notify(text);
  addEventListener("work-changed", () => $("#notice p")?.textContent === text && notify(""), { once: true });
}

export function confirmed(question, verb) {
  const dialog = element("dialog", { ariaLabel: question }, paragraph(question));
  dialog.append(buttons(button("Cancel", () => dialog.close()), button(verb, () => dialog.close("yes"))));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    };
  });
}
