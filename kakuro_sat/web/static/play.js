// Play mode: the player, with the server's hints, grade and new puzzles.

import { isWhite, mapCells, placeOf } from "../../drawing/player/grid.js";
import { announce } from "../../drawing/player/journal.js";
import { $, button, buttons, card, heading, notify, paragraph, sentence } from "../../drawing/player/page.js";
import { showGame } from "../../drawing/player/player.js";
import { ask, report } from "./api.js";
import { generate } from "./files.js";
import { gameOf, work } from "./library.js";

const CAUTIONS = {
  multiple: "This puzzle has more than one solution, so logic alone cannot finish it.",
  none: "This puzzle has no solution. Set shows where it is wrong.",
  unknown: "This puzzle is not proved to have exactly one solution.",
};
const FIRST_PUZZLES = { beginner: 5, easy: 7, medium: 8, hard: 9, expert: 10 };

let known = {}; // the verdict and grade of `known.about`

export function forget() {
  known = {};
}

function hint(game) {
  const { puzzle } = game;
  const answer = mapCells(puzzle.grid, (r, c, name) => (isWhite(puzzle.grid, r, c) ? game.digitAt(name) : null));
  const marks = game.emptyCells().map((name) => [...placeOf(name).map((at) => at + 1), game.marksAt(name)]);
  return ask("hint", "step", { puzzle, answer, marks });
}

function offer(label, wanted, className = "") {
  return button(label, () => {
    notify("Making a puzzle\u2026");
    generate(wanted).then(() => notify(""), report);
  }, { className });
}

async function judge(puzzle) {
  const mine = known;
  try {
    mine.verdict = (await ask("judge", "verdict", { puzzle })).verdict;
    if (mine.verdict === "unique") mine.grade = (await ask("judge", "review", { puzzle })).grade;
    if (mine === known) announce();
  } catch (error) {
    report(error, () => {}); // the game goes on without a grade
  }
}

export function refresh() {
  const game = gameOf(work.id);
  const { grid, digits } = game.puzzle;
  const about = JSON.stringify([grid, digits]);
  if (known.about !== about) {
    known = { about };
    if (game.playable) judge(game.puzzle);
  }
  const like = { rows: grid.length - 1, cols: grid[0].length - 1, digits, grade: known.grade ?? null };
  showGame(game, { hint, offers: [offer("Next puzzle", like, "main")] });
  $("#brief").textContent = sentence(known.grade ?? "");
  delete $("#brief").dataset.verdict;
  card("#caution", CAUTIONS[known.verdict] && paragraph(CAUTIONS[known.verdict]));
  const starts = Object.entries(FIRST_PUZZLES).map(([grade, side]) => offer(sentence(grade), { rows: side, cols: side, digits: 9, grade }));
  card("#welcome", ...(game.playable ? [] : [heading("Choose a puzzle to play"), buttons(...starts), paragraph("This grid has no clues yet. Open takes a puzzle of your own.", "soft")]));
  if (!game.playable) $("#how").open = true;
}
