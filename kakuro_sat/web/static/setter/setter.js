// Shows Set mode: the board with all that is known about the puzzle, and the cards beside it.

import { paint, showCursor } from "#player/board/board.js";
import { showControls } from "#player/board/controls.js";
import { LARGEST_DIGIT } from "#player/game/digits.js";
import { runsOf, SIDES } from "#player/game/grid.js";
import { store, stored } from "#player/game/storage.js";
import { $, announce } from "#player/ui/page.js";
import { aboutOf, gameOf } from "../library/library.js";
import {
  blockStateOf,
  clueKey,
  digitOf,
  OWN_FILL,
  ownSumOf,
  puzzleOf,
  sumOfFill,
} from "../library/sheet.js";
import { sheet, work } from "../library/work.js";
import { setUpCompletion, showCompletion } from "./completion.js";
import { hasOwnMoves, shownEntryAt, showPicture } from "./picture.js";
import { selectedRun, selectedSide, setter, tool } from "./setter-state.js";
import { setUpSettings, showSettings } from "./settings.js";
import { suggestSums } from "./sums.js";
import { forcedDigitAt, forgetVerdict, showVerdict, verdictOverlay } from "./verdict.js";

/** @import { Overlay } from "#player/board/looks.js" */

/** So long in Play, with nothing written, is only a look at the puzzle and not yet a game. */
const GLANCE_SECONDS = 30;
const MIRROR_KEY = "kakuro-sat.mirror";

/** The id of the puzzle that Set shows, or "" while it shows none. */
let shownId = "";

/** The keys of the clues that are not the setter's own, and do not follow from digits that are. */
function suppliedClues() {
  const supplied = new Set();
  for (const run of runsOf(setter.grid)) {
    const isSettersOwn = ownSumOf(sheet(), run) || sumOfFill(sheet(), run, OWN_FILL);
    if (!isSettersOwn) supplied.add(clueKey(run));
  }
  return supplied;
}

/** @returns {Overlay} */
function digitOverlay(name) {
  const own = digitOf(sheet(), name, ...OWN_FILL);
  if (own) return { digit: own };
  const supplied = digitOf(sheet(), name, "supplied");
  if (supplied) return { digit: supplied, kind: "supplied" };
  return { digit: forcedDigitAt(name), kind: "forced" };
}

/** @param {Set<string>} supplied The keys of the supplied clues. */
function overlayAt(name, supplied) {
  const overlay = verdictOverlay(name);
  for (const side of SIDES) {
    if (supplied.has(`${side} ${name}`)) overlay.clues[side] ??= "supplied";
  }
  if (sheet()[`doubt ${name}`]) overlay.tag = "?";
  const block = blockStateOf(sheet(), name);
  if (block === "supplied") overlay.kind = "supplied";
  if (block) return overlay;
  const entry = shownEntryAt(name);
  if (entry && tool() === "clues") return { ...overlay, digit: entry };
  // An open cell shows its candidates in place of its digit, except while the fill is being typed.
  if (overlay.candidates && tool() !== "fill") return overlay;
  return { ...overlay, ...digitOverlay(name) };
}

function repaint() {
  const supplied = suppliedClues();
  const { highlights } = puzzleOf(sheet());
  paint(
    setter.grid,
    (_r, _c, name) => (setter.covered ? {} : overlayAt(name, supplied)),
    highlights,
  );
  showCursor(selectedSide());
}

export function leaveSet() {
  shownId = "";
  forgetVerdict();
}

function enterSet() {
  const game = gameOf(work.id);
  const isBegun = hasOwnMoves(game) || game.seconds > GLANCE_SECONDS;
  forgetVerdict();
  shownId = work.id;
  const isSentToPlay = aboutOf(work.id).link === "play";
  setter.covered = (isBegun || isSentToPlay) && !game.solved;
  setter.typing = null;
  setter.arrival = "pointed";
  $("#reveal").checked = false;
}

export function showSet() {
  const puzzle = puzzleOf(sheet());
  setter.grid = puzzle.grid;
  if (shownId !== work.id) enterSet();
  document.body.classList.toggle("covered", setter.covered);
  showSettings(puzzle);
  // A sum may have any digit in it, whatever the puzzle's range.
  showControls(setter.covered ? null : work.journal, LARGEST_DIGIT);
  if (setter.covered) $("#brief").textContent = "";
  else showVerdict(puzzle, repaint);
  repaint();
  showPicture();
  showCompletion(puzzle);
  suggestSums(puzzle, selectedRun());
}

export function setUpSetter() {
  $("#tools").onchange = showSet;
  $("#reveal").onchange = repaint;
  const mirror = $("#mirrored");
  mirror.checked = stored(MIRROR_KEY) !== "false";
  mirror.onchange = () => store(MIRROR_KEY, String(mirror.checked));
  $("#uncover").onclick = () => {
    setter.covered = false;
    announce();
  };
  setUpSettings();
  setUpCompletion();
}
