// The picture that a puzzle was read from, beside the reading, with what is in doubt.

import { $, button, card, element, heading, paragraph } from "../../drawing/player/page.js";
import { edit, sheet, work } from "./library.js";
import { keysOf } from "./sheet.js";

const pictures = new Map(); // by puzzle. They are too large to store, so they go with the tab.

export function keepPicture(id, blob) {
  if (blob.type.startsWith("image/")) pictures.set(id, element("img", { src: URL.createObjectURL(blob), alt: "The picture that was read" }));
}

export const isBeingChecked = () => pictures.has(work.id) || keysOf(sheet(), "doubt").length > 0;

export function showPicture() {
  const picture = pictures.get(work.id);
  const doubts = keysOf(sheet(), "doubt").map((key) =>
    element("li", {}, element("span", {}, `${key.slice(6)}: ${sheet()[key]}`), button("It is right", () => edit({ [key]: null }))));
  const enlarge = picture && button("Larger or smaller", () => $("main").classList.toggle("comparing"));
  if (!picture) $("main").classList.remove("comparing");
  card("#picture", picture, enlarge, ...(doubts[0]
    ? [heading("Check the cells marked ?"), element("ul", {}, ...doubts)]
    : [picture && paragraph("Nothing in the reading is in doubt.")]));
}
