// The proof on show. Once the quick verdict is "Unique", CaDiCaL proves it again as `solve` does,
// owing nothing to the first. One line says so, and opens to the figures.

import { $, element, paragraph } from "#player/ui/page.js";
import { ask, cancel, report } from "../engine/questions.js";

/** @import { Puzzle } from "#player/game/grid.js" */

/** @typedef {{name: string, variables: number, clauses: number, conflicts: number}} Stage */

/** The line stays open from one edit to the next, once it has been opened. */
let isOpen = false;

/** @param {number} number @param {string} noun */
function figure(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {Stage[]} stages */
function proofLine(stages) {
  const named = Object.fromEntries(stages.map((stage) => [stage.name, stage]));
  const { variables, clauses } = named.encoding;
  const steps = [
    `The puzzle became a formula of ${figure(variables, "variable")} and ` +
      `${figure(clauses, "clause")}. Each of its models is a solution.`,
    `The first solve found a model, after ${figure(named["first solve"].conflicts, "conflict")}.`,
    "One more clause ruled that model out. The second solve answered UNSAT, after " +
      `${figure(named["second solve"].conflicts, "conflict")}: there is no other.`,
  ];
  const line = element("details", { open: isOpen, ontoggle: () => (isOpen = line.open) });
  const list = element("ol", {}, ...steps.map((text) => element("li", {}, text)));
  const summary = element("summary", {}, "Confirmed by CaDiCaL, a SAT solver");
  // On a phone the figures would open below the foot of the window.
  summary.onclick = () => requestAnimationFrame(() => line.scrollIntoView({ block: "nearest" }));
  line.append(
    summary,
    list,
    paragraph("Save has the formula, and a certificate that anyone can check."),
  );
  return line;
}

/** @param {string} state @param {Node[]} content */
function show(state, ...content) {
  $("#proof").dataset.state = state;
  $("#proof").replaceChildren(...content);
}

export function forgetProof() {
  cancel("proof");
  show("");
}

/**
 * @param {Puzzle} puzzle One whose quick verdict is "Unique".
 * @param {(text: string) => void} withdraw Takes that verdict back, if the solver disagrees with it.
 */
export async function showProof(puzzle, withdraw) {
  const unconfirmed = (why) => show("failed", paragraph(`CaDiCaL has not confirmed it. ${why}`));
  show("working", paragraph("Confirming with CaDiCaL\u2026"));
  try {
    const result = await ask("proof", "confirm", { puzzle });
    if (result.proof === "sat") {
      show("confirmed", proofLine(result.stats));
    } else if (result.verdict === "error") {
      show("");
      withdraw(result.reason);
    } else {
      unconfirmed("The time ran out.");
    }
  } catch (error) {
    report(error, unconfirmed);
  }
}
