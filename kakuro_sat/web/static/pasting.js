// What is pasted or dropped on the page is opened as a puzzle, unless it is a sum, which is typed.

import { notify } from "../../drawing/player/notices.js";
import { $ } from "../../drawing/player/page.js";
import { openFile } from "./opening.js";
import { report } from "./questions.js";

const SUM = /^\d\d?$/;
/** A grid has several lines, and an address of puzz.link has this word. */
const PUZZLE = /\n|kakuro/;

function receive(file) {
  notify("Reading\u2026");
  openFile(file).catch(report);
}

function closeDialogAndReceive(file) {
  $("dialog[open]")?.close();
  // A dialog cancels the question on its channel as it closes, so the reading starts after that.
  setTimeout(() => receive(file));
}

function onPaste(event, pressKey) {
  const text = event.clipboardData.getData("text");
  const trimmed = text.trim();
  const [file] = event.clipboardData.files;
  // A spreadsheet copies both its text and a picture of it, and the text is the surer.
  if (file && !trimmed) {
    closeDialogAndReceive(file);
    return;
  }
  if (event.target.closest?.("input, textarea, dialog")) return;
  if (SUM.test(trimmed)) {
    for (const key of trimmed) pressKey(key);
  } else if (PUZZLE.test(trimmed)) {
    receive(new Blob([text]));
  } else {
    notify("That is neither a sum nor a puzzle, so nothing was pasted.");
  }
}

function onDrop(event) {
  const [file] = event.dataTransfer.files;
  if (!file) return;
  event.preventDefault();
  closeDialogAndReceive(file);
}

/** @param {(key: string) => void} pressKey Types a key in whichever mode is on. */
export function setUpPasting(pressKey) {
  document.onpaste = (event) => onPaste(event, pressKey);
  // Without this the browser allows no drop.
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = onDrop;
}
