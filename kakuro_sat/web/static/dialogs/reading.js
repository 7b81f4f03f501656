// Has the engine read one file. A picture or a PDF is read a page at a time, for the reasons that
// web/opening.py gives, and whatever ends that early, the pages up to there still count.

import { Stopped, Unreachable } from "../engine/errors.js";
import { ask } from "../engine/questions.js";

/** @import { Fill, Puzzle } from "#player/game/grid.js" */

/**
 * What a file holds besides a puzzle. Only a picture has `page` and `picture`.
 * @typedef {object} Besides
 * @property {string[]} [warnings]
 * @property {Fill} [entries] A player's digits.
 * @property {string} [worksheet] The name of the workbook's sheet that it is on.
 * @property {string} [link] The kind of the link that held it. See link.js.
 * @property {number} [page] The one that it is on, counting from 1.
 * @property {string} [picture] That page, as a JPEG in base 64.
 */
/** @typedef {Puzzle & Besides} Reading */

/** As in web/app.py, which hangs up on a longer request. */
const MOST_MIB = 16;
const BYTES_IN_MIB = 2 ** 20;

/** The browser reads a file only when it is used, and refuses if it has changed by then. */
async function contentOf(file) {
  if (file.size > MOST_MIB * BYTES_IN_MIB) {
    throw new Error(`This file is past the workbench's limit of ${MOST_MIB} MiB.`);
  }
  try {
    return new Blob([await file.arrayBuffer()]);
  } catch {
    throw new Error("This file has changed or moved since it was chosen. Choose it again.");
  }
}

/** @returns {Reading[]} */
function readingsIn({ more = [], ...first }) {
  return [first, ...more];
}

function serverIsBack() {
  return new Promise((resolve) => addEventListener("server-back", resolve, { once: true }));
}

/** Asks until there is a server to answer, so that a restart loses no pages. */
async function retryingWhileAway(askOnce) {
  while (true) {
    try {
      return await askOnce();
    } catch (error) {
      if (!(error instanceof Unreachable)) throw error;
      await serverIsBack();
    }
  }
}

/**
 * @param {number} count How many pages the file has.
 * @param {(number: number) => Promise<any>} readPage
 * @returns {Promise<{pages: Map<number, any>, gaps: string[]}>} `gaps` says what was not read.
 */
async function pagesAfterTheFirst(count, readPage) {
  const pages = new Map();
  const gaps = [];
  for (let number = 2; number <= count; number += 1) {
    try {
      pages.set(number, await retryingWhileAway(() => readPage(number)));
    } catch (error) {
      if (error instanceof Stopped) {
        gaps.push(`it was stopped after page ${number - 1} of ${count}`);
        break;
      }
      gaps.push(`page ${number} was not read: ${error.message}`);
    }
  }
  return { pages, gaps };
}

/**
 * @param {Blob & {name?: string}} file
 * @param {boolean} acrossFirst Whether its clues give the sum across before the sum down.
 * @returns {Promise<Reading[]>} At least one, in the file's order.
 */
export async function readingsOf(file, acrossFirst) {
  const content = await contentOf(file);
  const doing = `Reading ${file.name ?? "the text"}`;
  const first = await ask(
    "read",
    `read?page=1&across_first=${acrossFirst}`,
    content,
    `${doing}\u2026`,
  );
  if (!first.pages) return readingsIn(first);

  const { pages, gaps } = await pagesAfterTheFirst(first.pages, (number) => {
    const progress = `${doing}, page ${number} of ${first.pages}\u2026`;
    return ask("read", `read?page=${number}`, content, progress);
  });
  const findings = [first, ...pages.values()].map((page) => page.findings);
  pages.set(1, first);
  let gathered;
  try {
    const question = { findings, across_first: acrossFirst };
    gathered = await retryingWhileAway(() => ask("read", "gather", question, `${doing}\u2026`));
  } catch (error) {
    // That no grid was found means little if some pages were never looked at.
    if (gaps.length > 0) throw new Error(`No puzzle was added, and ${gaps.join("; ")}.`);
    throw error;
  }
  gathered.warnings = [...gaps, ...(gathered.warnings ?? [])];
  return readingsIn(gathered).map((reading) => {
    return { ...reading, picture: pages.get(reading.page).picture };
  });
}
