// Lays out the cards beside the board while playing, and fills those of the win and the faults.
// Each of the others has a module of its own.

import { moveAmongSets } from "#player/playing/digit-sets.js";
import { howCard } from "#player/playing/how-to-play.js";
import { $, buttons, card, element, paragraph } from "#player/ui/page.js";
import { say } from "#player/ui/phrases.js";
import { sentence, timeText } from "#player/ui/words.js";

/** @import { Game } from "#player/game/game.js" */
/** @import { Fault } from "#player/game/rules.js" */

const MOST_FAULTS_SHOWN = 3;

function emptyCard(id, ariaLabel) {
  return element("section", { id, className: "card", ariaLabel });
}

export function addPlayerCards() {
  // A screen reader reads out whatever appears in an element with this role.
  const readOut = element("div", { role: "status" });
  readOut.append(
    emptyCard("win", say("player.result")),
    emptyCard("hint", say("player.hint")),
    emptyCard("trial", say("player.trial")),
    emptyCard("check", say("player.check_question")),
    emptyCard("faults", say("player.errors")),
  );
  const runs = emptyCard("runs", say("player.sets"));
  runs.onkeydown = moveAmongSets;
  // In a small window these cards shrink beside a hint, so that they are seen without scrolling.
  $("#play-cards").prepend(element("div", { id: "in-sight" }, readOut, runs));
  $("#play-cards").append(howCard());
}

/** @param {Fault[]} faults */
export function showFaults(faults) {
  const shown = faults.slice(0, MOST_FAULTS_SHOWN);
  card("#faults", ...shown.map((fault) => paragraph(`\u2717 ${sentence(fault.text)}.`)));
}

/**
 * @param {Game} game
 * @param {HTMLElement[]} [offers] Buttons for what to do next.
 */
export function showWin(game, offers) {
  const contents = [
    element("h2", {}, `\u2713 ${say("player.solved")}`),
    paragraph(say("player.your_time", { time: timeText(game.seconds) })),
  ];
  if (offers) contents.push(buttons(...offers));
  card("#win", ...contents);
  $("aside").scrollTop = 0;
}
