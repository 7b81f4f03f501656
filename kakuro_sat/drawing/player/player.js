// Playing, for the workbench and for the page that stands alone.

import { cursor, paint, showCursor } from "./board.js";
import { showControls } from "./controls.js";
import { timeText } from "./game.js";
import { isWhite, nameOf, placeOf, runsThrough, total } from "./grid.js";
import { closeHint, hintMarks, moreHint, showHint } from "./hints.js";
import { $, button, buttons, card, confirmed, counted, element, heading, paragraph, remark, sentence } from "./page.js";
import { restOf } from "./rules.js";

let game = null;
let host = null;
let pencilling = false;
let running = false;

export function stopPlaying() {
  running = false;
  closeHint();
  $("#board").classList.remove("won");
}

// `newHost` has `hint(game)`, which promises a hint, and may have `offers`: buttons for after the win.
export function showGame(newGame, newHost) {
  if (game?.journal !== newGame.journal || JSON.stringify(game.puzzle.grid) !== JSON.stringify(newGame.puzzle.grid)) closeHint();
  [game, host] = [newGame, newHost];
  const { grid, digits } = game.puzzle;
  const [faults, won] = [game.faults(), game.solved];
  running = game.playable && !won;
  if (won) closeHint();
  showHint(game, host.hint);
  const wrong = new Set(faults.flatMap((fault) => fault.cells));
  paint(grid, (r, c, name) => isWhite(grid, r, c)
    ? { digit: game.digitAt(name), candidates: game.marksAt(name), wrong: wrong.has(name) && game.digitAt(name), ...hintMarks(name, game) }
    : {});
  if (!isWhite(grid, cursor.r, cursor.c) && game.cells[0]) [cursor.r, cursor.c] = placeOf(game.cells[0]);
  showRuns();
  showControls(game.journal, digits);
  card("#faults", ...faults.slice(0, 3).map((fault) => paragraph(`\u2717 ${sentence(fault.text)}.`)));
  const praise = [element("h2", {}, "\u2713 Solved!"), paragraph(`Every run adds up. Your time: ${timeText(game.seconds)}.`)];
  card("#win", ...(won ? [...praise, host.offers && buttons(...host.offers)] : []));
  if (won) $("aside").scrollTop = 0;
  $("#board").classList.toggle("won", won);
  $("#timer").textContent = timeText(game.seconds);
  $("#restart").hidden = !game.playable;
}

function showRuns(scroll = false) {
  showCursor(null, scroll);
  const runs = game.playable && !game.solved ? runsThrough(game.puzzle.grid, cursor.r, cursor.c) : [];
  card("#runs", ...runs.flatMap((run) => {
    const { has, sets } = restOf(run, game.digitAt, game.puzzle.digits);
    const empty = run.cells.length - has.length;
    const left = run.sum && has.length && empty ? `, with ${run.sum - total(has)} left for ${empty}` : "";
    const chips = run.sum && empty ? sets.map((set) => element("span", {}, set.join(" + "))) : [];
    const title = `${sentence(run.side)}: ${run.sum ?? "any sum"} in ${counted(run.cells.length, "cell")}${left}`;
    return [heading(title), chips[0] && element("p", { className: "sets" }, ...chips)];
  }));
}

function writeDigit(digit) {
  const name = nameOf(cursor.r, cursor.c);
  if (!game.playable || !game.cells.includes(name) || digit > game.puzzle.digits) return;
  const { journal } = game;
  journal.load();
  const marks = `marks ${name}`;
  if (!digit) journal.edit({ [game.digitAt(name) ? name : marks]: null });
  else if (!pencilling) journal.edit({ [name]: digit });
  else if (game.takenAt(name).includes(digit)) remark(`There is a ${digit} in one of this cell's runs already.`);
  else journal.edit({ [name]: null, [marks]: journal.values[marks] ^ (1 << digit) || null });
}

function fillMarks() {
  const bare = game.emptyCells().filter((name) => !game.marksAt(name).length);
  game.journal.edit(game.marking(bare.map((name) => [name, game.possibleAt(name)])));
}

export const playing = {
  journal: () => game.journal,

  click(r, c) {
    if (!isWhite(game.puzzle.grid, r, c)) return;
    Object.assign(cursor, { r, c });
    showRuns(true);
  },

  move(down, right) {
    let { r, c } = cursor;
    do [r, c] = [r + down, c + right];
    while (typeof game.puzzle.grid[r]?.[c] === "object");
    this.click(r, c);
  },

  press(key) {
    if (/^\d$/.test(key) || key === "Delete" || key === " ") writeDigit(Number(key) || 0);
    else if (key === "p") {
      pencilling = !pencilling;
      $("[data-key=p]").setAttribute("aria-pressed", pencilling);
    } else if (key === "h" && running) moreHint(game, host.hint);
    else if (key === "m" && running) fillMarks();
    else return false;
    return true;
  },
};

export function setUpPlayer() {
  for (const [key, label] of Object.entries({ p: "Pencil", m: "All marks", h: "Hint" })) {
    const made = element("button", { className: "play", ariaPressed: key === "p" ? "false" : null }, label);
    made.dataset.key = key;
    $("#actions-pad").append(made);
  }
  const section = (id, ariaLabel) => element("section", { id, className: "card", ariaLabel });
  const restart = async () => (await confirmed("Erase your digits and marks, and start the time again?", "Start again")) && game.restart();
  $("#play-cards").prepend(element("div", { role: "status" }, section("win", "Result"), section("hint", "Hint"), section("faults", "Errors")));
  $("#play-cards").append(
    section("runs", "Digit sets of the active runs"),
    element("details", { className: "card", id: "how" }, element("summary", {}, "How to play"),
      paragraph("Write a digit in each white cell. The digits of a run, across or down, all differ and add up to its clue. " +
        "A clue above the diagonal is for the run to its right, and one below it for the run beneath."),
      paragraph("Arrows or WASD move, and Delete erases. P turns pencil marks on and off, M marks every bare cell, " +
        "and H gives a hint. Ctrl+Z undoes, and Ctrl+Y redoes.")),
    button("Start again", restart, { id: "restart" }));
  setInterval(() => {
    if (!running || document.hidden) return;
    game.tick();
    $("#timer").textContent = timeText(game.seconds);
  }, 1000);
}
