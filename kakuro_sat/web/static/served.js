// The file of `serve FILE` joins the library once. Its sheet keeps a hash of the file's puzzle as
// "origin", by which the work on it is found the next time that the file is served.

import { notify } from "../../drawing/player/notices.js";
import { button } from "../../drawing/player/page.js";
import { add, listed, sheetJournal } from "./library.js";
import { showWarnings } from "./opening.js";
import { sheetOf } from "./sheet.js";
import { open, work } from "./work.js";

const SERVED = "kakuro-sat.served";

// Origins are stored, so these cannot change. Their product is below 2 ** 53, and therefore exact.
const HASH_MULTIPLIER = 131;
const HASH_MODULUS = 2 ** 45;

/** @param {string} text A puzzle as JSON. */
export function originOf(text) {
  let hash = 0;
  for (const letter of text) hash = (hash * HASH_MULTIPLIER + letter.charCodeAt(0)) % HASH_MODULUS;
  return hash;
}

export function openServed({ puzzle, warnings }) {
  const origin = originOf(JSON.stringify(puzzle));
  // A tab that is only reloaded stays where it was.
  if (sessionStorage.getItem(SERVED) === String(origin)) return;
  sessionStorage.setItem(SERVED, String(origin));

  function addUnchanged() {
    open(add({ ...sheetOf(puzzle), origin }));
    showWarnings(warnings);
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
