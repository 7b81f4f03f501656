// Plays seeded random sequences of a setter's actions on the pure functions of the workbench, and
// holds each step to the table of states in docs/workbench.md. test_sheet.py runs this in Node.

import assert from "node:assert/strict";
import { isWhite, mapCells, placesOf, runsOf, valueAt } from "#player/game/grid.js";
import * as editing from "../../../kakuro_sat/web/static/setter/editing.js";
import * as sheets from "../../../kakuro_sat/web/static/library/sheet.js";
import * as supplying from "../../../kakuro_sat/web/static/setter/supplying.js";

const SEQUENCES = 60;
const STEPS = 40;
const SIDE = 3;
const TYPED_KEY = /^(given|fill|across|down|block|highlight) /;

/** Park and Miller's generator. */
let state = 1;
function below(limit) {
  state = (state * 48271) % 2147483647;
  return state % limit;
}

function oneOf(items) {
  return items[below(items.length)];
}

function changed(sheet, changes) {
  const entries = Object.entries({ ...sheet, ...changes });
  return Object.fromEntries(entries.filter(([, value]) => value !== null));
}

/** All that was typed, in sight or not. A 0 is only a blank clue or an empty white cell. */
function typedIn(sheet) {
  const entries = Object.entries(sheet).filter(([key, value]) => TYPED_KEY.test(key) && value);
  return Object.fromEntries(entries);
}

/** The puzzle, with its highlights in order. */
function shown(sheet) {
  const puzzle = sheets.puzzleOf(sheet);
  return { ...puzzle, highlights: puzzle.highlights?.toSorted() };
}

/** Any answer that Complete might give: the setter's digits, and other digits or blocks. */
function anySolution(sheet) {
  const { grid, fill, highlights = [] } = sheets.ownPuzzleOf(sheet);
  const isFixed = (run) => run.sum || highlights.includes(sheets.nameOfClue(run));
  const mustStayWhite = [...highlights, ...runsOf(grid).filter(isFixed).flatMap((run) => run.cells)];
  return mapCells(grid, (r, c, name) => {
    if (!isWhite(grid, r, c)) return null;
    const own = grid[r][c] || fill?.[r][c];
    if (own) return own;
    if (!mustStayWhite.includes(name) && below(4) === 0) return null;
    return 1 + below(sheet.digits);
  });
}

/** The page must print the very puzzle that the engine proved unique and graded. */
function checkCompletion(before, after, solution) {
  const own = sheets.ownPuzzleOf(before);
  const wanted = mapCells(solution, (r, c) => (solution[r][c] ? own.grid[r][c] : {}));
  for (const run of runsOf(mapCells(solution, (r, c) => solution[r][c] ?? wanted[r][c]))) {
    const cells = placesOf(solution).filter(({ name }) => run.cells.includes(name));
    const total = cells.reduce((sum, { r, c }) => sum + solution[r][c], 0);
    const { r, c } = placesOf(solution).find(({ name }) => name === run.at);
    run.holder[run.side] = own.grid[r][c][run.side] ?? total;
  }
  assert.deepEqual(sheets.puzzleOf(after).grid, wanted);
  for (const name of own.highlights ?? []) assert.ok(shown(after).highlights.includes(name));
}

/** Each gives the sheet after it, and checks what is particular to it. */
const OTHER_ACTIONS = {
  complete(sheet) {
    const solution = anySolution(sheet);
    const after = changed(sheet, supplying.supplying(sheet, solution));
    checkCompletion(sheet, after, solution);
    return after;
  },
  keep(sheet, { name, run, mirrored }) {
    const keeping = oneOf([
      (now) => supplying.keepingDigit(now, name),
      (now) => supplying.keepingBlock(now, name, mirrored),
      (now) => (run ? supplying.keepingSum(now, run, mirrored) : {}),
      (now) => supplying.keepingAll(now),
    ]);
    const after = changed(sheet, keeping(sheet));
    assert.deepEqual(shown(after), shown(sheet), "Keep changed the puzzle");
    assert.deepEqual(changed(after, keeping(after)), after, "a second Keep did something");
    return after;
  },
  discard(sheet) {
    const after = changed(sheet, supplying.discardingSupplied(sheet));
    assert.deepEqual(sheets.puzzleOf(after), sheets.ownPuzzleOf(sheet));
    return after;
  },
  changeRange(sheet) {
    return { ...sheet, digits: oneOf([5, 9]) };
  },
  resize(sheet) {
    return { ...sheet, rows: oneOf([SIDE, SIDE + 1]) };
  },
};

/** Each gives its changes, and the only cells where it may change what was typed. */
const TYPING = {
  given(sheet, { name }) {
    return [editing.typingGiven(name, 1 + below(sheet.digits)), [name]];
  },
  fill(sheet, { name, grid }) {
    return [editing.typingFill(sheet, grid, name, 1 + below(sheet.digits)), [name]];
  },
  erase(sheet, { name }) {
    return [editing.erasingDigit(sheet, name), [name]];
  },
  sum(sheet, { run, mirrored }) {
    if (!run) return [{}, []];
    const sum = oneOf([0, 3 + below(20)]);
    const changes = editing.typingSum(sheet, run, sum, mirrored);
    const same = runsOf(sheets.puzzleOf(changed(sheet, changes)).grid).find(
      (other) => sheets.clueKey(other) === sheets.clueKey(run),
    );
    assert.equal(same.sum ?? 0, sum, "the sum does not show as it was typed");
    return [changes, [run.at]];
  },
  block(sheet, { r, c, name, mirrored }) {
    return [editing.togglingBlock(sheet, r, c, mirrored), [name, sheets.mirrorOf(sheet, name)]];
  },
  highlight(sheet, { name, run, mirrored }) {
    if (run && below(2) === 0) return [editing.togglingClueHighlight(sheet, run, mirrored), [run.at]];
    return [editing.togglingCellHighlight(sheet, name), [name]];
  },
};

/** A fix changes just what it names, though other sums follow the fill. */
function checkFixes(sheet, { r, c, name, run }) {
  const fixes = [];
  const wanted = sheets.puzzleOf(sheet).grid;
  if (isWhite(wanted, r, c)) {
    wanted[r][c] = 1 + below(sheet.digits);
    fixes.push({ cell: name, kind: "given", to: wanted[r][c] });
  }
  if (run) {
    const to = 3 + below(20);
    valueAt(wanted, run.at)[run.side] = to;
    fixes.push({ cell: run.at, kind: run.side, to });
  }
  const after = changed(sheet, editing.applyingFixes(sheet, fixes));
  assert.deepEqual(sheets.puzzleOf(after).grid, wanted);
}

/** Nor does a fix of a cell's colour change a sum, or give a new run one. */
function checkColourFix(sheet, { r, c, name, grid }) {
  const before = new Map(runsOf(grid).map((run) => [sheets.clueKey(run), run.sum]));
  const after = changed(sheet, editing.applyingColour(sheet, name, isWhite(grid, r, c)));
  for (const run of runsOf(sheets.puzzleOf(after).grid)) {
    assert.equal(run.sum, before.get(sheets.clueKey(run)));
  }
}

/** A digit or a sum that is highlighted stays through the next Complete or Discard. */
function checkThemeStays(sheet, { r, c, name, run, grid, mirrored }) {
  function ownAfter(changes) {
    return sheets.ownPuzzleOf(changed(sheet, changes));
  }
  if (isWhite(grid, r, c) && !sheet[`highlight ${name}`]) {
    const digitIn = (puzzle) => puzzle.grid[r][c] || puzzle.fill?.[r][c] || 0;
    const own = ownAfter(editing.togglingCellHighlight(sheet, name));
    assert.equal(digitIn(own), digitIn(sheets.puzzleOf(sheet)));
  }
  if (run && !sheet[`highlight ${sheets.nameOfClue(run)}`]) {
    const own = ownAfter(editing.togglingClueHighlight(sheet, run, mirrored));
    assert.equal(valueAt(own.grid, run.at)[run.side], run.sum);
  }
}

function typedOutside(sheet, names) {
  return Object.entries(typedIn(sheet)).filter(([key]) => !names.includes(key.split(" ")[1]));
}

/** Saved as json and reopened, it is the same puzzle, and each part has the same source. */
function checkReopening(sheet) {
  const sources = sheets.sourcesOf(sheet);
  const reopened = sheets.sheetOf({ ...sheets.puzzleOf(sheet), sources });
  assert.deepEqual(shown(reopened), shown(sheet));
  assert.deepEqual(sheets.sourcesOf(reopened), sources);
}

function step(sheet, action) {
  const { grid } = sheets.puzzleOf(sheet);
  const place = oneOf(placesOf(grid).filter(({ r, c }) => !sheets.isOnClueEdge(r, c)));
  const target = { ...place, grid, run: oneOf(runsOf(grid)), mirrored: below(2) === 0 };
  for (const check of [checkFixes, checkColourFix, checkThemeStays]) check(sheet, target);
  if (action in OTHER_ACTIONS) {
    const after = OTHER_ACTIONS[action](sheet, target);
    assert.deepEqual(typedIn(after), typedIn(sheet), "what was typed has changed");
    return after;
  }
  const [changes, names] = TYPING[action](sheet, target);
  const after = changed(sheet, changes);
  assert.deepEqual(typedOutside(after, names), typedOutside(sheet, names));
  return after;
}

const actions = [...Object.keys(TYPING), ...Object.keys(OTHER_ACTIONS), "complete", "keep"];
const sequences = Number(process.argv[2] ?? SEQUENCES);
for (let sequence = 0; sequence < sequences; sequence += 1) {
  let sheet = sheets.emptySheet(SIDE, SIDE, 9);
  for (let count = 0; count < STEPS; count += 1) {
    const action = oneOf(actions);
    try {
      sheet = step(sheet, action);
      checkReopening(sheet);
    } catch (error) {
      console.error(`sequence ${sequence}, at ${action}:`, sheet);
      throw error;
    }
  }
}
console.log(`${sequences * STEPS} steps held`);
