// Tells the user something below the cards, or asks them to confirm. A notice has room of its own,
// so it covers nothing. There is one at a time, and a new one replaces the last.

import { $, button, buttons, card, paragraph } from "#player/ui/page.js";
import { say } from "#player/ui/phrases.js";

function dismissNotice() {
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
  card(
    "#notice",
    paragraph(text),
    buttons(...offers, button(say("player.dismiss"), dismissNotice)),
  );
}

/** Takes a notice away, unless another has taken its place already. */
export function withdraw(text) {
  if ($("#notice p")?.textContent === text) dismissNotice();
}

/**
 * Has a notice go as soon as a change to the work takes its cause away.
 * @param {string} text
 * @param {() => boolean} stillHolds
 */
export function keepWhile(text, stillHolds) {
  function check() {
    if (stillHolds()) return;
    withdraw(text);
    removeEventListener("work-changed", check);
  }
  addEventListener("work-changed", check);
}

/** Shows a notice that goes with the next change to the work. */
export function remark(text) {
  notify(text);
  keepWhile(text, () => false);
}

/** @returns {Promise<boolean>} Whether the user chose the button that says `verb`. */
export function confirmed(question, verb) {
  const dialog = document.createElement("dialog");
  dialog.ariaLabel = question;
  const no = button(say("player.cancel"), () => dialog.close());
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
