// Compares two copies of a journal by their histories, to tell whether one has all of the other.
//
// A journal *reaches* a state if it is in it, or if Undo or Redo leads to it. Say that a backup was
// made in state B, after the edits A -> B:
//
//   here          the backup    the backup is   because
//   A -> B        A -> B        "same"
//   A -> B -> C   A -> B        "behind"        Undo leads to it here
//   A             A -> B        "ahead"         Undo leads from it to what is here
//   A -> C        A -> B        "apart"         each has a state that the other lacks
//
// So a copy that is behind can be left out, and one that is ahead can be taken, with nothing lost.
//
// An edit after Undo forgets what was undone. So if a backup of A -> B is restored elsewhere, and
// becomes A -> C there, the steps alone make the two look apart. A journal therefore lists the times
// of its states that went into a backup, as "copied". One that lists our time went on from ours.

/** @import { Changes, Saved, Values } from "#player/game/journal.js" */
/** @typedef {"same" | "behind" | "ahead" | "apart"} MergeStatus */

// Hashes are stored, so these cannot change. Their product is below 2 ** 53, and therefore exact.
const HASH_MULTIPLIER = 131;
const HASH_MODULUS = 2 ** 45;
const MOST_COPIES_NOTED = 20;

/** @param {string} text */
export function hashOf(text) {
  let hash = 0;
  for (const letter of text) hash = (hash * HASH_MULTIPLIER + letter.charCodeAt(0)) % HASH_MODULUS;
  return hash;
}

/** A text that is the same for equal values, in whatever order they were written. */
export function textOf(values) {
  const names = Object.keys(values).sort();
  return JSON.stringify(names.map((name) => [name, values[name]]));
}

function isEqual(one, other) {
  return JSON.stringify(one ?? null) === JSON.stringify(other ?? null);
}

/** @returns {Changes} The edit that leads from one state to another. */
function changesBetween(from, to) {
  /** @type {Changes} */
  const changes = {};
  for (const name of Object.keys({ ...from, ...to })) {
    if (!isEqual(from[name], to[name])) changes[name] = to[name] ?? null;
  }
  return changes;
}

/**
 * @param {Values} values
 * @param {Changes[]} steps A list for undo or redo, which has its next step last.
 * @returns {Values} The state that all of the steps lead to.
 */
export function stateAfter(values, steps) {
  const state = Object.assign({}, values, ...steps.toReversed());
  return Object.fromEntries(Object.entries(state).filter(([, value]) => value !== null));
}

/** Whether any of the steps ends in the wanted state. Only the names that differ are followed. */
function passesThrough(values, steps, wanted) {
  const differing = new Set(Object.keys(changesBetween(values, wanted)));
  for (const step of steps.toReversed()) {
    if (differing.size === 0) return true;
    for (const [name, value] of Object.entries(step)) {
      if (isEqual(value, wanted[name])) differing.delete(name);
      else differing.add(name);
    }
  }
  return differing.size === 0;
}

/**
 * @param {Pick<Saved, "values" | "past" | "future">} journal
 * @param {Values} wanted
 */
export function reaches({ values, past, future }, wanted) {
  return passesThrough(values, past, wanted) || passesThrough(values, future, wanted);
}

/** Whether a record's part is a journal with something to undo or redo. */
export function hasHistory(part) {
  return part?.past?.length > 0 || part?.future?.length > 0;
}

/** @returns {number[]} */
function timesCopied(journal) {
  return Array.isArray(journal.copied) ? journal.copied : [];
}

/** The journal, with the note that a backup has it as it stands. */
export function notedAsCopied(journal) {
  const times = new Set([...timesCopied(journal), journal.changed]);
  return { ...journal, copied: [...times].slice(-MOST_COPIES_NOTED) };
}

/**
 * @param {Saved} theirs
 * @param {Saved} ours
 * @returns {MergeStatus} That of theirs, beside ours.
 */
export function mergeStatusOf(theirs, ours) {
  if (textOf(theirs.values) === textOf(ours.values)) return "same";
  if (timesCopied(theirs).includes(ours.changed)) return "ahead";
  // Work that was erased by hand ends where it began. The state before its last step tells of it.
  const ourLastButOne = stateAfter(ours.values, ours.past.slice(-1));
  const hasOurs = reaches(theirs, ours.values) && reaches(theirs, ourLastButOne);
  const isReached = reaches(ours, theirs.values);
  if (hasOurs && isReached) return theirs.changed > ours.changed ? "ahead" : "behind";
  if (hasOurs) return "ahead";
  return isReached ? "behind" : "apart";
}

/**
 * Our journal with all of theirs put before its first step, so that Undo leads through both.
 * @param {Saved} theirs
 * @param {Saved} ours
 * @returns {Saved}
 */
export function joined(theirs, ours) {
  const bridge = changesBetween(stateAfter(ours.values, ours.past), theirs.values);
  return { ...ours, past: [...theirs.past, bridge, ...ours.past] };
}

/** Their journal, which is ahead, made so that Undo leads back to ours. */
export function replacing(theirs, ours) {
  return reaches(theirs, ours.values) ? theirs : joined(ours, theirs);
}

/**
 * @param {Values[]} states The oldest comes first.
 * @returns {Changes[]} The undo list that leads back through them from the last.
 */
export function pastOf(states) {
  const steps = states.slice(1).map((later, index) => changesBetween(later, states[index]));
  return steps.filter((step) => Object.keys(step).length > 0);
}
