// The file of `serve FILE` joins the library once. Its sheet keeps a hash of the file's puzzle as
// "origin", by which the work on it is found the next time that the file is served.

import { storedForTab, storeForTab } from "#player/game/storage.js";
import { button } from "#player/ui/page.js";
import { wordsFor } from "../library/arrivals.js";
import { hashOf } from "../library/histories.js";
import { addAnyway, addOnce, listed, sharesDoubts, sheetJournal } from "../library/library.js";
import { open, work } from "../library/work.js";
import { receive, remarksOn, tellOfWork, workOf } from "./opening.js";

const SERVED = "kakuro-sat.served";

export function openServed({ puzzle, doubts, warnings, besides }) {
  const origin = hashOf(JSON.stringify(puzzle));
  // A tab that is only reloaded stays where it was.
  const served = origin + (JSON.stringify(doubts) ?? "");
  if (storedForTab(SERVED) === served) return;
  storeForTab(SERVED, served);
  const reading = { ...puzzle, ...besides, doubts, warnings };
  const { sheet, entries, worksheet } = workOf(reading);

  function addUnchanged(add) {
    const arrival = add({ ...sheet, origin }, { file: besides.file, worksheet }, entries);
    open(arrival.id, receive(arrival.id, reading));
    tellOfWork(`${wordsFor([arrival])} ${remarksOn([reading])}`.trim());
  }
  const earlier = listed().find(
    (id) => sheetJournal(id).values.origin === origin && sharesDoubts(id, sheet),
  );
  if (!earlier) {
    addUnchanged(addOnce);
    return;
  }
  const mode = receive(earlier, reading);
  open(earlier, reading.link ? mode : work.mode);
  if (work.journal.past.length > 0) {
    tellOfWork(
      "This is the file with your changes from before.",
      button("Add it unchanged", () => addUnchanged(addAnyway)),
    );
  }
}
