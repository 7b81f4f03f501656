// The card that gives the rules, the names of cells and runs, the tools and the keys.

import { $, element, focusBoard, paragraph } from "#player/ui/page.js";
import { say } from "#player/ui/phrases.js";

/** Each key, and what it does. */
function playerKeys() {
  const control = say("player.key_control");
  return [
    [`${say("player.key_arrows")}, WASD`, say("player.does_move")],
    [`${say("player.key_delete")}, 0`, say("player.erase")],
    ["P", say("player.does_pencil")],
    ["M", say("player.does_mark")],
    ["X", say("player.does_sets")],
    ["T", say("player.does_trial")],
    ["K, B", say("player.does_end_trial")],
    ["C", say("player.does_check")],
    ["H, G", say("player.does_hint")],
    [`${say("player.key_enter")}, ${say("player.key_escape")}`, say("player.does_end_hint")],
    [`${control}+Z, ${control}+Y`, say("player.does_undo")],
    ["R", say("player.restart")],
    ["N", say("player.does_next")],
    ["?", say("player.does_help")],
  ];
}

export function howCard() {
  const keys = playerKeys().flatMap(([key, does]) => [
    element("dt", {}, key),
    element("dd", {}, does),
  ]);
  return element(
    "details",
    { className: "card", id: "how" },
    element("summary", {}, say("rules.heading")),
    element("p", { id: "rules" }),
    paragraph(say("player.names")),
    paragraph(say("player.tools")),
    element("dl", {}, ...keys),
  );
}

/** @param {number} digits The puzzle's largest digit. */
export function showRules(digits) {
  $("#rules").textContent = say("player.rules", { digits });
}

/** The open card takes the focus, so that Page Down scrolls it. */
export function toggleHow() {
  const how = $("#how");
  how.open = !how.open;
  if (how.open) {
    $("#how summary").focus();
    how.scrollIntoView({ block: "start" });
  } else {
    focusBoard();
    $("aside").scrollTop = 0;
  }
}
