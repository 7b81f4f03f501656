// Starts the page that stands alone. Its hints come from the steps that were written into it.

import { useParts } from "./board.js";
import { listen } from "./controls.js";
import { Game } from "./game.js";
import { placeOf, runAt } from "./grid.js";
import { isDone } from "./hints.js";
import { $, card, focusBoard, labelOf, paragraph } from "./page.js";
import { playing, setUpPlayer, showGame } from "./player.js";

const embedded = JSON.parse($("#puzzle").textContent);

function hintAbout(name, technique, look, text, more = {}) {
  const { cells } = runAt(embedded.puzzle.grid, ...placeOf(name), "across");
  const step = { technique, text, cells, placed: {}, removed: {}, ...more };
  return { look: `${look} Look at the marked run.`, idea: embedded.ideas[technique], step, lost: [name], candidates: {} };
}

async function embeddedHint(position) {
  const { solution, routes, ideas } = embedded;
  if (!solution) return { look: "There are hints only for a puzzle with exactly one solution." };
  const right = (name) => placeOf(name).reduce((rows, at) => rows[at], solution);
  for (const name of position.cells) {
    const digit = position.digitAt(name);
    if (!digit || digit === right(name)) continue;
    return hintAbout(name, "wrong-digit", "A digit is wrong.", `${name} is not ${digit}: erase it.`, { removed: { [name]: [digit] } });
  }
  const empty = position.emptyCells();
  const lost = empty.find((name) => position.marksAt(name).length && !position.marksAt(name).includes(right(name)));
  if (lost) return hintAbout(lost, "wrong-marks", "Some pencil marks are wrong.", `The marks in ${lost} have lost the right digit: erase them.`);
  // Each route ends in a digit. Those whose digits are in need not be told.
  for (const route of routes) {
    const left = isDone({ step: route.at(-1), lost: [] }, position) ? [] : route.filter((step) => !isDone({ step, lost: [] }, position));
    if (left[0]) return { look: "Look at the marked cells.", idea: ideas[left[0].technique], step: left[0], distance: left.length, candidates: {} };
  }
  const placed = { [empty[0]]: right(empty[0]) };
  return hintAbout(empty[0], "answer", "No short argument is left.", `${empty[0]} is ${right(empty[0])}.`, { placed });
}

const showAlone = () => showGame(new Game(`kakuro-sat.game.${embedded.id}`, embedded.puzzle), { hint: embeddedHint });

useParts(embedded.parts);
setUpPlayer();
listen(() => playing);
$("#heading").textContent = labelOf(embedded.puzzle) || "Kakuro";
$("#brief").textContent = embedded.grade;
card("#caution", embedded.caution && paragraph(embedded.caution));
addEventListener("work-changed", showAlone);
showAlone();
$("#how").open = true;
if (window === top) focusBoard();
