// What the dialogs share. A button in the header opens each, its form does the work, and a failure
// is shown in the dialog, which stays open. The failure goes when a field is changed.
//
// Closing a dialog cancels the question on the "dialog" channel. Work on another channel goes on,
// and a failure of it is then a notice.

import { $, focusBoard } from "#player/ui/page.js";
import { cancel, report, stoppable } from "../engine/questions.js";
import { work } from "../library/work.js";

export function tellInDialog(id, text) {
  $(`#${id} output`).value = text;
}

/**
 * @param {string} id
 * @param {object} actions
 * @param {() => void} [actions.prepare] Runs as the dialog opens.
 * @param {(fields: any, choice?: string) => Promise<void>} [actions.submit] Gets the form's
 *   fields by name, and the value of the button that was pressed.
 * @param {string} [actions.channel] The one whose progress the dialog shows while it waits.
 * @param {boolean} [actions.isAboutWork] Closes it if another puzzle takes this one's place.
 */
export function setUpDialog(id, { prepare, submit, channel, isAboutWork }) {
  const dialog = $(`#${id}`);
  const form = $(`#${id} form`);
  /** The submission that the dialog is waiting for, if any. */
  let awaited = null;
  let openedOn = "";
  const say = (text) => tellInDialog(id, text);
  $(`[data-opens=${id}]`).onclick = () => {
    openedOn = work.id;
    dialog.showModal();
    prepare?.();
  };
  addEventListener("work-changed", () => {
    if (isAboutWork && work.id !== openedOn) dialog.close();
  });
  $(`#${id} .cancel`).onclick = () => dialog.close();
  dialog.onclose = () => {
    awaited = null;
    cancel("dialog");
    say("");
    focusBoard();
  };
  form.addEventListener("input", () => {
    if (!awaited) say("");
  });
  addEventListener("questions-changed", () => {
    const question = stoppable().find((one) => one.channel === channel);
    if (awaited && question) say(question.doing);
  });
  form.onsubmit = async (event) => {
    event.preventDefault();
    awaited = event;
    say("Working\u2026");
    try {
      await submit?.(form.elements, event.submitter?.value);
      if (awaited === event) dialog.close();
    } catch (error) {
      if (awaited === event) {
        awaited = null;
        report(error, say);
      } else {
        report(error);
      }
    }
  };
}

/** Resolves once no dialog but this one is open, so that no dialog's puzzle changes under it. */
export async function otherDialogsClosed(id) {
  const other = `dialog[open]:not(#${id})`;
  while ($(other)) {
    await new Promise((resolve) => $(other).addEventListener("close", resolve, { once: true }));
  }
}

/**
 * The second click of a double click must not submit a dialog again. Nor may it land on what lay
 * under a dialog that the first click closed.
 */
export function guardAgainstDoubleClicks() {
  /** @type {Element | null} */
  let firstTarget = null;
  function guard(event) {
    if (event.detail === 1) firstTarget = event.target;
    const dialog = firstTarget?.closest("dialog");
    if (event.detail < 2 || !dialog) return;
    if (dialog.open && firstTarget.closest("button")?.type !== "submit") return;
    event.preventDefault();
    event.stopPropagation();
  }
  addEventListener("mousedown", guard, { capture: true });
  addEventListener("click", guard, { capture: true });
}
