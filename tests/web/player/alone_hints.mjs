// Reads games as JSON, plays each to its end by the hints of the page that stands alone, and writes
// the steps of each with the board that they met. A chore is done a key at a time, as by a player.

import { readFileSync } from "node:fs";

const kept = new Map();
const document = { querySelector: () => ({ textContent: "{}" }) };
Object.assign(globalThis, { document, addEventListener() {}, dispatchEvent() {} });
Object.defineProperty(globalThis, "localStorage", {
  value: { getItem: (key) => kept.get(key) ?? null, setItem: (key, text) => kept.set(key, text) },
});
const { embeddedHint } = await import("#player/alone/alone-hints.js");
const { Game, marking } = await import("#player/game/game.js");
const { choreAt, positionOf, statusOf, taskOf } = await import("#player/hints/hint-steps.js");

function play({ embedded, digits, marks }, number) {
  const game = new Game(`game ${number}`, embedded.puzzle);
  game.journal.edit(digits);
  for (const [name, marked] of Object.entries(marks)) game.journal.edit(marking(name, marked));
  const log = [];
  while (!game.solved) {
    const task = taskOf(embeddedHint(game, embedded), positionOf(game), game);
    const { technique, text, placed } = task.hint.step;
    if (statusOf(task, game) !== "open") throw new Error(`Nothing to do: ${text}`);
    log.push({ technique, text, allowed: task.position.allowed });
    for (const [name, digit] of Object.entries(placed)) game.write(name, digit);
    for (const name of Object.keys(task.wanted)) {
      const { pencil, rubOut } = choreAt(task, game, name);
      for (const digit of [...pencil, ...rubOut]) game.toggleMark(name, digit);
    }
    if (statusOf(task, game) !== "done") throw new Error(`Not done: ${text}`);
    if (technique.startsWith("wrong")) throw new Error(`Led astray: ${text}`);
  }
  return log;
}

console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(play)));
