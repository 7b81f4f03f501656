// Starts the workbench, and shows whichever mode is on whenever the work changes.
// docs/workbench-inside.md says how the modules fit together.

import { forgetCheck } from "../../player/static/checking.js";
import { listen } from "../../player/static/controls.js";
import { closeFailedHint } from "../../player/static/hints.js";
import { $, all, focusBoard } from "../../player/static/page.js";
import { usePhrases } from "../../player/static/phrases.js";
import { playing } from "../../player/static/player-keys.js";
import { setUpPlayer, stopPlaying } from "../../player/static/player.js";
import { useParts } from "../../player/static/shapes.js";
import { setUpCreating } from "./creating.js";
import { openExample, showIntroduction } from "./example.js";
import { nameOfPuzzle } from "./library.js";
import { guardAgainstDoubleClicks } from "./dialogs.js";
import { cameByLink, openLink, setUpLinks } from "./link.js";
import { migrate } from "./migrate.js";
import { setUpOpening } from "./opening.js";
import { setUpPasting } from "./pasting.js";
import { dropStrayPictures } from "./picture-store.js";
import { forgetGrade, showPlay } from "./play.js";
import { ask, report } from "./questions.js";
import { setUpRunning } from "./running.js";
import { setUpSaving } from "./saving.js";
import { openServed } from "./served.js";
import { setting } from "./setter-keys.js";
import { leaveSet, setUpSetter, showSet } from "./setter.js";
import { setUpShelf } from "./shelf.js";
import { forgetSums } from "./sums.js";
import { forgetVerdict } from "./verdict.js";
import { isFirstVisit, open, resume, sheet, work } from "./work.js";

function currentMode() {
  return work.mode === "play" ? playing : setting;
}

function showWork() {
  document.body.dataset.mode = work.mode;
  $(`#modes [value=${work.mode}]`).checked = true;
  $("#heading").textContent = nameOfPuzzle(work.id);
  document.title = `${sheet().title || "Kakuro"} \u2013 workbench`;
  if (work.mode === "play") {
    leaveSet();
    showPlay();
  } else {
    stopPlaying();
    showIntroduction();
    showSet();
  }
}

/** @param {any} engine What `start` in web/questions.py gives. */
function setUpPage(engine) {
  usePhrases(engine.phrases);
  useParts(engine.parts);
  for (const select of all("[name=grade]")) {
    select.append(...engine.grades.map((grade) => new Option(grade)));
  }
  setUpSetter(engine.largest);
  setUpPlayer();
  setUpShelf();
  setUpCreating(engine.largest);
  setUpOpening();
  setUpRunning();
  guardAgainstDoubleClicks();
  setUpSaving(engine.formats, engine.holds);
  setUpLinks();
  setUpPasting((key) => currentMode().press(key));
  listen(currentMode);
  $("#modes").onchange = ({ target }) => {
    $("aside").scrollTop = 0;
    open(work.id, target.value);
  };
}

/** What failed while the server was away is asked again, or else its message goes. */
function onServerBack() {
  forgetVerdict();
  forgetGrade();
  forgetSums();
  forgetCheck();
  closeFailedHint();
  showWork();
}

async function start() {
  const engine = await ask("start", "start");
  setUpPage(engine);
  const migrated = migrate();
  const bringsPuzzle = engine.puzzle || cameByLink();
  if (migrated) open(migrated.id, migrated.mode);
  else if (isFirstVisit() && !bringsPuzzle) openExample(engine.example);
  else resume();
  if (engine.puzzle) openServed(engine);
  addEventListener("work-changed", showWork);
  addEventListener("server-back", onServerBack);
  showWork();
  focusBoard();
  dropStrayPictures();
  await openLink();
}

start().catch((error) => {
  report(error);
  addEventListener("server-back", () => location.reload());
});
