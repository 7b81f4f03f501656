// Help with an unfinished puzzle: sums for the selected blank clue, and completing the rest.

import { isWhite, mapCells, runsOf } from "../../drawing/player/grid.js";
import { $, button, card, counted, element, heading, paragraph } from "../../drawing/player/page.js";
import { anySeed, ask, cancel, report } from "./api.js";
import { edit, sheet, work } from "./library.js";
import { clueKey, digitOf, erasing, keysOf, puzzleOf } from "./sheet.js";

let suggested = "";
let completing = "";
let busy = false;

const subject = ({ grid, digits, fill = null }) => JSON.stringify([work.id, grid, digits, fill]);

export async function suggest(puzzle, run) {
  const about = run && !run.sum ? clueKey(run) + subject(puzzle) : "";
  if (about === suggested) return;
  suggested = about;
  cancel("sums");
  if (!about) return card("#sums");
  const title = heading(`Sums for ${run.at} ${run.side}`);
  card("#sums", title, paragraph("Trying each\u2026"));
  // The setter's digits are meant to be in the solution, so the sums must suit them.
  const grid = mapCells(puzzle.grid, (r, c) => puzzle.fill?.[r][c] ?? puzzle.grid[r][c]);
  try {
    const { forces, unique } = await ask("sums", "sums", { puzzle: { ...puzzle, grid }, run: `${run.at} ${run.side}` });
    const sums = Object.keys(forces).map(Number).sort((a, b) => forces[b] - forces[a]);
    const chips = sums.map((sum) => {
      const note = unique.includes(sum) && !puzzle.fill ? "unique" : forces[sum] ? `+${forces[sum]}` : "";
      const chip = button(String(sum), () => edit({ [clueKey(run)]: sum }), { ariaLabel: `Sum ${sum} ${note}`.trim() });
      chip.append(element("small", {}, note));
      return chip;
    });
    const key = "Each leaves a solution. The small figure is how many more digits it settles.";
    card("#sums", title, ...(sums[0] ? [element("p", { className: "sets" }, ...chips), paragraph(key, "soft")] : [paragraph("No sum gives a solution.")]));
  } catch (error) {
    report(error, (text) => card("#sums", title, paragraph(text)));
  }
}

async function complete() {
  const puzzle = puzzleOf(sheet(), ["fill"]);
  [completing, busy] = [subject(puzzle), true];
  $("#completion output").value = "Completing\u2026";
  try {
    const { solution } = await ask("complete", "complete", { puzzle, grade: $("#completion select").value || null, seed: anySeed() });
    if (solution?.length !== puzzle.grid.length || solution[0].length !== puzzle.grid[0].length) {
      throw new Error("the top row and the left column must be black, to hold the sums");
    }
    const digits = mapCells(solution, (r, c, name) => [`supplied ${name}`, isWhite(puzzle.grid, r, c) ? solution[r][c] : null]);
    // A run of givens alone has no fill to follow.
    const sums = runsOf(solution.map((row, r) => row.map((digit, c) => digit ?? puzzle.grid[r][c]))).filter((run) => !run.sum).map((run) => {
      const givens = run.cells.map((name) => digitOf(sheet(), name, "given"));
      return [clueKey(run), givens.includes(0) ? null : givens.reduce((a, b) => a + b)];
    });
    busy = false;
    $("#completion output").value = "";
    edit({ ...erasing(keysOf(sheet(), "supplied")), ...Object.fromEntries([...digits.flat(), ...sums]) });
  } catch (error) {
    report(error, (text) => {
      busy = false;
      $("#completion output").value = text;
    });
  }
}

export function refresh(puzzle) {
  if (completing !== subject(puzzleOf(sheet(), ["fill"]))) {
    cancel("complete");
    $("#completion output").value = busy ? "Stopped, because the puzzle changed." : "";
    busy = false;
  }
  const supplied = keysOf(sheet(), "supplied").length > 0;
  const blanks = runsOf(puzzle.grid).filter((run) => run.holder && !run.sum).length;
  $("#completion").hidden = !supplied && !blanks;
  $("#complete").textContent = supplied ? "Try the rest again" : "Complete";
  $("#supplied").hidden = !supplied;
  $("#completion-note").textContent = supplied
    ? "What we supplied is green and underlined. Under Keep, click a digit or a sum to make it yours."
    : `${counted(blanks, "clue")} to go. Complete keeps your blocks, sums and digits, and supplies the rest.`;
}

export function setUp() {
  $("#complete").onclick = complete;
  $("#discard").onclick = () => edit(erasing(keysOf(sheet(), "supplied")));
  $("#keep-all").onclick = () => {
    const keys = keysOf(sheet(), "supplied");
    const kept = keys.map((key) => key.replace("supplied", "fill")).map((own, at) => [own, sheet()[own] ?? sheet()[keys[at]]]);
    edit({ ...erasing(keys), ...Object.fromEntries(kept) });
  };
}
