// The Puzzles dialog lists the library. It opens, renames and deletes puzzles, and backs them up.

import { askToPersist } from "#player/game/storage.js";
import { $, all, button, element } from "#player/ui/page.js";
import { counted, timeText } from "#player/ui/words.js";
import { lastBackup, makeBackup } from "../library/backup.js";
import { deletedPuzzles, deletePuzzle, undelete } from "../library/deleted.js";
import {
  aboutOf,
  gameOf,
  isInLibrary,
  isStored,
  lastChanged,
  listed,
  nameOfPuzzle,
  playJournal,
  sheetJournal,
  sourceOf,
} from "../library/library.js";
import { PUZZLES } from "../library/records.js";
import { sizeOf } from "../library/sheet.js";
import { open, resume, work } from "../library/work.js";
import { setUpDialog, tellInDialog } from "./dialogs.js";
import { download } from "./saving.js";
import { judgeAll, stateOf, stopJudging } from "./shelf-grades.js";
import { thumbnailOf } from "./thumbnail.js";

/** Whether the browser has promised to keep the storage. It is null until it has been asked. */
let isPersistent = null;

function dateText(milliseconds) {
  return new Date(milliseconds).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

function progressOf(game) {
  if (game.solved) return `solved in ${timeText(game.seconds)}`;
  if (!game.begun) return "";
  const filled = game.cells.length - game.emptyCells().length;
  return `${filled} of ${game.cells.length} filled, ${timeText(game.seconds)}`;
}

function lineOf(...facts) {
  return facts.filter(Boolean).join(" \u00b7 ");
}

/** Its size, its verdict and grade, and how far its game has got. */
function factsOf(id, game) {
  const { rows, cols } = sizeOf(game.puzzle.grid);
  return lineOf(`${rows}\u00d7${cols}`, stateOf(id, game.puzzle), progressOf(game));
}

/** Where it came from, unless that is its name, and when it was last changed. */
function historyOf(id) {
  const source = sourceOf(id) === nameOfPuzzle(id) ? "" : sourceOf(id);
  const version = aboutOf(id).isOtherVersion ? "second version" : "";
  return lineOf(source, version, dateText(lastChanged(id)));
}

function itemOf(id) {
  return all("#shelf li").find((item) => item.dataset.id === id);
}

function reopen(id) {
  if (!isInLibrary(id)) {
    showShelf();
    tellInDialog("library-dialog", "That puzzle was deleted in another tab.");
    return;
  }
  open(id);
  $("#library-dialog").close();
}

/** A name is the puzzle's title, so renaming is an edit that Set can undo. */
function startRenaming(id) {
  const { title = "" } = sheetJournal(id).values;
  const field = element("input", { value: title, ariaLabel: "Title" });
  field.maxLength = $("#title").maxLength;
  field.placeholder = nameOfPuzzle(id);
  function finish() {
    showShelf();
    itemOf(id)?.querySelector(".rename").focus();
  }
  function rename() {
    const typed = field.value.trim();
    if (typed !== title && isInLibrary(id)) sheetJournal(id).edit({ title: typed });
    finish();
  }
  field.onkeydown = (event) => {
    if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
    // Either key would otherwise close the dialog.
    event.preventDefault();
    if (event.key === "Enter") rename();
    else finish();
  };
  itemOf(id).replaceChildren(field, button("Done", rename), button("Cancel", finish));
  field.focus();
  field.select();
}

function deleteFromShelf(id) {
  deletePuzzle(id);
  if (id === work.id) resume(work.mode);
  showShelf();
  $("#deleted button")?.focus();
}

function shelfItem(id) {
  const game = gameOf(id);
  const name = nameOfPuzzle(id);
  const words = element(
    "span",
    {},
    element("b", {}, name),
    element("small", { className: "facts" }, factsOf(id, game)),
    element("small", {}, historyOf(id)),
  );
  if (!isStored(id)) words.append(element("small", { className: "unstored" }, "Not stored"));
  const entry = button(thumbnailOf(game), () => reopen(id), {
    className: "entry",
    ariaCurrent: String(id === work.id),
  });
  entry.append(words);
  const actions = element(
    "span",
    { className: "actions" },
    button("Rename", () => startRenaming(id), { className: "rename", ariaLabel: `Rename ${name}` }),
    button("Delete", () => deleteFromShelf(id), { ariaLabel: `Delete ${name}` }),
  );
  const item = element("li", {}, entry, actions);
  item.dataset.id = id;
  return item;
}

function deletedItem(deleted) {
  function bringBack() {
    undelete(deleted);
    if (!isInLibrary(work.id)) resume(work.mode);
    showShelf();
    itemOf(deleted.record.id)?.querySelector(".entry").focus();
  }
  const words = element("span", {}, `Deleted "${deleted.name}". It is gone when this tab closes.`);
  const undo = button("Undo", bringBack, { ariaLabel: `Undo deleting ${deleted.name}` });
  return element("li", {}, words, undo);
}

/** How safe the work is: when it was backed up, and whether the browser keeps it. */
function safetyOf(ids) {
  const sentences = [];
  const backedUp = lastBackup();
  if (backedUp) {
    const newer = ids.filter((id) => lastChanged(id) > backedUp).length;
    const since = newer > 0 ? `, with ${counted(newer, "puzzle")} changed since` : "";
    sentences.push(`Last backup: ${dateText(backedUp)}${since}.`);
  } else {
    sentences.push("No backup has been made here.");
  }
  if (!ids.every(isStored)) {
    sentences.push("The browser's storage is full or blocked: a reload loses what is not stored.");
  } else if (isPersistent) {
    sentences.push("The browser keeps your work until its site data is cleared.");
  } else {
    sentences.push("The browser may clear your work to make room.");
  }
  return sentences.join(" ");
}

function showShelf() {
  const ids = listed();
  const items = ids.map(shelfItem);
  if (items.length === 0) items.push(element("li", {}, "Whatever you make or open is kept here."));
  $("#shelf").replaceChildren(...items);
  $("#deleted").replaceChildren(...deletedPuzzles().map(deletedItem));
  $("#safety").textContent = safetyOf(ids);
  judgeAll(ids, (id) => {
    const facts = itemOf(id)?.querySelector(".facts");
    if (facts) facts.textContent = factsOf(id, gameOf(id));
  }).catch((bug) => tellInDialog("library-dialog", bug.message));
}

function backUp() {
  const file = makeBackup();
  download(file, file.name);
  $("#safety").textContent = safetyOf(listed());
  tellInDialog("library-dialog", `Downloading ${file.name}. Open merges it back.`);
}

/** Some browsers put the question to the user, so it waits until there is work to keep. */
async function askOnceToPersist() {
  if (isPersistent !== null || !isInLibrary(work.id)) return;
  isPersistent = false;
  isPersistent = await askToPersist();
}

/** A game's clock is stored each second, and is no reason to draw the list again. */
function followOtherTab({ key }) {
  if (!$("#library-dialog").open || $("#shelf input")) return;
  const isOfPuzzle = key?.startsWith(PUZZLES.prefix);
  if (isOfPuzzle && !key.endsWith(PUZZLES.clock)) showShelf();
}

/** Whether a puzzle has edits or moves that are neither in the storage nor in a backup. */
function isOnlyInMemory(id) {
  if (isStored(id) || lastChanged(id) <= lastBackup()) return false;
  return sheetJournal(id).past.length + playJournal(id).past.length > 0;
}

/** Has the browser ask before the tab is closed or reloaded, if work would go with it. */
function guardUnstoredWork(event) {
  if (PUZZLES.ids().some(isOnlyInMemory)) event.preventDefault();
}

export function setUpShelf() {
  setUpDialog("library-dialog", { prepare: showShelf });
  $("#library-dialog").addEventListener("close", stopJudging);
  $("#back-up").onclick = backUp;
  addEventListener("work-changed", askOnceToPersist);
  addEventListener("storage", followOtherTab);
  addEventListener("beforeunload", guardUnstoredWork);
}
