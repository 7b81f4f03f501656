// Opens the link that the page came by. A link is the page's own address, then "#", its kind, "="
// and a puzzle's text, percent-encoded. A browser never sends that part to a host. The engine reads
// a link as it reads any text, and the kind decides what the recipient sees:
//
//   play     Play. Set covers the puzzle until the recipient asks to edit it
//   edit     Set
//   puzzle   Set, with a choice between the other two. This is the one kind of version 1
//
// The library notes the kind, so that it outlasts a reload. tests/stored/ keeps a link of each.

import { notify } from "#player/ui/notices.js";
import { $, announce } from "#player/ui/page.js";
import { report } from "../engine/questions.js";
import { aboutOf, noteAbout } from "../library/library.js";
import { open, work } from "../library/work.js";
import { openOne } from "./opening.js";

const LINK = /^#(puzzle|play|edit)=/;

/** The puzzle that was in hand when the link in the address began to be read. */
let idBeforeLink = "";

export function cameByLink() {
  return LINK.test(location.hash);
}

/** Meanwhile the page shows no puzzle, since the recipient would take it for the one in the link. */
export function isAwaitingLink() {
  return cameByLink() && work.id === idBeforeLink;
}

export async function openLink() {
  if (!cameByLink()) return;
  const { href } = location;
  idBeforeLink = work.id;
  announce();
  try {
    await openOne(new Blob([href]));
  } catch (error) {
    report(error, (why) => notify(why && `The link did not open. ${why}`));
  }
  // A reload must come back to the work in hand, and not to the link.
  if (location.href === href) history.replaceState(null, "", location.pathname + location.search);
  announce();
}

/** Whether the recipient has yet to choose. Until then, a digit must not become a given. */
export function isAwaitingChoice() {
  return work.mode === "set" && aboutOf(work.id).link === "puzzle";
}

/** @param {"play" | "edit"} link */
function choose(link) {
  noteAbout(work.id, { link });
  open(work.id, link === "play" ? "play" : "set");
}

function pointToChoice() {
  $("#choose-play").focus();
  $("#choice").scrollIntoView({ block: "nearest" });
}

/** @type {import("#player/board/controls.js").Mode} It leaves the puzzle alone. */
export const awaiting = {
  journal: () => null,
  move: pointToChoice,
  click: pointToChoice,
  press(key) {
    if (key.length === 1) pointToChoice();
    return false;
  },
};

export function showChoice() {
  // To switch to Play is to choose.
  if (work.mode === "play" && aboutOf(work.id).link === "puzzle") {
    noteAbout(work.id, { link: "play" });
  }
  document.body.classList.toggle("choosing", isAwaitingChoice());
}

export function setUpLinks() {
  $("#choose-play").onclick = () => choose("play");
  $("#choose-edit").onclick = () => choose("edit");
  $("#uncover").addEventListener("click", () => choose("edit"));
  addEventListener("hashchange", openLink);
}
