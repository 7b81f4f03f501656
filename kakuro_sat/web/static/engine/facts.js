// What `start` in web/questions.py gives. It is written into the page, so that a board can be drawn
// before the engine has answered anything.

import { $ } from "#player/ui/page.js";

export const facts = JSON.parse($("#facts").textContent);
