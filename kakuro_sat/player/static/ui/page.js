// Finds and makes the page's elements. Text only ever goes in as text, and never as HTML.

/** @returns {any} The first element that matches, or null. */
export function $(selector) {
  return document.querySelector(selector);
}

/** @returns {any[]} */
export function all(selector) {
  return [...document.querySelectorAll(selector)];
}

/**
 * @param {string} tag
 * @param {object} properties Such as `className` or `onclick`.
 * @param {...(Node | string)} children
 * @returns {any}
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function button(label, act, properties = {}) {
  function onclick(event) {
    // The second tap of a double tap would land on whatever the first one put there.
    const isSecondTap = event.detail > 1;
    if (!isSecondTap) act();
  }
  return element("button", { type: "button", onclick, ...properties }, label);
}

/** A row of buttons. */
export function buttons(...children) {
  return element("p", { className: "buttons" }, ...children);
}

export function paragraph(text, className = "") {
  return element("p", { className }, text);
}

export function heading(text) {
  return element("h3", {}, text);
}

export function focusBoard() {
  $("#board").focus({ preventScroll: true });
}

/**
 * Replaces what is in a card of the side panel. The style sheet hides a card with nothing in it.
 * @param {string} selector
 * @param {...Node} children
 */
export function card(selector, ...children) {
  const hadFocus = $(selector).contains(document.activeElement);
  $(selector).replaceChildren(...children);
  if (hadFocus) focusBoard();
}

/** Says that the work has changed, upon which the page draws itself again. */
export function announce() {
  dispatchEvent(new Event("work-changed"));
}
