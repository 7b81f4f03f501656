// The live verdict of Set mode, with what would mend the puzzle.

import { ask, cancel } from "./api.js";
import { applyChanges, mapCells, puzzleOf, rowsOf } from "./grid.js";
import { $, button, counted, element, fill, notify, paragraph, report, sentence } from "./page.js";
import { edit, work } from "./work.js";

const HEADINGS = {
  checking: "Checking\u2026",
  unique: "\u2713 Unique",
  multiple: "More than one solution",
  none: "\u2717 No solution",
  unknown: "Unknown",
  error: "No verdict",
};
const OUTCOMES = { unique: "unique", multiple: "not yet unique", unknown: "solvable" };
const MOST_SHOWN = 6;

let known = {}; // about the sheet as it is now, and nothing older
let repeats = new Set();

export function marksOn(r, c, name) {
  const own = work.sheet.fill[r][c];
  const open = known.open?.[name];
  const forced = $("#reveal").checked && (known.verdict === "unique" || (known.open && known.complete));
  return {
    conflict: known.conflict?.filter((clue) => clue.cell === name).map((clue) => clue.kind),
    focus: Boolean(open),
    candidates: open,
    // An open cell shows its candidates, except while the fill is being typed.
    digit: open && $("#tools :checked").value !== "fill" ? 0 : own || (forced && !open ? known.solution[r][c] : 0),
    faint: !own,
    wrong: repeats.has(name),
  };
}

function show(verdict, reason = "") {
  $("#verdict-card").dataset.verdict = $("#brief").dataset.verdict = verdict;
  $("#verdict").textContent = $("#brief").textContent = HEADINGS[verdict];
  $("#reason").textContent = reason && sentence(reason);
}

export function stop() {
  for (const channel of ["verdict", "repair", "check"]) cancel(channel);
}

export async function refresh(repaint) {
  stop();
  [known, repeats] = [{}, new Set()];
  show("checking");
  $("#repeat").textContent = "";
  fill("#advice");
  repaint();
  $("#tools").onchange = $("#reveal").onchange = repaint;
  const question = { puzzle: puzzleOf(work.sheet) };
  if (work.sheet.fill.flat().some(Boolean)) markRepeats(question, repaint);
  try {
    known = await ask("verdict", "verdict", question);
    show(known.verdict, known.reason ?? (known.verdict === "unique" ? "Proved: there is no other solution." : ""));
    repaint();
    if (known.verdict === "unique") return fill("#advice", ...review(await ask("verdict", "review", question)));
    if (known.verdict === "unknown") return;
    fill("#advice", paragraph("Looking for the cause\u2026"), ...(known.verdict === "multiple" ? repairs() : []));
    const found = await ask("verdict", "diagnose", question);
    if (found.verdict !== known.verdict) return fill("#advice", paragraph(sentence(found.reason)), ...repairs());
    known = found;
    fill("#advice", ...(found.verdict === "none" ? fixes(found) : ambiguity(found)));
    repaint();
  } catch (error) {
    report(error, (text) => (known.verdict ? fill("#advice", paragraph(text)) : show("error", text)));
  }
}

async function markRepeats(question, repaint) {
  const checked = await ask("check", "check", { ...question, answer: rowsOf(work.sheet, work.sheet.fill) }).catch(() => null);
  if (!checked) return;
  const faults = checked.faults.filter((fault) => fault.kind === "repeat");
  repeats = new Set(faults.flatMap((fault) => fault.cells));
  if (faults.length) $("#repeat").textContent = `\u2717 In the fill, ${faults[0].text}.`;
  repaint();
}

function list(items) {
  const more = items.length - MOST_SHOWN;
  const shown = more > 0 ? [...items.slice(0, MOST_SHOWN), [`and ${more} more`]] : items;
  return element("ul", {}, ...shown.map((parts) => element("li", {}, ...parts)));
}

const changeText = ({ cell, kind, from, to }) => `${cell} ${kind} ${from ? `${from} \u2192 ` : ""}${to}`;

// Once sums have changed, a fill is either the new solution or out of date.
function apply(changes, solution) {
  edit((sheet) => {
    applyChanges(sheet, changes);
    if (changes.every((change) => change.kind === "given")) return;
    sheet.fill = mapCells(sheet, (r, c) => (sheet.fill[r][c] && solution?.[r][c]) || 0);
  });
}

function offer(changes, note) {
  const text = changes.map(changeText).join(" and ");
  const take = button("Apply", () => apply(changes));
  take.setAttribute("aria-label", `Apply ${text}`);
  return [element("span", {}, element("b", {}, text), `\n${note}`), take];
}

function fixes(found) {
  const offers = found.fixes.map((fix) => offer(fix.changes, [fix.slip, `then ${OUTCOMES[fix.verdict]}`].filter(Boolean).join("; ")));
  const blame = found.conflict.length > 1 ? `The ${found.conflict.length} marked numbers cannot all hold.` : "The marked number cannot hold.";
  return [
    paragraph(found.conflict.length ? blame : "No clue is to blame: the layout must change."),
    ...(offers.length ? [element("h3", {}, "Fixes, best first"), list(offers)] : found.conflict.length ? repairs() : []),
  ];
}

function ambiguity(found) {
  const extent = `${counted(Object.keys(found.open).length, "dashed cell")} can vary`;
  const swaps = found.areas.filter((area) => area.swap).map((area) => [`${area.swap}.`]);
  const sums = found.blanks.flatMap(({ cell, kind, unique }) => unique.map((to) => offer([{ cell, kind, to }], "then unique")));
  return [paragraph(`${extent}${found.complete ? "." : ", and perhaps more: time ran out."}`), list(swaps),
    ...(sums.length ? [element("h3", {}, "Sums for a blank clue"), list(sums)] : []), ...repairs()];
}

function review({ grade, score, findings }) {
  const style = findings.length ? [element("h3", {}, "House style"), list(findings.map((one) => [sentence(one.text)]))] : [];
  return [paragraph(`Grade: ${grade} (${score.toFixed(2)}).`), ...style];
}

function repairs() {
  const buttons = [button("Repair by sums", () => repair("sums")), button("Repair by givens", () => repair("givens"))];
  return [element("p", { className: "buttons" }, ...buttons)];
}

async function repair(by) {
  cancel("verdict");
  fill("#advice", paragraph("Repairing\u2026 Any edit cancels this."));
  try {
    const found = await ask("repair", "repair", { puzzle: puzzleOf(work.sheet), by });
    apply(found.changes, found.solution);
    const shown = found.changes.slice(0, MOST_SHOWN).map(changeText).join(", ");
    notify(`Repaired with ${counted(found.changes.length, "change")}: ${shown}${found.changes[MOST_SHOWN] ? "\u2026" : "."} Undo takes it back.`, true);
  } catch (error) {
    report(error, (text) => fill("#advice", paragraph(text), ...repairs()));
  }
}
