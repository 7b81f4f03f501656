// The file of `serve FILE` joins the library once. Its sheet keeps a hash of the file's puzzle as
// "origin", by which the work on it is found the next time that the file is served.

import { notify } from "../../drawing/player/notices.js";
import { button } from "../../drawing/player/page.js";
import { storeForTab, storedForTab } from "../../drawing/player/storage.js";
import { wordsFor } from "./arrivals.js";
import { hashOf } from "./histories.js";
import { addOnce, listed, sheetJournal } from "./library.js";
import { showWarnings } from "./opening.js";
import { sheetOf } from "./sheet.js";
import { open, work } from "./work.js";

const SERVED = "kakuro-sat.served";

export function openServed({ puzzle, warnings }) {
  const origin = hashOf(JSON.stringify(puzzle));
  // A tab that is only reloaded stays where it was.
  if (storedForTab(SERVED) === String(origin)) return;
  storeForTab(SERVED, String(origin));

  function addUnchanged() {
    const arrival = addOnce({ ...sheetOf(puzzle), origin });
    open(arrival.id);
    showWarnings(warnings, wordsFor([arrival]));
  }
  const earlier = listed().find((id) => sheetJournal(id).values.origin === origin);
  if (!earlier) {
    addUnchanged();
    return;
  }
  open(earlier);
  if (work.journal.past.length > 0) {
    notify(
      "This is the file with your changes from before.",
      button("Add it unchanged", addUnchanged),
    );
  }
}
