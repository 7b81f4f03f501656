// The line that shows how far the engine has loaded, where it runs in the browser.

import { $ } from "#player/ui/page.js";

const ALL_BUT_ROUNDING = 0.999;
// The rest stands for Python's start, which reports no progress. The bar keeps still meanwhile:
// where there is no graphics card, WebKit takes longer to animate it than to start Python.
const FILES_PART_OF_BAR = 0.85;

/**
 * @param {number | null} share Of the engine's files that have arrived. null takes the line away.
 * @param {string} [failure] Why the last try failed.
 */
export function showLoading(share, failure) {
  $("#loading").hidden = share === null;
  if (share === null) return;
  $("#loading progress").value = share * FILES_PART_OF_BAR;
  const meanwhile = $(".awaiting-link") ? "" : " You can type meanwhile.";
  let text = `Loading the solver.${meanwhile}`;
  if (failure) text = `The solver could not be loaded (${failure}). Trying again.`;
  else if (share >= ALL_BUT_ROUNDING) text = `Starting the solver.${meanwhile}`;
  $("#loading span").textContent = text;
}
