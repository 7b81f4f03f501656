// Tells the user something in the corner of the page, or asks them to confirm. There is one notice
// at a time, so a new one replaces the last.

import { $, button, buttons, card, paragraph } from "./page.js";

export function dismissNotice() {
  card("#notice");
}

/**
 * @param {string} text
 * @param {...HTMLElement} offers Buttons to stand beside Dismiss.
 */
export function notify(text, ...offers) {
  if (!text) {
    dismissNotice();
    return;
  }
  card("#notice", paragraph(text), buttons(...offers, button("Dismiss", dismissNotice)));
}

/** Shows a notice that goes with the next change to the work. */
export function remark(text) {
  notify(text);
  function dismissIfStillShown() {
    if ($("#notice p")?.textContent === text) dismissNotice();
  }
  addEventListener("work-changed", dismissIfStillShown, { once: true });
}

/** @returns {Promise<boolean>} Whether the user chose the button that says `verb`. */
export function confirmed(question, verb) {
  const dialog = document.createElement("dialog");
  dialog.ariaLabel = question;
  const no = button("Cancel", () => dialog.close());
  const yes = button(verb, () => dialog.close("yes"));
  dialog.append(paragraph(question), buttons(no, yes));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    };
  });
}
