// What the dialogs share. A button in the header opens each, its form does the work, and a failure
// is shown in the dialog, which stays open. Closing a dialog cancels its question.

import { $, focusBoard } from "../../drawing/player/page.js";
import { cancel, report } from "./questions.js";

/**
 * @param {string} id
 * @param {object} actions
 * @param {() => void} [actions.prepare] Runs just before the dialog opens.
 * @param {(fields: any, choice?: string) => Promise<void>} [actions.submit] Gets the form's
 *   fields by name, and the value of the button that was pressed.
 */
export function setUpDialog(id, { prepare, submit }) {
  const dialog = $(`#${id}`);
  const form = $(`#${id} form`);
  const output = $(`#${id} output`);
  function say(text) {
    output.value = text;
  }
  $(`[data-opens=${id}]`).onclick = () => {
    prepare?.();
    dialog.showModal();
  };
  $(`#${id} .cancel`).onclick = () => dialog.close();
  dialog.onclose = () => {
    cancel("dialog");
    say("");
    focusBoard();
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    say("Working\u2026");
    try {
      await submit?.(form.elements, event.submitter?.value);
      dialog.close();
    } catch (error) {
      report(error, say);
    }
  };
}
