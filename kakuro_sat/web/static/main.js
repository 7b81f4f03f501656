// Starts the page, and sends keys and clicks to whichever mode is on.

import { ask } from "./api.js";
import { useParts } from "./board.js";
import * as files from "./files.js";
import { placeOf, sheetOf } from "./grid.js";
import { $, all, element, notify, report, warn } from "./page.js";
import * as play from "./player.js";
import * as set from "./setter.js";
import { changed, redo, replace, restore, undo, work } from "./work.js";

const MOVES = {
  ArrowUp: [-1, 0], ArrowLeft: [0, -1], ArrowDown: [1, 0], ArrowRight: [0, 1],
  w: [-1, 0], a: [0, -1], s: [1, 0], d: [0, 1],
};
const mode = () => ({ set, play })[work.mode];

function refresh() {
  const { title, author, digits } = work.sheet;
  document.body.dataset.mode = work.mode;
  $(`#modes [value=${work.mode}]`).checked = true;
  $("#heading").textContent = [title, author].filter(Boolean).join(", by ") || "Untitled puzzle";
  document.title = `${title || "Kakuro"} \u2013 workbench`;
  $("#undo").disabled = !work.past.length;
  $("#redo").disabled = !work.future.length;
  for (const key of $("#digits-pad").children) key.hidden = work.mode === "play" && key.dataset.key > digits;
  mode().refresh();
}

function onKey(event) {
  if (event.target.closest("input:not([type=radio], [type=checkbox]), textarea, dialog") || event.altKey) return;
  const key = event.key === "Backspace" ? "Delete" : event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (event.ctrlKey || event.metaKey) {
    if (key !== "z" && key !== "y") return;
    (key === "z" && !event.shiftKey ? undo : redo)();
  } else if (![$("#board"), document.body].includes(event.target) && !/^\w$/.test(key)) {
    return; // Space, Enter and the arrows belong to the control that has the focus
  } else if (MOVES[key]) {
    mode().move(...MOVES[key]);
  } else if (!mode().press(key)) {
    return;
  }
  event.preventDefault();
}

function listen() {
  document.onkeydown = onKey;
  $("#board").onclick = ({ target, clientX, clientY }) => {
    const cell = target.closest("[role=gridcell]");
    if (!cell) return;
    const box = cell.getBoundingClientRect();
    mode().click(...placeOf(cell.id), clientX - box.left >= clientY - box.top ? "across" : "down");
  };
  $("#pad").onclick = ({ target, detail }) => {
    if (!target.dataset.key) return;
    mode().press(target.dataset.key);
    if (detail) $("#board").focus({ preventScroll: true }); // by pointer, so the keys go on working
  };
  $("#modes").onchange = ({ target }) => {
    mode().leave();
    work.mode = target.value;
    changed();
  };
  for (const choice of all(".switch label")) {
    choice.onpointerup = () => setTimeout(() => $("#board").focus({ preventScroll: true }));
  }
  $("#undo").onclick = undo;
  $("#redo").onclick = redo;
  $("#notice button").onclick = () => notify("");
  addEventListener("work-changed", refresh);
  addEventListener("server-back", refresh);
}

async function start() {
  const server = await ask("start", "start");
  useParts(server.parts);
  for (let digit = 1; digit <= 9; digit++) {
    const key = element("button", { ariaLabel: `Digit ${digit}` }, String(digit));
    key.dataset.key = digit;
    $("#digits-pad").append(key);
  }
  set.setUp(server.largest);
  play.setUp();
  files.setUp(server);
  const hadWork = restore();
  // A reload keeps the work on the file. Only a different file takes its place.
  if (server.puzzle && JSON.stringify(server.puzzle) !== work.opened) {
    work.opened = JSON.stringify(server.puzzle);
    replace(sheetOf(server.puzzle));
    warn(server.warnings);
    if (hadWork) notify("The file is open. Undo brings back what you had before.");
    else work.past = [];
  }
  listen();
  changed();
  $("#board").focus({ preventScroll: true });
}

start().catch((error) => {
  report(error);
  addEventListener("server-back", () => location.reload());
});
