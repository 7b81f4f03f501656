// The New, Open and Save dialogs.

import { ask, cancel } from "./api.js";
import { emptySheet, puzzleOf, sheetOf } from "./grid.js";
import { $, all, element, report, warn } from "./page.js";
import { replace, work } from "./work.js";

// Saves that are not puzzle formats: the label, the question and the file's ending.
const OTHER_SAVES = {
  svg: ["SVG picture", "write", ".svg"],
  dimacs: ["DIMACS formula", "dimacs", ".cnf"],
  certificate: ["certificate (zip)", "certificate", ".zip"],
};

function wire(id, act) {
  const [dialog, form, output] = [$(id), $(`${id} form`), $(`${id} output`)];
  $(`${id} [type=button]`).onclick = () => dialog.close();
  dialog.onclose = () => {
    cancel("dialog");
    output.value = "";
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    output.value = "Working\u2026";
    try {
      await act(form.elements, event.submitter?.value);
      dialog.close();
      $("#board").focus();
    } catch (error) {
      report(error, (text) => (output.value = text));
    }
  };
}

async function create({ rows, cols, digits, grade }, choice) {
  const wanted = { rows: rows.valueAsNumber, cols: cols.valueAsNumber, digits: digits.valueAsNumber };
  if (choice === "empty") return replace(emptySheet(wanted.rows, wanted.cols, wanted.digits));
  const seed = Math.floor(Math.random() * 2 ** 31);
  replace(sheetOf(await ask("dialog", "generate", { ...wanted, grade: grade.value || null, seed })));
}

async function read(blob) {
  const found = await ask("dialog", "read", blob);
  replace(sheetOf(found));
  warn(found.warnings);
}

async function open({ text, file }) {
  await read(file.files[0] ?? new Blob([text.value]));
  text.form.reset();
}

async function save(format, endings) {
  const [, question, ending] = OTHER_SAVES[format] ?? [format, "write", endings[format]];
  const blob = await ask("dialog", question, { puzzle: puzzleOf(work.sheet), format });
  const name = work.sheet.title.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "").slice(0, 60);
  const link = element("a", { href: URL.createObjectURL(blob), download: (name || "kakuro") + ending });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function setUp({ formats, grades, largest }) {
  const saves = Object.entries(OTHER_SAVES).map(([value, [label]]) => new Option(label, value));
  $("[name=format]").append(...Object.keys(formats).map((name) => new Option(name)), ...saves);
  $("[name=grade]").append(...grades.map((grade) => new Option(grade)));
  $("[name=rows]").max = $("[name=cols]").max = largest;
  for (const opener of all("[data-opens]")) {
    opener.onclick = () => $(`#${opener.dataset.opens}`).showModal();
  }
  wire("#new-dialog", create);
  wire("#open-dialog", open);
  wire("#save-dialog", ({ format }) => save(format.value, formats));
  document.onpaste = ({ target, clipboardData }) => {
    if (target instanceof Element && !target.closest("input, textarea, dialog")) read(new Blob([clipboardData.getData("text")])).catch(report);
  };
}
