// Play mode.

import { ask, cancel } from "./api.js";
import { paint, showCursor } from "./board.js";
import { SIDES, clearPlay, isWhite, mapCells, placeOf, puzzleOf, rowsOf, runAt } from "./grid.js";
import { $, button, counted, element, fill, paragraph, report, sentence } from "./page.js";
import { edit, store, work } from "./work.js";

const DIGITS = [1, 2, 3, 4, 5, 6, 7, 8, 9];
let pencilling = false;
let won = false;
let wrong = new Set();
let hinted = new Set();

const question = () => ({ puzzle: puzzleOf(work.sheet), answer: rowsOf(work.sheet, work.sheet.entries) });
const time = () => `${Math.floor(work.seconds / 60)}:${String(work.seconds % 60).padStart(2, "0")}`;

function repaint() {
  const { entries, pencil } = work.sheet;
  paint((r, c, name) => ({
    digit: entries[r][c],
    candidates: entries[r][c] ? [] : DIGITS.filter((digit) => (pencil[r][c] >> digit) & 1),
    wrong: wrong.has(name) && entries[r][c],
    focus: hinted.has(name),
  }));
  showCursor();
}

function card(selector, ...children) {
  fill(selector, ...children);
  $(selector).hidden = !children.length;
}

function setWon(now) {
  won = now;
  $("#win").hidden = !won;
  $("#win p").textContent = `Every run adds up. Your time: ${time()}.`;
  $("#board").classList.toggle("won", won);
}

export function leave() {
  for (const channel of ["check", "hint"]) cancel(channel);
  setWon(false);
}

export function refresh() {
  leave();
  if (!isWhite(work.sheet, ...work.cursor)) {
    const places = mapCells(work.sheet, (r, c) => [r, c]).flat();
    work.cursor = places.find((place) => isWhite(work.sheet, ...place)) ?? work.cursor;
  }
  [wrong, hinted] = [new Set(), new Set()];
  card("#hint");
  $("#timer").textContent = time();
  repaint();
  check();
}

async function check() {
  const asked = question();
  const runs = Object.keys(SIDES).map((side) => {
    const run = runAt(work.sheet, ...work.cursor, side);
    return { ...run, sum: run.holder?.[side], has: run.cells.map(([r, c]) => asked.answer[r][c]).filter(Boolean) };
  });
  const clued = runs.filter((run) => run.sum);
  try {
    const found = await ask("check", "check", {
      ...asked,
      runs: clued.map(({ sum, cells, has }) => ({ sum, cells: cells.length, has })),
    });
    wrong = new Set(found.faults.flatMap((fault) => fault.cells));
    card("#faults", ...found.faults.slice(0, 3).map((fault) => paragraph(`\u2717 ${sentence(fault.text)}.`)));
    fill("#runs", ...runs.flatMap((run) => describe(run, found.sets[clued.indexOf(run)])));
    setWon(found.solved);
    repaint();
  } catch (error) {
    report(error, (text) => card("#faults", paragraph(text)));
  }
}

function describe({ side, sum, cells, has }, sets) {
  const left = sum && has.length ? `, adding up to ${has.reduce((a, b) => a + b)} so far` : "";
  const heading = element("h3", {}, `${sentence(side)}: ${sum ?? "any sum"} in ${counted(cells.length, "cell")}${left}`);
  if (!sets) return [heading];
  const shown = (digit) => (has.includes(digit) ? element("s", {}, String(digit)) : String(digit));
  const chips = sets.map((set) => element("span", {}, ...set.map(shown)));
  return [heading, element("p", { className: "sets" }, ...(chips.length ? chips : ["No set has these digits."]))];
}

export function click(r, c) {
  if (!isWhite(work.sheet, r, c)) return;
  work.cursor = [r, c];
  showCursor(null, true);
  check();
}

export function move(down, right) {
  let [r, c] = work.cursor;
  do [r, c] = [r + down, c + right];
  while (typeof work.sheet.grid[r]?.[c] === "object");
  click(r, c);
}

function write(digit) {
  const [r, c] = work.cursor;
  if (work.sheet.grid[r][c] !== 0 || digit > work.sheet.digits) return;
  edit(({ entries, pencil }) => {
    if (digit && pencilling) pencil[r][c] ^= 1 << digit;
    else if (!digit && !entries[r][c]) pencil[r][c] = 0;
    entries[r][c] = pencilling ? 0 : digit;
  });
}

async function hint() {
  card("#hint", paragraph("Thinking\u2026"));
  try {
    const found = await ask("hint", "hint", question());
    const mistakes = Object.entries(found.wrong);
    const [placed] = Object.entries(found.steps.at(-1)?.placed ?? {});
    const enter = (pairs) => edit((sheet) => {
      for (const [name, digit] of pairs) {
        work.cursor = placeOf(name);
        sheet.entries[work.cursor[0]][work.cursor[1]] = digit;
      }
    });
    if (mistakes.length) {
      hinted = new Set(Object.keys(found.wrong));
      const words = mistakes.map(([name, digit]) => `${name} is not ${digit}.`).join(" ");
      card("#hint", element("h3", {}, "A wrong digit"), paragraph(words), button("Erase it", () => enter(mistakes.map(([name]) => [name, 0]))));
    } else if (placed) {
      hinted = new Set(found.steps.at(-1).cells);
      const steps = found.steps.map((step, at) => element("li", {}, `${found.steps[1] ? `${at + 1}. ` : ""}${step.text}`));
      card("#hint", element("h3", {}, `Hint for ${placed[0]}`), element("ol", { tabIndex: 0 }, ...steps), button("Write it in", () => enter([placed])));
      click(...placeOf(placed[0]));
    } else {
      card("#hint", paragraph(found.reason ? `${sentence(found.reason)}.` : "Every cell is filled."));
    }
    repaint();
  } catch (error) {
    report(error, (text) => card("#hint", paragraph(text)));
  }
}

export function press(key) {
  if (/^\d$/.test(key) || key === "Delete" || key === " ") write(Number(key) || 0);
  else if (key === "p") {
    pencilling = !pencilling;
    $("#pencil").setAttribute("aria-pressed", pencilling);
  } else if (key === "h") hint();
  else return false;
  return true;
}

export function setUp() {
  $("#restart").onclick = () => {
    work.seconds = 0;
    edit(clearPlay);
  };
  setInterval(() => {
    if (work.mode !== "play" || won || document.hidden) return;
    work.seconds += 1;
    $("#timer").textContent = time();
    store();
  }, 1000);
}
