// The Save dialog downloads the puzzle in hand, and says beforehand what the file will leave out.

import { facts } from "#player/ui/facts.js";
import { $, element } from "#player/ui/page.js";
import { ask, cancel, report } from "../engine/questions.js";
import { gameOf } from "../library/library.js";
import { puzzleOf, sourcesOf } from "../library/sheet.js";
import { sheet, work } from "../library/work.js";
import { setUpDialog, tellInDialog } from "./dialogs.js";

/**
 * @typedef {object} Format
 * @property {string} [label] Without one, it is listed by its name.
 * @property {string} [question] The one whose answer is the file, if that is not "write".
 * @property {string} ending
 * @property {string[]} [holds] Whether it has a place for "labels", "highlights" and an unfinished
 *   "fill". Only the formats of puzzles say, and the others take the puzzle whole.
 */

/** @type {Record<string, Format>} */
const OTHER_FORMATS = {
  html: { label: "web page that plays it (not for reopening)", ending: ".html" },
  svg: { label: "SVG picture", ending: ".svg" },
  dimacs: { label: "DIMACS formula", question: "dimacs", ending: ".cnf" },
  certificate: { label: "certificate (zip)", question: "certificate", ending: ".zip" },
};
const LONGEST_FILE_NAME = 60;
/** The browser does not say when a download has begun, so its address is kept for a while. */
const DOWNLOAD_KEPT_MS = 60_000;

/** @type {Record<string, Format>} */
const formats = { ...facts.formats, ...OTHER_FORMATS };

function hasUnfinishedFill({ fill = [] }) {
  return fill.flat().includes(0);
}

/** The puzzle as far as the format holds it, and words for the rest. */
function fittedTo(name) {
  const { holds = ["labels", "fill", "highlights"] } = formats[name];
  const puzzle = puzzleOf(sheet());
  const lost = [];
  if (!holds.includes("labels")) {
    if (puzzle.title) lost.push("the title");
    if (puzzle.author) lost.push("the author");
    puzzle.title = "";
    puzzle.author = "";
  }
  if (!holds.includes("fill") && hasUnfinishedFill(puzzle)) {
    lost.push("the unfinished fill");
    delete puzzle.fill;
  }
  if (!holds.includes("highlights") && puzzle.highlights) {
    lost.push("the highlights");
    delete puzzle.highlights;
  }
  return { puzzle, lost };
}

function showLoss() {
  const name = $("[name=format]").value;
  const { puzzle, lost } = fittedTo(name);
  const sentences = [];
  if (lost.length > 0) sentences.push(`This format has no place for ${lost.join(" or ")}.`);
  const isPuzzleFormat = !(name in OTHER_FORMATS);
  const hasFinishedFill = puzzle.fill && !hasUnfinishedFill(puzzle);
  if (isPuzzleFormat && name !== "json" && hasFinishedFill) {
    sentences.push("The file has the sums, but not the fill that they come from: json has both.");
  }
  if (puzzle.doubts && name !== "html" && name !== "certificate") {
    sentences.push("The puzzle may have been misread, and the file will not say so.");
  }
  if (gameOf(work.id).begun) sentences.push("Your game is not in the file.");
  if (sentences.length > 0) sentences.push("It all stays here under Puzzles.");
  $("#loss").textContent = sentences.join(" ");
}

/** Has the engine write the file beforehand, so that a refusal is known before Download. */
async function tryFormat() {
  const name = $("[name=format]").value;
  const say = (text) => tellInDialog("save-dialog", text);
  cancel("dialog");
  say("");
  showLoss();
  // The other formats take a search to write, and have a place for any puzzle.
  if (name in OTHER_FORMATS) return;
  try {
    await ask("dialog", "write", { puzzle: fittedTo(name).puzzle, format: name });
  } catch (error) {
    report(error, say);
  }
}

/** The title's letters and numbers, with hyphens between its words. */
function fileNameOf(title = "") {
  const words = title.match(/[\p{L}\p{N}]+/gu) ?? ["kakuro"];
  return words.join("-").slice(0, LONGEST_FILE_NAME);
}

export function download(file, fileName) {
  const link = element("a", { href: URL.createObjectURL(file), download: fileName });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_KEPT_MS);
}

async function save(name) {
  const { question = "write", ending } = formats[name];
  const { puzzle } = fittedTo(name);
  if (name === "json") puzzle.sources = sourcesOf(sheet());
  const fileName = fileNameOf(sheet().title) + ending;
  const file = await ask("dialog", question, { puzzle, format: name });
  download(file, fileName);
}

export function setUpSaving() {
  const select = $("[name=format]");
  for (const [name, { label }] of Object.entries(formats))
    select.append(new Option(label ?? name, name));
  select.onchange = tryFormat;
  setUpDialog("save-dialog", {
    prepare: tryFormat,
    submit: (fields) => save(fields.format.value),
    isAboutWork: true,
  });
}
