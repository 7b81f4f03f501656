// Reads and writes the browser's local storage, which may be full or blocked.

/** @returns {string | null} Null if there is nothing under the key, or storage is blocked. */
export function stored(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** @returns {boolean} Whether the browser took the text. */
export function store(key, text) {
  try {
    localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}
