// What is pasted or dropped on the page is opened as a puzzle, unless it is a sum, which is typed.

import { remark } from "#player/ui/notices.js";
import { $ } from "#player/ui/page.js";
import { openFiles } from "./opening.js";

const SUM = /^\d\d?$/;
/** A grid has several lines, and a puzz.link address or a Share link has one of these words. */
const PUZZLE = /\n|kakuro|#(puzzle|play|edit)=/;
const TAKES_TEXT = "input:not([type=radio], [type=checkbox]), textarea, dialog";

function receive(files) {
  $("dialog[open]")?.close();
  openFiles(files);
}

function onPaste(event, pressKey) {
  const text = event.clipboardData.getData("text");
  const trimmed = text.trim();
  const files = [...event.clipboardData.files];
  // A spreadsheet copies both its text and a picture of it, and the text is the surer.
  if (files.length > 0 && !trimmed) {
    receive(files);
    return;
  }
  if (event.target.closest?.(TAKES_TEXT)) return;
  if (SUM.test(trimmed)) {
    for (const key of trimmed) pressKey(key);
  } else if (PUZZLE.test(trimmed)) {
    receive([new Blob([text])]);
  } else {
    remark("That is neither a sum nor a puzzle, so nothing was pasted.");
  }
}

/** A folder comes as a file that cannot be read, so this stands in for it with the reason. */
function fileOrRefusal(item) {
  const file = item.getAsFile();
  if (!item.webkitGetAsEntry()?.isDirectory) return file;
  return new Error(`${file.name} is a folder. Drop the files that are in it.`);
}

function onDrop(event) {
  const items = [...event.dataTransfer.items].filter(({ kind }) => kind === "file");
  if (items.length === 0 && event.target.closest?.("input, textarea")) return;
  event.preventDefault();
  const text = event.dataTransfer.getData("text/plain");
  if (items.length > 0) receive(items.map(fileOrRefusal));
  else if (PUZZLE.test(text.trim())) receive([new Blob([text])]);
  else remark("That is not a puzzle, so nothing was opened.");
}

/** @param {(key: string) => void} pressKey Types a key in whichever mode is on. */
export function setUpPasting(pressKey) {
  document.onpaste = (event) => onPaste(event, pressKey);
  // Without this the browser allows no drop.
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = onDrop;
}
