// Set mode: typing a puzzle in.

import { cursor, paint, showCursor } from "../../drawing/player/board.js";
import { showControls } from "../../drawing/player/controls.js";
import { isWhite, nameOf, runAt, runsOf, runsThrough, sidesOf } from "../../drawing/player/grid.js";
import { announce } from "../../drawing/player/journal.js";
import { $, counted, remark } from "../../drawing/player/page.js";
import * as completion from "./completion.js";
import { edit, gameOf, sheet, work } from "./library.js";
import { isBeingChecked, showPicture } from "./picture.js";
import { clueKey, digitOf, isBlack, outOfSight, puzzleOf, sumOfFill } from "./sheet.js";
import * as verdict from "./verdict.js";

const GLANCE = 30; // seconds in Play that do not yet make a game

let grid = [];
let shown = ""; // the id of the puzzle that was last drawn here
let covered = false; // a game is under way, and setting would give it away
let wantedSide = "across";
let typing = null; // the value that is being typed, so that its keys make one undo step

const tool = () => $("#tools :checked").value;

function side() {
  const sides = sidesOf(grid, cursor.r, cursor.c);
  return sides.includes(wantedSide) ? wantedSide : sides[0];
}

const selectedRun = () => !isWhite(grid, cursor.r, cursor.c) && side() && runAt(grid, cursor.r, cursor.c, side());

function repaint() {
  const ours = new Set(runsOf(grid).filter((run) => !sheet()[clueKey(run)] && !sumOfFill(sheet(), run, ["fill"])).map(clueKey));
  paint(grid, (r, c, name) => {
    if (covered) return {};
    const marks = verdict.marksOn(r, c, name);
    for (const one of ["across", "down"]) marks.clues[one] ??= ours.has(`${one} ${name}`) && "supplied";
    const [own, supplied] = [digitOf(sheet(), name, "fill"), digitOf(sheet(), name, "supplied")];
    // An open cell shows its candidates, except while the fill is being typed.
    const digit = marks.candidates && tool() !== "fill" ? 0 : own || supplied || marks.forced;
    return { ...marks, digit, kind: own ? "" : supplied ? "supplied" : "forced", tag: sheet()[`doubt ${name}`] ? "?" : marks.tag };
  });
  showCursor(side());
}

export const forget = verdict.stop;

export function leave() {
  shown = "";
  verdict.stop();
}

export function refresh() {
  const puzzle = puzzleOf(sheet());
  grid = puzzle.grid;
  if (shown !== work.id) {
    const game = gameOf(work.id);
    leave();
    const underWay = (game.begun || game.seconds > GLANCE) && !game.solved;
    [shown, covered, typing] = [work.id, underWay && !isBeingChecked(), null];
    $("#reveal").checked = false;
  }
  document.body.classList.toggle("covered", covered);
  const values = { rows: grid.length - 1, cols: grid[0].length - 1, digits: puzzle.digits, title: puzzle.title, author: puzzle.author };
  for (const [id, value] of Object.entries(values)) {
    if (document.activeElement !== $(`#${id}`) || !document.hasFocus()) $(`#${id}`).value = value;
  }
  showControls(covered ? null : work.journal, 9);
  if (covered) $("#brief").textContent = "";
  else verdict.refresh(puzzle, repaint);
  repaint();
  showPicture();
  completion.refresh(puzzle);
  completion.suggest(puzzle, !covered && selectedRun());
}

function moveTo(r, c) {
  if (grid[r]?.[c] === undefined) return;
  Object.assign(cursor, { r, c });
  typing = null;
  showCursor(side(), true);
  completion.suggest(puzzleOf(sheet()), !covered && selectedRun());
}

function toggle() {
  const { r, c } = cursor;
  const black = !isBlack(sheet(), r, c);
  // The clue edge stays black, so that every run has a place for its sum.
  if (!(r && c) && !black) return;
  const twin = $("#mirrored").checked && r && c ? [[grid.length - r, grid[0].length - c]] : [];
  typing = null;
  edit(Object.fromEntries([[r, c], ...twin].map(([row, col]) => [`block ${nameOf(row, col)}`, Number(black)])));
}

function write(digit) {
  const name = nameOf(cursor.r, cursor.c);
  const changes = { [`doubt ${name}`]: null };
  if (digit > sheet().digits) return;
  if (!digit) {
    changes[`${["given", "fill", "supplied"].find((kind) => digitOf(sheet(), name, kind))} ${name}`] = null;
  } else if (tool() === "fill" || tool() === "keep") {
    Object.assign(changes, { [`given ${name}`]: null, [`fill ${name}`]: digit });
    for (const run of runsThrough(grid, cursor.r, cursor.c)) if (sheet()[clueKey(run)] === 0) changes[clueKey(run)] = null;
  } else {
    changes[`given ${name}`] = digit;
  }
  edit(changes);
}

function writeSum(digit) {
  const run = selectedRun();
  if (!run) return;
  const key = clueKey(run);
  const continued = digit !== "" && typing?.key === key && typing.first === sheet()[key];
  const sum = Number(continued ? typing.first + digit : digit);
  const joined = continued && typing.edited;
  const edited = edit({ [key]: sum || (sumOfFill(sheet(), run) ? 0 : null), [`doubt ${run.at}`]: null }, joined);
  typing = continued || !sum ? null : { key, first: sum, edited };
}

// Makes what we supplied at the cursor the setter's own, or gives a typed digit back.
function keep() {
  const [run, name] = [selectedRun(), nameOf(cursor.r, cursor.c)];
  if (run) return run.sum && edit({ [clueKey(run)]: run.sum });
  const [own, supplied] = [digitOf(sheet(), name, "fill"), digitOf(sheet(), name, "supplied")];
  if (supplied && (!own || own === supplied)) edit({ [`fill ${name}`]: own ? null : supplied });
}

export const setting = {
  journal: () => (covered ? null : work.journal),
  move: (down, right) => moveTo(cursor.r + down, cursor.c + right),

  click(r, c, clickedSide) {
    wantedSide = clickedSide;
    moveTo(r, c);
    if (!covered) ({ blocks: toggle, keep })[tool()]?.();
  },

  press(key) {
    if (covered) return false;
    work.journal.load();
    if (/^\d$/.test(key) || key === "Delete") {
      const digit = key === "Delete" ? "" : key;
      if (isWhite(grid, cursor.r, cursor.c)) write(Number(digit));
      else writeSum(digit);
    } else if (key === " " || key === "x" || key === "#") {
      toggle();
    } else if (key === "k") {
      keep();
    } else if (key === "Enter" || key === "\\" || key === "/") {
      wantedSide = side() === "across" ? "down" : "across";
      moveTo(cursor.r, cursor.c);
    } else {
      return false;
    }
    return true;
  },
};

// The cards above this one grow and shrink as it is typed in, so the panel scrolls to match.
function holdStill(typedIn) {
  let top = 0;
  const note = () => (top = typedIn.getBoundingClientRect().top);
  typedIn.addEventListener("focusin", note);
  $("aside").addEventListener("scroll", note);
  const watcher = new ResizeObserver(() => {
    if (typedIn.contains(document.activeElement)) $("aside").scrollTop += typedIn.getBoundingClientRect().top - top;
  });
  for (const other of typedIn.parentElement.children) watcher.observe(other);
}

export function setUp(largest) {
  $("#rows").max = $("#cols").max = largest;
  for (const id of ["rows", "cols", "digits"]) {
    $(`#${id}`).onchange = ({ target }) => {
      if (!target.reportValidity() || !edit({ [id]: target.valueAsNumber + Number(id !== "digits") })) return;
      const hidden = outOfSight(sheet());
      if (hidden) remark(`This leaves out ${counted(hidden, "number")} that you typed. Change it back, and nothing is lost.`);
    };
  }
  for (const id of ["title", "author"]) {
    $(`#${id}`).oninput = ({ target }) => {
      edit({ [id]: target.value }, typing?.key === id);
      typing = { key: id };
    };
    $(`#${id}`).onblur = () => (typing = null);
  }
  $("#tools").onchange = $("#reveal").onchange = repaint;
  $("#uncover").onclick = () => {
    covered = false;
    announce();
  };
  holdStill($("#settings"));
  completion.setUp();
}
