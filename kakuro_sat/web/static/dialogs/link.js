// A puzzle travels as a link: the page's own address, then "#puzzle=" and the puzzle's text,
// percent-encoded. A browser never sends that part to a host. Share writes the `grid` format, and
// any text format opens. Links outlive versions, so tests/stored/ keeps one.

import { notify } from "#player/ui/notices.js";
import { $ } from "#player/ui/page.js";
import { ask, report } from "../engine/questions.js";
import { puzzleOf } from "../library/sheet.js";
import { open, sheet, work } from "../library/work.js";
import { setUpDialog, tellInDialog } from "./dialogs.js";
import { openOne } from "./opening.js";

const PREFIX = "#puzzle=";
const THIS_COMPUTER = ["127.0.0.1", "localhost"];

function addressOfPage() {
  return location.origin + location.pathname;
}

export function cameByLink() {
  return location.hash.startsWith(PREFIX);
}

function textOfLink() {
  try {
    return decodeURIComponent(location.hash.slice(PREFIX.length));
  } catch {
    throw new Error("It is cut short or damaged: a % in it does not begin a character's code.");
  }
}

export async function openLink() {
  if (!cameByLink()) return;
  const { hash } = location;
  try {
    const text = textOfLink();
    open(work.id, "set"); // which has the verdict
    await openOne(new Blob([text]));
    // A reload must come back to the work in hand, and not to the puzzle as it was sent.
    if (location.hash === hash) history.replaceState(null, "", addressOfPage() + location.search);
  } catch (error) {
    report(error, (why) => notify(`The link did not open. ${why}`));
  }
}

/** Mail and chat programs end a link at a bracket or a quote, which encodeURIComponent leaves. */
function percentEncoded(text) {
  const codeOf = (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`;
  return encodeURIComponent(text).replace(/[!'()*]/g, codeOf);
}

async function showLink() {
  const field = $("#link");
  field.value = "";
  $("#copy-link").disabled = true;
  const { fill: _solution, ...puzzle } = puzzleOf(sheet());
  if (puzzle.doubts) {
    field.placeholder = "No link yet";
    say("This puzzle may have been misread, and a link cannot say so. Settle its doubts in Set.");
    return;
  }
  field.placeholder = "Working\u2026";
  try {
    const file = await ask("dialog", "write", { puzzle, format: "grid" });
    field.value = addressOfPage() + PREFIX + percentEncoded(await file.text());
    field.select();
    $("#copy-link").disabled = false;
  } catch (error) {
    report(error, say);
  }
}

function say(text) {
  tellInDialog("share-dialog", text);
}

async function copyLink() {
  $("#link").select();
  try {
    await navigator.clipboard.writeText($("#link").value);
    say("Copied.");
  } catch {
    say("The browser did not allow that. The link is selected, so copy it as you would any text.");
  }
}

export function setUpLinks() {
  setUpDialog("share-dialog", { prepare: showLink });
  $("#copy-link").onclick = copyLink;
  $("#link-is-local").hidden = !THIS_COMPUTER.includes(location.hostname);
  addEventListener("hashchange", openLink);
}
