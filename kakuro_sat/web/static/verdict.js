// The live verdict of Set mode, with what would mend the puzzle.

import { isWhite, mapCells, placeOf, runsOf } from "../../drawing/player/grid.js";
import { $, button, buttons, card, counted, element, heading, paragraph, sentence } from "../../drawing/player/page.js";
import { faultsOf } from "../../drawing/player/rules.js";
import { ask, cancel, report } from "./api.js";
import { edit, sheet } from "./library.js";
import { changing, clueKey, digitOf, erasing, sumOfFill } from "./sheet.js";

const HEADINGS = {
  checking: "Checking\u2026",
  unique: "\u2713 Unique",
  multiple: "Not unique",
  none: "\u2717 No solution",
  unknown: "Unknown",
  error: "No verdict",
};
const OUTCOMES = { unique: "unique", multiple: "not yet unique", unknown: "solvable" };
const MOST_SHOWN = 4;
const FEW_BLANKS = 4;

let puzzle = null;
let known = {}; // about `known.about`, and nothing older
let repaired = null; // the last repair's changes, while the puzzle is as it left it
let wrong = new Set();
let repaint = () => {};

const letterOf = (at) => String.fromCharCode(65 + (at % 26));
const blanks = () => runsOf(puzzle.grid).filter((run) => run.holder && !run.sum).length;

/** @returns {any} */
export function marksOn(r, c, name) {
  const marks = { clues: {}, wrong: wrong.has(name) };
  for (const { cell, kind } of repaired?.changes ?? []) if (cell === name) marks.clues[kind] = "changed";
  (known.troubles ?? []).forEach(({ conflict }, at) => {
    for (const { kind } of conflict.filter(({ cell }) => cell === name)) {
      marks.clues[kind] = "conflict";
      if (known.troubles[1]) marks.tag = letterOf(at);
    }
  });
  const open = known.open?.[name];
  // On a grid that is mostly blank, nearly everything is open, and saying so helps nobody.
  if (open && known.blanksLeft <= FEW_BLANKS) Object.assign(marks, { focus: true, candidates: open });
  const settled = known.verdict === "unique" || (known.open && known.complete && !open);
  return { ...marks, forced: $("#reveal").checked && settled ? known.solution[r][c] : 0 };
}

function show(verdict, reason = "", title = HEADINGS[verdict]) {
  $("#verdict-card").dataset.verdict = $("#brief").dataset.verdict = verdict;
  $("#verdict").textContent = $("#brief").textContent = title;
  $("#reason").textContent = sentence(reason);
}

export function stop() {
  for (const channel of ["verdict", "repair"]) cancel(channel);
  known = {};
}

// Only a change to the grid asks again, so that typing a title cancels nothing.
export async function refresh(now, newRepaint) {
  [puzzle, repaint] = [now, newRepaint];
  const about = JSON.stringify([puzzle.grid, puzzle.digits]);
  if (about === known.about) return checkFill();
  stop();
  known = { about, blanksLeft: blanks() };
  if (repaired) repaired.about ??= about;
  if (repaired?.about !== about) repaired = null;
  card("#repaired", ...(repaired ? told(repaired) : []));
  show("checking");
  card("#advice");
  checkFill();
  const learn = (found) => {
    Object.assign(known, found);
    checkFill();
    repaint();
  };
  try {
    learn(await ask("verdict", "verdict", { puzzle }));
    const { verdict, reason } = known;
    const unfinished = verdict === "multiple" && known.blanksLeft > FEW_BLANKS;
    if (unfinished) show(verdict, "What is typed so far has more than one solution.", "Unfinished");
    else show(verdict, reason ?? (verdict === "unique" ? "Proved: there is no other solution." : ""));
    if (verdict === "unique") return card("#advice", ...review(await ask("verdict", "review", { puzzle })));
    if (verdict === "unknown") return;
    if (!unfinished) card("#advice", paragraph("Looking for the cause\u2026"), verdict === "multiple" && repairs());
    const found = await ask("verdict", "diagnose", { puzzle });
    if (found.verdict !== verdict) return card("#advice", paragraph(sentence(found.reason)), repairs());
    learn(found);
    if (!unfinished) card("#advice", ...(verdict === "none" ? fixes(found) : ambiguity(found)));
  } catch (error) {
    report(error, (text) => (known.verdict ? card("#advice", paragraph(text)) : show("error", text)));
  }
}

// The fill is never changed for the setter. Where it is wrong it is marked, and a remedy is offered.
function checkFill() {
  const { fill, grid } = puzzle;
  const faults = fill ? faultsOf(puzzle, (name) => placeOf(name).reduce((rows, at) => rows[at], fill)) : [];
  const strays = !fill || known.verdict !== "unique" ? [] : mapCells(grid, (r, c, name) =>
    isWhite(grid, r, c) && fill[r][c] && fill[r][c] !== known.solution[r][c] && [name, known.solution[r][c]]).flat().filter(Boolean);
  const cells = strays[0] ? strays.map(([name]) => name) : faults.flatMap((fault) => fault.cells);
  wrong = new Set(cells.filter((name) => digitOf(sheet(), name, "fill", "supplied")));
  const stale = faults.filter(({ kind, run }) => kind === "sum" && sumOfFill(sheet(), run) && sheet()[clueKey(run)]);
  const mending = strays.map(([name, digit]) => [`${digitOf(sheet(), name, "fill") ? "fill" : "supplied"} ${name}`, digit]);
  const text = strays[0] ? `The solution differs from the fill in ${counted(strays.length, "cell")}` : `In the fill, ${faults[0]?.text}`;
  card("#fill-faults", ...(!wrong.size ? [] : [paragraph(`\u2717 ${text}.`), buttons(...[
    strays[0] && button("Take the solution's digits", () => edit(Object.fromEntries(mending)), { className: "main" }),
    stale[0] && !repaired && button("Let the sums follow the fill", () => edit(erasing(stale.map(({ run }) => clueKey(run))))),
  ].filter(Boolean))]));
}

function list(items) {
  const ul = (some) => element("ul", {}, ...some.map((parts) => element("li", {}, ...parts)));
  if (items.length <= MOST_SHOWN + 1) return items[0] && ul(items);
  const rest = items.slice(MOST_SHOWN);
  return element("div", {}, ul(items.slice(0, MOST_SHOWN)), element("details", {}, element("summary", {}, `And ${rest.length} more`), ul(rest)));
}

const changeText = ({ cell, kind, from, to }) => `${cell} ${kind} ${from ? `${from} \u2192 ` : ""}${to || "blank"}`;

function offer(text, note, changes) {
  return [element("span", {}, element("b", {}, text), `\n${note}`), button("Apply", () => edit(changes), { ariaLabel: `Apply ${text}` })];
}

const offerOf = (changes, note) => offer(changes.map(changeText).join(" and "), note, changing(changes));

function fixes({ troubles, layout_fixes }) {
  const several = troubles.length > 1;
  const parts = troubles.filter(({ conflict }) => conflict[0]).flatMap(({ conflict, fixes: own }, at) => [
    several && heading(`Trouble ${letterOf(at)}`),
    paragraph(conflict[1] ? `The ${conflict.length} numbers marked${several ? ` ${letterOf(at)}` : ""} cannot all hold.` : "The marked number cannot hold."),
    !several && own[0] && heading("Fixes, best first"),
    list(own.map((fix) => offerOf(fix.changes, [fix.slip, !several && `then ${OUTCOMES[fix.verdict]}`].filter(Boolean).join("; ")))),
  ]);
  const layouts = layout_fixes.map(({ cell, to, verdict }) =>
    offer(`${cell} ${to === "block" ? "black" : "white"}`, `then ${OUTCOMES[verdict]}`, { [`block ${cell}`]: Number(to === "block") }));
  return [
    ...(parts.length ? parts : [paragraph("No clue is to blame: the layout must change.")]),
    layouts[0] && heading("Or a cell has the wrong colour"),
    list(layouts),
    parts.length && (several || !troubles[0].fixes[0]) && repairs(),
  ];
}

function ambiguity(found) {
  const extent = `${counted(Object.keys(found.open).length, "dashed cell")} can vary`;
  const swaps = found.areas.filter((area) => area.swap).map((area) => [`${area.swap}.`]);
  const sums = found.blanks.flatMap(({ cell, kind, unique }) => unique.map((to) => offerOf([{ cell, kind, to }], "then unique")));
  return [paragraph(`${extent}${found.complete ? "." : ", and perhaps more: time ran out."}`), repairs(), list(swaps),
    sums[0] && heading("Sums for a blank clue"), list(sums)];
}

function review({ grade, score, findings }) {
  $("#brief").textContent = `${HEADINGS.unique}, ${grade}`;
  return [paragraph(`Grade: ${grade} (${score.toFixed(2)}).`), findings[0] && heading("House style"), list(findings.map((one) => [sentence(one.text)]))];
}

const repairs = () => buttons(button("Repair by sums", () => repair("sums")), button("Repair by givens", () => repair("givens")));

function told({ changes, notes, complete }) {
  const cut = complete ? "" : " Time ran out, so fewer may do.";
  return [paragraph(`Repaired with ${counted(changes.length, "change")}, marked in green.${cut} Undo takes it back.`),
    ...notes.map((note) => paragraph(note, "soft")), list(changes.map((change) => [changeText(change)]))];
}

async function repair(by) {
  cancel("verdict");
  card("#advice", paragraph("Repairing\u2026 A change to the grid cancels this."));
  try {
    repaired = await ask("repair", "repair", { puzzle, by });
    edit(changing(repaired.changes));
  } catch (error) {
    report(error, (text) => card("#advice", paragraph(text), repairs()));
  }
}
