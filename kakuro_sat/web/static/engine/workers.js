// The transport on the site: it carries the page's questions to engines in Web Workers.
//
// An engine answers one question at a time, and can be stopped only by ending it. A new one takes
// seconds to start. So there are two rules:
//
// - One engine is always kept free for the verdict. Any other question waits rather than take it,
//   unless a second engine has failed to start.
// - A question that nobody wants any more may run on for a moment, since most then finish. Only if
//   it does not is its engine ended, and a spare takes over while another starts.

import { facts } from "#player/ui/facts.js";
import { Engine } from "./engine.js";
import { Bug } from "./errors.js";
import { showLoading } from "./loading.js";
import { keepForOffline } from "./offline.js";

const MOST_ENGINES = 3; // each takes about 100 MB
const ABANDONED_MS = 1200; // for a question that nobody awaits
const LONG_MS = 600; // a question that runs this long calls for a spare engine
const GRACE_SECONDS = 5; // past a question's own time limit, after which its engine is ended
const MOST_TRIES = 2; // of a question whose engine dies
const RETRY_MS = 3000; // after an engine has failed to start
const NEEDS_INSTALL =
  "Reading a picture or a PDF needs kakuro-sat installed on your computer, with its scan extra. " +
  "This page opens puzzles that are typed, linked or in a spreadsheet.";

/**
 * @typedef {object} Job
 * @property {import("./engine.js").Message} message
 * @property {(reply: import("./engine.js").Reply) => void} resolve
 * @property {(error: Error) => void} reject
 * @property {AbortSignal} signal
 * @property {number} tries
 * @property {number[]} timers
 */

/** @type {Map<Engine, Job | null>} Each engine, with the job that it is on. */
const engines = new Map();
/** @type {Job[]} */
let waiting = [];
let wantedEngines = 1;
let retryTimer = 0;
/** As on a phone that has memory for one engine only. */
let didLastStartFail = false;

function readyEngines() {
  return [...engines.keys()].filter((engine) => engine.isReady);
}

/** @param {Job} job */
function isVerdict(job) {
  return job.message.name === "verdict";
}

/** @param {Job} job */
function engineFor(job) {
  const idle = readyEngines().filter((engine) => !engines.get(engine));
  if (isVerdict(job) || idle.length > 1) return idle[0];
  // An engine that is on a verdict will be free for the next one.
  const isOneOnVerdict = [...engines.values()].some((other) => other && isVerdict(other));
  // Until a second engine has started, a link or a file must still open.
  const cannotWait = job.message.name === "read" || didLastStartFail;
  const takesOnlyEngine = cannotWait && readyEngines().length === 1;
  return isOneOnVerdict || takesOnlyEngine ? idle[0] : undefined;
}

/** Gives out the jobs that can begin, and starts an engine if there are too few. */
function dispatch() {
  for (const job of [...waiting.filter(isVerdict), ...waiting.filter((one) => !isVerdict(one))]) {
    const engine = engineFor(job);
    if (engine) begin(job, engine);
  }
  // They start one after another, so that the first is ready as soon as it can be.
  const isStarting = readyEngines().length < engines.size;
  if (engines.size < wantedEngines && !isStarting && !retryTimer) startEngine();
}

function startEngine() {
  const engine = new Engine({
    loading(bytes) {
      if (readyEngines().length === 0) showLoading(bytes / facts.bytes);
    },
    ready() {
      didLastStartFail = false;
      showLoading(null);
      keepForOffline();
      wantedEngines = Math.max(wantedEngines, 2);
      dispatch();
    },
    replied(reply) {
      release(engine).resolve(reply);
      dispatch();
    },
    died: (cause) => onDeath(engine, cause),
  });
  engines.set(engine, null);
}

/** @param {Job} job @param {Engine} engine */
function begin(job, engine) {
  waiting = waiting.filter((other) => other !== job);
  engines.set(engine, job);
  job.tries += 1;
  const limitMs = 1000 * (facts.seconds[job.message.name] + GRACE_SECONDS);
  job.timers = [
    setTimeout(() => stop(engine, "this took too long, and was stopped"), limitMs),
    setTimeout(callForSpare, LONG_MS),
  ];
  engine.ask(job.message);
}

function callForSpare() {
  wantedEngines = MOST_ENGINES;
  dispatch();
}

/** Takes an engine off its job, and gives that job. @param {Engine} engine */
function release(engine) {
  const job = engines.get(engine);
  for (const timer of job?.timers ?? []) clearTimeout(timer);
  engines.set(engine, null);
  return job;
}

/** @param {Engine} engine @param {string} why */
function stop(engine, why) {
  release(engine).reject(new Error(why));
  engine.end();
  engines.delete(engine);
  dispatch();
}

/** @param {Engine} engine @param {string} cause */
function onDeath(engine, cause) {
  const job = release(engine);
  engines.delete(engine);
  if (job && job.tries < MOST_TRIES && !job.signal.aborted) waiting.unshift(job);
  else job?.reject(new Error(`the solver stopped: ${cause}`));
  if (!engine.isReady) {
    didLastStartFail = true;
    if (readyEngines().length === 0) showLoading(0, cause);
    retryTimer = setTimeout(() => {
      retryTimer = 0;
      dispatch();
    }, RETRY_MS);
  }
  dispatch();
}

/** @param {Job} job */
function abandon(job) {
  job.reject(job.signal.reason);
  waiting = waiting.filter((other) => other !== job);
  for (const [engine, own] of engines) {
    if (own === job) job.timers.push(setTimeout(() => stop(engine, "stopped"), ABANDONED_MS));
  }
}

/** Takes and gives what `send` in server.js does. */
export async function send(address, question, signal) {
  const [name, query] = address.split("?");
  const file = question instanceof Blob ? question : new Blob([JSON.stringify(question)]);
  const body = new Uint8Array(await file.arrayBuffer());
  const message = { name, body, flags: Object.fromEntries(new URLSearchParams(query)) };
  signal.throwIfAborted();
  const { status, type, content } = await new Promise((resolve, reject) => {
    const job = { message, resolve, reject, signal, tries: 0, timers: [] };
    signal.addEventListener("abort", () => abandon(job));
    waiting.push(job);
    dispatch();
  });
  if (type !== "application/json") return new Blob([content], { type });
  const answer = JSON.parse(new TextDecoder().decode(content));
  if (answer.bug) throw new Bug(answer.error);
  if (status !== 200) throw new Error(answer.extra === "scan" ? NEEDS_INSTALL : answer.error);
  return answer;
}

showLoading(0);
dispatch();
