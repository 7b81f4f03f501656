// Shows the picture that a puzzle was read from beside the reading, with what is in doubt.

import { $, button, card, element, heading, paragraph } from "../../drawing/player/page.js";
import { settlingDoubt } from "./editing.js";
import { cellsWith } from "./sheet.js";
import { edit, sheet, work } from "./work.js";

/** @type {Map<string, HTMLElement>} By puzzle. They are too large to store, so go with the tab. */
const pictures = new Map();

/** @param {Blob} file */
export function keepPicture(id, file) {
  if (!file.type.startsWith("image/")) return;
  const src = URL.createObjectURL(file);
  pictures.set(id, element("img", { src, alt: "The picture that was read" }));
}

/** Whether the puzzle in hand is a reading that the setter may still have to check. */
export function isBeingChecked() {
  return pictures.has(work.id) || cellsWith(sheet(), "doubt").length > 0;
}

function doubtItem(name) {
  const why = sheet()[`doubt ${name}`];
  const confirm = button("It is right", () => edit(settlingDoubt(name)));
  return element("li", {}, element("span", {}, `${name}: ${why}`), confirm);
}

export function showPicture() {
  const picture = pictures.get(work.id);
  const doubts = cellsWith(sheet(), "doubt").map(doubtItem);
  const contents = [];
  if (picture) {
    const resize = button("Larger or smaller", () => $("main").classList.toggle("comparing"));
    contents.push(picture, resize);
  } else {
    $("main").classList.remove("comparing");
  }
  if (doubts.length > 0) {
    contents.push(heading("Check the cells marked ?"), element("ul", {}, ...doubts));
  } else if (picture) {
    contents.push(paragraph("Nothing in the reading is in doubt."));
  }
  card("#picture", ...contents);
}
