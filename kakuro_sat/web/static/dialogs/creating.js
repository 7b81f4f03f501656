// The New dialog adds an empty grid or a generated puzzle to the library, and opens it.

import { facts } from "#player/ui/facts.js";
import { $ } from "#player/ui/page.js";
import { anySeed, ask } from "../engine/questions.js";
import { add } from "../library/library.js";
import { emptySheet, sheetOf } from "../library/sheet.js";
import { open } from "../library/work.js";
import { setUpDialog } from "./dialogs.js";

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

export function setUpCreating() {
  $("[name=rows]").max = facts.largest;
  $("[name=cols]").max = facts.largest;
  setUpDialog("new-dialog", { submit: create });
}
