// The New dialog adds an empty grid or a generated puzzle to the library, and opens it.

import { $ } from "../../player/static/page.js";
import { setUpDialog } from "./dialogs.js";
import { add } from "./library.js";
import { anySeed, ask } from "./questions.js";
import { emptySheet, sheetOf } from "./sheet.js";
import { open } from "./work.js";

/**
 * @param {{rows: number, cols: number, digits: number, grade: string | null}} wanted
 * @param {"dialog" | "generate"} channel
 */
export async function generate(wanted, channel = "dialog") {
  const puzzle = await ask(channel, "generate", { ...wanted, seed: anySeed() });
  open(add(sheetOf(puzzle)));
}

async function create(fields, choice) {
  const rows = fields.rows.valueAsNumber;
  const cols = fields.cols.valueAsNumber;
  const digits = fields.digits.valueAsNumber;
  if (choice === "empty") open(add(emptySheet(rows, cols, digits)), "set");
  else await generate({ rows, cols, digits, grade: fields.grade.value || null });
}

/** @param {number} largest The most rows or columns that a puzzle may have. */
export function setUpCreating(largest) {
  $("[name=rows]").max = largest;
  $("[name=cols]").max = largest;
  setUpDialog("new-dialog", { submit: create });
}
