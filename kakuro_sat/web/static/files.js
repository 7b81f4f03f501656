// The Puzzles, New, Open and Save dialogs, and pasting and dropping.

import { timeText } from "../../drawing/player/game.js";
import { mapCells } from "../../drawing/player/grid.js";
import { journalAt } from "../../drawing/player/journal.js";
import { $, all, button, confirmed, counted, element, focusBoard, labelOf, notify } from "../../drawing/player/page.js";
import { anySeed, ask, cancel, report } from "./api.js";
import { add, gameOf, listed, open, playKey, remove, settingOf, sheet, work } from "./library.js";
import { keepPicture } from "./picture.js";
import { emptySheet, puzzleOf, sheetOf } from "./sheet.js";

// Saves that are not puzzle formats: the label, the question and the file's ending.
const OTHER_SAVES = {
  html: ["web page that plays it (not for reopening)", "write", ".html"],
  svg: ["SVG picture", "write", ".svg"],
  dimacs: ["DIMACS formula", "dimacs", ".cnf"],
  certificate: ["certificate (zip)", "certificate", ".zip"],
};

export function warn(warnings = []) {
  notify(warnings.length ? `Check the reading: ${warnings.join("; ")}.` : "");
}

function wire(id, act) {
  const [dialog, form, output] = [$(id), $(`${id} form`), $(`${id} output`)];
  $(`${id} .cancel`).onclick = () => dialog.close();
  dialog.onclose = () => {
    cancel("dialog");
    output.value = "";
    focusBoard();
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    output.value = "Working\u2026";
    try {
      await act(form.elements, event.submitter?.value);
      dialog.close();
    } catch (error) {
      report(error, (text) => (output.value = text));
    }
  };
}

export async function generate(wanted) {
  open(add(sheetOf(await ask("dialog", "generate", { ...wanted, seed: anySeed() }))));
}

async function create({ rows, cols, digits, grade }, choice) {
  const wanted = { rows: rows.valueAsNumber, cols: cols.valueAsNumber, digits: digits.valueAsNumber };
  if (choice === "empty") open(add(emptySheet(wanted.rows, wanted.cols, wanted.digits)), "set");
  else await generate({ ...wanted, grade: grade.value || null });
}

async function read(blob, acrossFirst = false) {
  const first = await ask("dialog", acrossFirst ? "read?across_first" : "read", blob);
  const found = [first, ...(first.more ?? [])];
  const ids = found.toReversed().map((one) => {
    const about = (cell) => one.doubts.filter((doubt) => doubt.cell === cell).map(({ text }) => text).join("; ");
    const doubts = (one.doubts ?? []).map(({ cell }) => [`doubt ${cell}`, about(cell)]);
    const id = add({ ...sheetOf(one), ...Object.fromEntries(doubts) });
    const entries = mapCells(one.entries ?? [], (r, c, name) => [name, one.entries[r][c] || null]);
    journalAt(playKey(id)).edit(Object.fromEntries(entries.flat()));
    if (one.doubts) keepPicture(id, blob);
    return id;
  });
  open(ids.at(-1), first.doubts ? "set" : work.mode);
  warn(found.flatMap((one) => one.warnings ?? []));
  if (ids[1] && !found.some((one) => one.warnings)) notify(`${counted(ids.length, "puzzle")} were added. The others are under Puzzles.`);
}

async function readChosen({ text, file, acrossFirst }) {
  await read(file.files[0] ?? new Blob([text.value]), acrossFirst.checked);
  text.form.reset();
}

// The puzzle as far as the format holds it, and words for the rest.
function fitted(holds = ["labels", "fill"]) {
  const puzzle = puzzleOf(sheet());
  const lost = [];
  if (!holds.includes("labels") && labelOf(puzzle)) {
    lost.push(puzzle.title && "the title", puzzle.author && "the author");
    puzzle.title = puzzle.author = "";
  }
  if (!holds.includes("fill") && puzzle.fill?.flat().includes(0)) {
    lost.push("the unfinished fill");
    delete puzzle.fill;
  }
  return { puzzle, lost: lost.filter(Boolean).join(" or ") };
}

async function save(format, { formats, holds }) {
  const [, question, ending] = OTHER_SAVES[format] ?? [format, "write", formats[format]];
  const blob = await ask("dialog", question, { puzzle: fitted(holds[format]).puzzle, format });
  const name = (sheet().title ?? "").replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "").slice(0, 60);
  const link = element("a", { href: URL.createObjectURL(blob), download: (name || "kakuro") + ending });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function shelve() {
  const items = listed().map((id) => {
    const [game, { changed, values }] = [gameOf(id), settingOf(id)];
    const name = labelOf(values) || "Untitled puzzle";
    const filled = `${game.cells.length - game.emptyCells().length} of ${game.cells.length} filled`;
    const progress = game.solved ? `solved in ${timeText(game.seconds)}` : game.begun && `${filled}, ${timeText(game.seconds)}`;
    const when = new Date(Math.max(changed, game.journal.changed)).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const facts = [`${values.rows - 1}\u00d7${values.cols - 1}`, progress, when].filter(Boolean).join(" \u00b7 ");
    const reopen = button(element("b", {}, name), () => {
      open(id);
      $("#library-dialog").close();
    }, { className: "entry", ariaCurrent: id === work.id });
    reopen.append(element("small", {}, facts));
    const erase = async () => {
      if (!(await confirmed(`Delete "${name}" and its progress? This cannot be undone.`, "Delete"))) return;
      remove(id);
      shelve();
    };
    return element("li", {}, reopen, button("Delete", erase, { ariaLabel: `Delete ${name}` }));
  });
  $("#shelf").replaceChildren(...(items[0] ? items : [element("li", {}, "Whatever you make or open is kept here.")]));
}

function receive(blob) {
  notify("Reading\u2026");
  read(blob).catch(report);
}

// `type` is given what is too short to be a puzzle, key by key.
export function setUp(server, type) {
  const saves = Object.entries(OTHER_SAVES).map(([value, [label]]) => new Option(label, value));
  $("[name=format]").append(...Object.keys(server.formats).map((name) => new Option(name)), ...saves);
  for (const select of all("[name=grade]")) select.append(...server.grades.map((grade) => new Option(grade)));
  $("[name=rows]").max = $("[name=cols]").max = server.largest;
  const tellLoss = () => {
    const format = $("[name=format]").value;
    const { lost, puzzle } = fitted(server.holds[format]);
    const finished = format !== "json" && format in server.formats && puzzle.fill && !puzzle.fill.flat().includes(0);
    $("#loss").textContent = [
      lost && `This format has no place for ${lost}.`,
      finished && "The file has the sums, but not the fill that they come from: json has both.",
      gameOf(work.id).begun && "Your game is not in the file.",
      (lost || finished || gameOf(work.id).begun) && "It all stays here under Puzzles.",
    ].filter(Boolean).join(" ");
  };
  $("[name=format]").onchange = tellLoss;
  const preparations = { "library-dialog": shelve, "save-dialog": tellLoss };
  for (const opener of all("[data-opens]")) {
    opener.onclick = () => {
      preparations[opener.dataset.opens]?.();
      $(`#${opener.dataset.opens}`).showModal();
    };
  }
  wire("#library-dialog", () => {});
  wire("#new-dialog", create);
  wire("#open-dialog", readChosen);
  wire("#save-dialog", ({ format }) => save(format.value, server));
  // The one that was touched last is the one that opens.
  $("[name=text]").oninput = () => ($("[name=file]").value = "");
  $("[name=file]").onchange = () => ($("[name=text]").value = "");
  document.onpaste = (/** @type {any} */ { target, clipboardData }) => {
    const [text, [file]] = [clipboardData.getData("text"), clipboardData.files];
    if (file && !text.trim()) {
      $("dialog[open]")?.close();
      return setTimeout(() => receive(file));
    }
    if (target.closest?.("input, textarea, dialog")) return;
    if (/^\d\d?$/.test(text.trim())) for (const key of text.trim()) type(key);
    else if (/\n|kakuro/.test(text.trim())) receive(new Blob([text]));
    else notify("That is neither a sum nor a puzzle, so nothing was pasted.");
  };
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    const [file] = event.dataTransfer.files;
    if (!file) return;
    event.preventDefault();
    $("dialog[open]")?.close();
    setTimeout(() => receive(file));
  };
}
