// The Share dialog makes a link to the puzzle in hand, to play or to edit. link.js has its form.

import { $ } from "#player/ui/page.js";
import { ask, report } from "../engine/questions.js";
import { puzzleOf, sourcesOf } from "../library/sheet.js";
import { sheet } from "../library/work.js";
import { setUpDialog, tellInDialog } from "./dialogs.js";

const THIS_COMPUTER = ["127.0.0.1", "localhost"];

/** Mail and chat programs end a link at a bracket or a quote, which encodeURIComponent leaves. */
function percentEncoded(text) {
  const codeOf = (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`;
  return encodeURIComponent(text).replace(/[!'()*]/g, codeOf);
}

/** What the engine is to write. `grid` makes the shorter link, but only `json` holds a fill. */
function contentOf(kind) {
  const { fill, ...printed } = puzzleOf(sheet());
  if (kind === "play" || !fill) return { puzzle: printed, format: "grid" };
  return { puzzle: { ...printed, fill, sources: sourcesOf(sheet()) }, format: "json" };
}

async function showLink() {
  const field = $("#link");
  field.value = "";
  $("#copy-link").disabled = true;
  const kind = $("[name=kind]:checked").value;
  const content = contentOf(kind);
  if (content.puzzle.doubts) {
    field.placeholder = "No link yet";
    say("This puzzle may have been misread, and a link cannot say so. Settle its doubts in Set.");
    return;
  }
  field.placeholder = "Working\u2026";
  try {
    const file = await ask("dialog", "write", content);
    const text = percentEncoded(await file.text());
    field.value = `${location.origin}${location.pathname}#${kind}=${text}`;
    $("#copy-link").disabled = false;
  } catch (error) {
    report(error, say);
  }
}

/** Each link starts as one to play, so that a fill is never sent out of habit. */
function startSharing() {
  $("#share-dialog form").reset();
  showLink();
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

export function setUpSharing() {
  setUpDialog("share-dialog", { prepare: startSharing, isAboutWork: true });
  $("#link-kinds").onchange = showLink;
  $("#link").onfocus = () => $("#link").select();
  $("#copy-link").onclick = copyLink;
  $("#link-is-local").hidden = !THIS_COMPUTER.includes(location.hostname);
}
