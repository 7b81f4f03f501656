// The one module that touches the browser's storage, which may be full or blocked.
//
// A text that the browser refuses is held in memory, and is read back as any other is. So the page
// works on, and a backup has everything. Only the result of `store` tells the two cases apart.

/** @type {Map<string, string>} What the browser refused, by key. It lasts until a reload. */
const refused = new Map();

/** What `act` returns, or else the fallback. A storage that is blocked throws at any touch. */
function attempt(act, fallback = null) {
  try {
    return act();
  } catch {
    return fallback;
  }
}

/** @returns {string | null} Null if there is nothing under the key. */
export function stored(key) {
  return refused.get(key) ?? attempt(() => localStorage.getItem(key));
}

/** @returns {boolean} Whether the browser took the text. */
export function store(key, text) {
  try {
    localStorage.setItem(key, text);
  } catch {
    refused.set(key, text);
    return false;
  }
  refused.delete(key);
  return true;
}

/** Removes a key, and offers the room that it leaves to whatever was refused. */
export function unstore(key) {
  refused.delete(key);
  attempt(() => localStorage.removeItem(key));
  for (const [waiting, text] of [...refused]) store(waiting, text);
}

/** @returns {string[]} The keys that start with a prefix, be they in the browser or in memory. */
export function storedKeys(prefix) {
  const inBrowser = attempt(() => Object.keys(localStorage), []);
  const keys = new Set([...inBrowser, ...refused.keys()]);
  return [...keys].filter((key) => key.startsWith(prefix));
}

/** Whether a reload would lose the text under this key. */
export function isRefused(key) {
  return refused.has(key);
}

export function isAnythingRefused() {
  return refused.size > 0;
}

/** @returns {any} What the text holds, or null if there is no text or it is not JSON. */
export function jsonOrNull(text) {
  return attempt(() => JSON.parse(text));
}

/** @returns {string | null} The text that this tab alone keeps under a key. */
export function storedForTab(key) {
  return attempt(() => sessionStorage.getItem(key));
}

/** Keeps a text until this tab closes, if the browser allows. */
export function storeForTab(key, text) {
  attempt(() => sessionStorage.setItem(key, text));
}

/** @returns {Promise<boolean>} Whether the browser promises not to clear the storage for room. */
export async function askToPersist() {
  try {
    return await navigator.storage.persist();
  } catch {
    return false;
  }
}

// Another tab has stored its work and trusts that it is safe, so ours must not be put over it.
addEventListener("storage", ({ key }) => refused.delete(key));
