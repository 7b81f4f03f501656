// The Settings card of Set mode has the puzzle's size, its range of digits, its title and its
// author.

import { facts } from "#player/ui/facts.js";
import { remark } from "#player/ui/notices.js";
import { $ } from "#player/ui/page.js";
import { counted } from "#player/ui/words.js";
import { CLUE_EDGE, countOutOfSight, puzzleOf, sizeOf } from "../library/sheet.js";
import { edit, sheet } from "../library/work.js";
import { setter } from "./setter-state.js";

/** @import { Puzzle } from "#player/game/grid.js" */

/** @param {Puzzle} puzzle */
export function showSettings({ grid, digits, title, author }) {
  for (const [id, value] of Object.entries({ ...sizeOf(grid), digits, title, author })) {
    const field = $(`#${id}`);
    const isBeingTyped = document.activeElement === field && document.hasFocus();
    if (!isBeingTyped) field.value = value;
  }
  $("#settings output").value = "";
}

/** Puts back the number that the puzzle has, and says which the field takes. */
function refuse(field) {
  const { grid, digits } = puzzleOf(sheet());
  field.value = { ...sizeOf(grid), digits }[field.id];
  $("#settings output").value = `That must be a whole number from ${field.min} to ${field.max}.`;
}

/** A field's id is its name in the sheet. */
function changeNumber(field, value) {
  if (!field.checkValidity()) {
    refuse(field);
    return;
  }
  const changed = edit({ [field.id]: value });
  const hidden = countOutOfSight(sheet());
  if (changed && hidden > 0) {
    const numbers = counted(hidden, "number");
    remark(`This leaves out ${numbers} that you typed. Change it back, and nothing is lost.`);
  }
}

/** All that is typed before the field loses the focus is one undo step. */
function changeText(field) {
  const continued = setter.typing?.key === field.id;
  edit({ [field.id]: field.value }, continued);
  setter.typing = { key: field.id };
}

/** The cards above this one grow and shrink as it is typed in, so the panel scrolls to match. */
function keepInPlace(card) {
  const panel = $("aside");
  let heldTop = 0;
  function noteTop() {
    heldTop = card.getBoundingClientRect().top;
  }
  card.addEventListener("focusin", noteTop);
  panel.addEventListener("scroll", noteTop);
  const watcher = new ResizeObserver(() => {
    if (!card.contains(document.activeElement)) return;
    panel.scrollTop += card.getBoundingClientRect().top - heldTop;
    // A notice may have taken the room where the field was.
    document.activeElement.scrollIntoView({ block: "nearest" });
  });
  watcher.observe(panel);
  for (const sibling of card.parentElement.children) watcher.observe(sibling);
}

export function setUpSettings() {
  for (const field of [$("#rows"), $("#cols")]) {
    field.max = facts.largest;
    field.onchange = () => changeNumber(field, field.valueAsNumber + CLUE_EDGE);
  }
  const digits = $("#digits");
  digits.onchange = () => changeNumber(digits, digits.valueAsNumber);
  for (const field of [$("#title"), $("#author")]) {
    field.oninput = () => changeText(field);
    field.onblur = () => {
      setter.typing = null;
    };
  }
  keepInPlace($("#settings"));
}
