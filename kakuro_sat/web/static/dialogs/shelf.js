// The Puzzles dialog lists the library. It finds, opens, renames and deletes puzzles, and backs them up.

import { askToPersist } from "#player/game/storage.js";
import { $, button, element } from "#player/ui/page.js";
import { counted, timeText } from "#player/ui/words.js";
import { lastBackup, makeBackup } from "../library/backup.js";
import { deletePuzzles, deletions, undelete } from "../library/deleted.js";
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
import { clearSearch, hideUnwanted, sorted } from "./shelf-search.js";
import { thumbnailOf } from "./thumbnail.js";

/** @import { Row } from "./shelf-search.js" */

/** Another tab may change hundreds of keys at once, and the list is drawn once for them all. */
const FOLLOW_AFTER_MS = 100;
const DATES = new Intl.DateTimeFormat([], { dateStyle: "medium", timeStyle: "short" });

/** @type {Row[]} */
let rows = [];
/** The ids of the puzzles whose boxes are ticked. */
const ticked = new Set();
let followTimer = 0;
/** Whether the browser has promised to keep the storage. It is null until it has been asked. */
let isPersistent = null;

function progressOf(game) {
  if (game.solved) return `solved in ${timeText(game.seconds)}`;
  if (!game.begun) return "";
  const filled = game.cells.length - game.emptyCells().length;
  return `${filled} of ${game.cells.length} filled, ${timeText(game.seconds)}`;
}

function lineOf(...facts) {
  return facts.filter(Boolean).join(" \u00b7 ");
}

/** What the search and the filters go by, and the line of `facts` that shows it. */
function descriptionOf(id, game) {
  const name = nameOfPuzzle(id);
  const { rows, cols } = sizeOf(game.puzzle.grid);
  const size = `${rows}\u00d7${cols}`;
  const { verdict, grade } = stateOf(id, game.puzzle);
  let progress = game.begun ? "begun" : "not begun";
  if (game.solved) progress = "solved";
  const facts = lineOf(size, [verdict, grade].filter(Boolean).join(", "), progressOf(game));
  const text = lineOf(name, sourceOf(id), size, grade);
  return { name, text, cells: rows * cols, verdict, grade, progress, facts };
}

/** Where it came from, unless that is its name, and when it was last changed. */
function historyOf(id) {
  const source = sourceOf(id) === nameOfPuzzle(id) ? "" : sourceOf(id);
  const version = aboutOf(id).isOtherVersion ? "second version" : "";
  return lineOf(source, version, DATES.format(lastChanged(id) || 0));
}

function itemOf(id) {
  return rows.find((row) => row.id === id)?.item;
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

/** A name is the puzzle's title. It is stored as it is typed, as one edit that Set can undo. */
function startRenaming(id) {
  if ($("#shelf .title")) showShelf();
  const journal = sheetJournal(id);
  const field = element("input", { className: "title", ariaLabel: "Title" });
  field.value = journal.values.title ?? "";
  field.maxLength = $("#title").maxLength;
  field.placeholder = nameOfPuzzle(id);
  let isEdited = false;
  field.oninput = () => {
    if (isInLibrary(id) && journal.edit({ title: field.value.trim() }, isEdited)) isEdited = true;
  };
  function finish() {
    showShelf();
    itemOf(id)?.querySelector(".rename").focus();
  }
  function cancel() {
    if (isEdited && isInLibrary(id)) journal.undo();
    finish();
  }
  field.onkeydown = (event) => {
    if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
    // Either key would otherwise close the dialog.
    event.preventDefault();
    if (event.key === "Enter") finish();
    else cancel();
  };
  itemOf(id)?.replaceChildren(field, button("Done", finish), button("Cancel", cancel));
  field.focus();
  field.select();
}

function deleteFromShelf(ids) {
  deletePuzzles(ids);
  if (ids.includes(work.id)) resume(work.mode);
  showShelf();
  $("#deleted button")?.focus();
}

function setTicked(id, isTicked) {
  if (isTicked) ticked.add(id);
  else ticked.delete(id);
}

/** @returns {Row} */
function rowOf(id) {
  const game = gameOf(id);
  const description = descriptionOf(id, game);
  const { name, facts } = description;
  const box = element("input", { type: "checkbox", className: "box", ariaLabel: `Select ${name}` });
  box.onchange = () => {
    setTicked(id, box.checked);
    showFound();
  };
  const words = element(
    "span",
    {},
    element("b", {}, name),
    element("small", { className: "facts" }, facts),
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
    button("Delete", () => deleteFromShelf([id]), { ariaLabel: `Delete ${name}` }),
  );
  return { id, box, item: element("li", {}, box, entry, actions), ...description };
}

function deletionItem(deletion) {
  const [{ name, record }] = deletion;
  function bringBack() {
    undelete(deletion);
    if (!isInLibrary(work.id)) resume(work.mode);
    showShelf();
    itemOf(record.id)?.querySelector(".entry").focus();
  }
  const isOne = deletion.length === 1;
  const what = isOne ? name : counted(deletion.length, "puzzle");
  const words = `Deleted ${isOne ? `"${what}"` : what}. Undo lasts until this tab closes.`;
  const undo = button("Undo", bringBack, { ariaLabel: `Undo deleting ${what}` });
  return element("li", {}, element("span", {}, words), undo);
}

function foundRows() {
  return rows.filter(({ item }) => !item.hidden);
}

/** Shows the rows that are asked for. A hidden row loses its tick, so none is deleted unseen. */
function showFound() {
  hideUnwanted(rows);
  const found = foundRows();
  const foundIds = new Set(found.map(({ id }) => id));
  for (const id of ticked) setTicked(id, foundIds.has(id));
  for (const { id, box } of rows) box.checked = ticked.has(id);
  $("#tick-all").checked = ticked.size > 0 && ticked.size === found.length;
  $("#delete-ticked").disabled = ticked.size === 0;
  $("#delete-ticked").textContent = `Delete ${ticked.size || ""} selected`;
  const part = found.length < rows.length ? `${found.length} of ` : "";
  const unjudged = rows.filter(({ verdict }) => !verdict).length;
  const waiting = unjudged > 0 ? `, ${unjudged} with no verdict yet` : "";
  $("#shelf-count").textContent = part + counted(rows.length, "puzzle") + waiting;
}

function showInOrder() {
  const items = sorted(rows).map(({ item }) => item);
  if (items.length === 0) items.push(element("li", {}, "Whatever you make or open is kept here."));
  $("#shelf").replaceChildren(...items);
  showFound();
}

function showJudged(id) {
  const row = rows.find((one) => one.id === id);
  const description = descriptionOf(id, gameOf(id));
  Object.assign(row, description);
  row.item.querySelector(".facts")?.replaceChildren(description.facts);
  // Its grade may give it another place. The other rows stay, so that none loses a click.
  const inOrder = sorted(rows);
  const next = inOrder[inOrder.indexOf(row) + 1]?.item ?? null;
  if (row.item.nextSibling !== next) $("#shelf").insertBefore(row.item, next);
  showFound();
}

/** How safe the work is: when it was backed up, and whether the browser keeps it. */
function safetyOf(ids) {
  const sentences = [];
  const backedUp = lastBackup();
  if (backedUp) {
    const newer = ids.filter((id) => lastChanged(id) > backedUp).length;
    const since = newer > 0 ? `, with ${counted(newer, "puzzle")} changed since` : "";
    sentences.push(`Last backup: ${DATES.format(backedUp)}${since}.`);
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
  rows = ids.map(rowOf);
  showInOrder();
  $("#deleted").replaceChildren(...deletions().map(deletionItem));
  $("#safety").textContent = safetyOf(ids);
  // The list opens at the puzzle in hand, so the verdicts start there too.
  const here = Math.max(0, ids.indexOf(work.id));
  const inTurn = [...ids.slice(here), ...ids.slice(0, here)];
  judgeAll(inTurn, showJudged).catch((bug) => tellInDialog("library-dialog", bug.message));
}

function openShelf() {
  clearSearch();
  ticked.clear();
  showShelf();
  const entry = itemOf(work.id)?.querySelector(".entry");
  entry?.focus();
  entry?.scrollIntoView({ block: "center" });
}

function setUpFinding() {
  $("#shelf-tools").oninput = ({ target }) => {
    if (target.id === "shelf-order") showInOrder();
    else showFound();
    $("#shelf").scrollTop = 0;
  };
  // Enter would otherwise close the dialog.
  $("#shelf-search").onkeydown = (event) => event.key !== "Enter";
  // A letter that is typed in the list starts a search, which may be hundreds of tab stops away.
  $("#shelf").onkeydown = ({ key, target }) => {
    if (/^\S$/.test(key) && !target.matches(".title")) $("#shelf-search").focus();
  };
  $("#tick-all").onchange = ({ target }) => {
    for (const { id } of foundRows()) setTicked(id, target.checked);
    showFound();
  };
  $("#delete-ticked").onclick = () => deleteFromShelf([...ticked]);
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
  const isEdited = work.journal.past.length + playJournal(work.id).past.length > 0;
  if (!isEdited && listed().length === 1) return;
  isPersistent = false;
  isPersistent = await askToPersist();
}

/** A game's clock is stored each second, and is no reason to draw the list again. */
function followOtherTab({ key }) {
  if (!key?.startsWith(PUZZLES.prefix) || key.endsWith(PUZZLES.clock)) return;
  clearTimeout(followTimer);
  followTimer = setTimeout(() => {
    if ($("#library-dialog").open && !$("#shelf .title")) showShelf();
  }, FOLLOW_AFTER_MS);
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
  setUpDialog("library-dialog", { prepare: openShelf });
  setUpFinding();
  $("#library-dialog").addEventListener("close", stopJudging);
  $("#back-up").onclick = backUp;
  addEventListener("work-changed", askOnceToPersist);
  addEventListener("storage", followOtherTab);
  addEventListener("beforeunload", guardUnstoredWork);
}
