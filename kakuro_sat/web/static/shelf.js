// The Puzzles dialog lists the library, and opens or deletes a puzzle of it.

import { confirmed } from "../../drawing/player/notices.js";
import { $, button, element } from "../../drawing/player/page.js";
import { labelOf, timeText } from "../../drawing/player/words.js";
import { setUpDialog } from "./dialogs.js";
import { gameOf, lastChanged, listed, remove } from "./library.js";
import { sizeOf } from "./sheet.js";
import { open, resume, work } from "./work.js";

/** Its size, how far its game has got, and when it was last changed. */
function factsOf(id, game) {
  const { rows, cols } = sizeOf(game.puzzle.grid);
  const facts = [`${rows}\u00d7${cols}`];
  if (game.solved) {
    facts.push(`solved in ${timeText(game.seconds)}`);
  } else if (game.begun) {
    const filled = game.cells.length - game.emptyCells().length;
    facts.push(`${filled} of ${game.cells.length} filled, ${timeText(game.seconds)}`);
  }
  const changed = new Date(lastChanged(id));
  facts.push(changed.toLocaleString([], { dateStyle: "medium", timeStyle: "short" }));
  return facts.join(" \u00b7 ");
}

function reopen(id) {
  open(id);
  $("#library-dialog").close();
}

async function offerToDelete(id, name) {
  const question = `Delete "${name}" and its progress? This cannot be undone.`;
  const agreed = await confirmed(question, "Delete");
  if (!agreed) return;
  remove(id);
  if (id === work.id) resume(work.mode);
  showShelf();
}

function shelfItem(id) {
  const game = gameOf(id);
  const name = labelOf(game.puzzle) || "Untitled puzzle";
  const entry = button(element("b", {}, name), () => reopen(id), {
    className: "entry",
    ariaCurrent: String(id === work.id),
  });
  entry.append(element("small", {}, factsOf(id, game)));
  const deleter = button("Delete", () => offerToDelete(id, name), { ariaLabel: `Delete ${name}` });
  return element("li", {}, entry, deleter);
}

function showShelf() {
  const items = listed().map(shelfItem);
  if (items.length === 0) items.push(element("li", {}, "Whatever you make or open is kept here."));
  $("#shelf").replaceChildren(...items);
}

export function setUpShelf() {
  setUpDialog("library-dialog", { prepare: showShelf });
}
