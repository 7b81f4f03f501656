// Starts the workbench, and shows whichever mode is on whenever the work changes.
// docs/maintainers/workbench.md says how the modules fit together. The page's `facts` are what `start`
// in web/questions.py gives.

import { listen } from "#player/board/controls.js";
import { closeFailedHint } from "#player/hints/hints.js";
import { forgetCheck } from "#player/playing/checking.js";
import { setUpPlayer, stopPlaying } from "#player/playing/player.js";
import { playing } from "#player/playing/player-keys.js";
import { facts } from "#player/ui/facts.js";
import { $, all, focusBoard } from "#player/ui/page.js";
import { setUpCreating } from "./dialogs/creating.js";
import { guardAgainstDoubleClicks } from "./dialogs/dialogs.js";
import {
  awaiting,
  cameByLink,
  isAwaitingChoice,
  isAwaitingLink,
  openLink,
  setUpLinks,
  showChoice,
} from "./dialogs/link.js";
import { setUpOpening } from "./dialogs/opening.js";
import { setUpPasting } from "./dialogs/pasting.js";
import { setUpSaving } from "./dialogs/saving.js";
import { openServed } from "./dialogs/served.js";
import { setUpSharing } from "./dialogs/sharing.js";
import { setUpShelf } from "./dialogs/shelf.js";
import { report } from "./engine/questions.js";
import { setUpRunning } from "./engine/running.js";
import { openExample, showIntroduction } from "./library/example.js";
import { nameOfPuzzle } from "./library/library.js";
import { migrate } from "./library/migrate.js";
import { setUpPictures } from "./library/picture-store.js";
import { isFirstVisit, open, resume, sheet, work } from "./library/work.js";
import { forgetGrade, showPlay } from "./play.js";
import { leaveSet, setUpSetter, showSet } from "./setter/setter.js";
import { setting } from "./setter/setter-keys.js";
import { forgetSums } from "./setter/sums.js";
import { forgetVerdict } from "./setter/verdict.js";

function currentMode() {
  if (isAwaitingLink() || isAwaitingChoice()) return awaiting;
  return work.mode === "play" ? playing : setting;
}

function showWork() {
  document.body.classList.toggle("awaiting-link", isAwaitingLink());
  if (isAwaitingLink()) {
    leaveSet();
    stopPlaying();
    return;
  }
  showChoice();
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

function setUpPage() {
  for (const select of all("[name=grade], [data-filter=grade]")) {
    select.append(...facts.grades.map((grade) => new Option(grade)));
  }
  setUpSetter();
  setUpPlayer();
  setUpShelf();
  setUpCreating();
  setUpOpening();
  setUpRunning();
  guardAgainstDoubleClicks();
  setUpSaving();
  setUpSharing();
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

// Whatever nobody has caught must still reach the user. The browser's own warnings have no error.
addEventListener("error", ({ error }) => error && report(error));
addEventListener("unhandledrejection", ({ reason }) => report(reason));
setUpPage();
const migrated = migrate();
const bringsPuzzle = facts.puzzle || cameByLink();
if (migrated) open(migrated.id, migrated.mode);
else if (isFirstVisit() && !bringsPuzzle) openExample(facts.example);
else resume();
if (facts.puzzle) openServed(facts);
openLink();
addEventListener("work-changed", showWork);
addEventListener("server-back", onServerBack);
showWork();
focusBoard();
setUpPictures();
