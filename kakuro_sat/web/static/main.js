// Starts the page, and shows whichever mode is on.

import { useParts } from "../../drawing/player/board.js";
import { listen } from "../../drawing/player/controls.js";
import { $, button, focusBoard, labelOf, notify } from "../../drawing/player/page.js";
import { playing, setUpPlayer, stopPlaying } from "../../drawing/player/player.js";
import { ask, report } from "./api.js";
import * as files from "./files.js";
import { add, listed, open, resume, settingOf, sheet, work } from "./library.js";
import { migrate, originOf } from "./migrate.js";
import * as play from "./play.js";
import * as set from "./setter.js";
import { sheetOf } from "./sheet.js";

const SERVED = "kakuro-sat.served";
const mode = () => (work.mode === "play" ? playing : set.setting);

function refresh() {
  document.body.dataset.mode = work.mode;
  $(`#modes [value=${work.mode}]`).checked = true;
  $("#heading").textContent = labelOf(sheet()) || "Untitled puzzle";
  document.title = `${sheet().title || "Kakuro"} \u2013 workbench`;
  if (work.mode === "play") {
    set.leave();
    play.refresh();
  } else {
    stopPlaying();
    set.refresh();
  }
}

// The file of `serve FILE` joins the library once, and a reload stays where it was.
function openServed({ puzzle, warnings }) {
  const origin = originOf(JSON.stringify(puzzle));
  const earlier = listed().find((id) => settingOf(id).values.origin === origin);
  if (sessionStorage.getItem(SERVED) === String(origin)) return;
  sessionStorage.setItem(SERVED, String(origin));
  const afresh = () => {
    open(add({ ...sheetOf(puzzle), origin }));
    files.warn(warnings);
  };
  if (!earlier) return afresh();
  open(earlier);
  if (work.journal.past.length) notify("This is the file with your changes from before.", button("Add it unchanged", afresh));
}

async function start() {
  const server = await ask("start", "start");
  useParts(server.parts);
  set.setUp(server.largest);
  setUpPlayer();
  files.setUp(server, (key) => mode().press(key));
  listen(mode);
  const migrated = migrate();
  if (migrated) open(migrated.id, migrated.mode);
  else resume();
  if (server.puzzle) openServed(server);
  $("#modes").onchange = ({ target }) => {
    $("aside").scrollTop = 0;
    open(work.id, target.value);
  };
  addEventListener("work-changed", refresh);
  addEventListener("server-back", () => {
    set.forget();
    play.forget();
    refresh();
  });
  refresh();
  focusBoard();
}

start().catch((error) => {
  report(error);
  addEventListener("server-back", () => location.reload());
});
