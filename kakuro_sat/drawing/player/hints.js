// The hint card. It opens a stage at a time, and stays while the player acts on it.
// A hint has the keys of `hint --json`.

import { announce } from "./journal.js";
import { $, button, buttons, card, counted, heading, paragraph, sentence } from "./page.js";
import { upTo } from "./rules.js";

let shownHint = null; // { found, stage }, or { text } while there is none to show

export function closeHint() {
  shownHint = null;
}

export function isDone({ step, lost }, game) {
  if (step.technique === "wrong-marks") return game.digitAt(lost[0]) || !game.marksAt(lost[0]).length;
  const gone = ([name, digits]) => {
    if (step.technique === "wrong-digit") return game.digitAt(name) !== digits[0];
    const marks = game.marksAt(name);
    return game.digitAt(name) || (marks.length && !marks.some((digit) => digits.includes(digit)));
  };
  return Object.entries(step.placed).every(([name, digit]) => game.digitAt(name) === digit) && Object.entries(step.removed).every(gone);
}

function candidatesAt(name, game) {
  const marks = game.marksAt(name);
  return marks.length ? marks : (shownHint.found.candidates[name] ?? upTo(game.puzzle.digits));
}

function applyHint(game) {
  const { step, lost } = shownHint.found;
  const removed = Object.entries(step.removed);
  if (step.technique === "wrong-digit") return game.journal.edit({ [removed[0][0]]: null });
  if (step.technique === "wrong-marks") return game.journal.edit(game.marking([[lost[0], []]]));
  const left = removed.map(([name, gone]) => [name, candidatesAt(name, game).filter((digit) => !gone.includes(digit))]);
  game.journal.edit({ ...step.placed, ...game.marking(left) });
}

// Opens the next stage, or else asks `source` for a new hint.
export async function moreHint(game, source) {
  if (shownHint?.found?.step && !shownHint.done) {
    shownHint.stage = Math.min(3, shownHint.stage + 1);
  } else {
    const waiting = { text: "Thinking\u2026" };
    shownHint = waiting;
    announce();
    const next = await source(game).then(
      (found) => (found.step ? { found, stage: 1 } : { text: found.look }),
      (error) => ({ text: sentence(error.message) }),
    );
    if (shownHint !== waiting) return;
    shownHint = next;
  }
  announce();
  $("aside").scrollTop = 0;
  const [first] = shownHint.found?.step.cells ?? [];
  if (first) $(`#${first}`)?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

// What the hint adds to a cell.
export function hintMarks(name, game) {
  const found = shownHint?.found;
  if (!found?.step.cells.includes(name)) return {};
  if (shownHint.stage < 3 || !(name in found.candidates || name in found.step.removed) || shownHint.done) return { focus: !shownHint.done };
  return { focus: true, candidates: candidatesAt(name, game), struck: found.step.removed[name] };
}

export function showHint(game, source) {
  if (!shownHint) return card("#hint");
  const { found, stage, text } = shownHint;
  const more = () => moreHint(game, source);
  const close = button("Close", () => {
    closeHint();
    announce();
  });
  if (!found) return card("#hint", buttons(heading("Hint"), close), paragraph(text));
  const { step, distance } = found;
  // A mistake stays mended, whatever is written in its place.
  shownHint.done = (shownHint.done && step.technique === "wrong-marks") || isDone(found, game);
  const verb = step.technique.startsWith("wrong") ? "Erase it" : Object.keys(step.placed).length ? "Write it in" : "Mark it";
  const [label, act] = shownHint.done ? ["Next hint", more] : [["Which technique?", more], ["Show the step", more], [verb, () => applyHint(game)]][stage - 1];
  const outlook = distance > 1 ? ` The next digit is ${counted(distance - 1, "step")} beyond this one.` : "";
  // The buttons come first, so that they stay put as the text grows.
  card("#hint",
    buttons(heading(shownHint.done ? "\u2713 Done" : "Hint"), button(label, act, { className: "main" }), close),
    stage === 3 && paragraph(step.text, "step"),
    stage >= 2 && paragraph(`${sentence(step.technique.replace("-", " "))}: ${found.idea}${outlook}`, stage > 2 ? "soft" : ""),
    stage < 3 && paragraph(found.look, stage > 1 ? "soft" : ""));
}
