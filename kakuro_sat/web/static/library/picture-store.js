// Keeps the picture that each puzzle was read from. Pictures are too large for the local storage,
// so they are in IndexedDB, by the puzzle's id. Where that is blocked they last as long as the tab.

import { announce } from "#player/ui/page.js";
import { deletedPuzzles } from "./deleted.js";
import { isInLibrary } from "./library.js";

const DATABASE = "kakuro-sat.pictures";
const DATABASE_VERSION = 1;
const STORE = "pictures";
/** Every open tab has a share in this lock. */
const OPEN_TABS = "kakuro-sat.open-tabs";

/** @type {Map<string, string | null>} Each picture's address, or null while none is known. */
const addresses = new Map();
/** @type {Promise<IDBDatabase> | null} */
let database = null;

/** @param {IDBRequest} request */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function openDatabase() {
  const request = indexedDB.open(DATABASE, DATABASE_VERSION);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  return resultOf(request);
}

/**
 * @param {(store: IDBObjectStore) => IDBRequest} act
 * @returns {Promise<any>} Its result, or null if the browser refuses.
 */
async function inStore(act) {
  try {
    database ??= openDatabase();
    const transaction = (await database).transaction(STORE, "readwrite");
    const request = act(transaction.objectStore(STORE));
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = reject;
    });
    return request.result;
  } catch {
    return null;
  }
}

/**
 * A puzzle keeps its first picture, which is the one that its doubts and entries are about.
 * @param {string} base64 A JPEG.
 */
export async function keepPicture(id, base64) {
  if ((await inStore((store) => store.count(id))) || addresses.get(id)) return;
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const picture = new Blob([bytes], { type: "image/jpeg" });
  // It is stored before it is shown, so that a picture that was seen outlasts a reload.
  await inStore((store) => store.add(picture, id));
  addresses.set(id, URL.createObjectURL(picture));
  announce();
}

async function fetchPicture(id) {
  const picture = await inStore((store) => store.get(id));
  if (!picture) return;
  addresses.set(id, URL.createObjectURL(picture));
  announce();
}

/** @returns {string | null} If it has first to be fetched, the page is drawn again when it comes. */
export function pictureAddress(id) {
  if (!addresses.has(id)) {
    addresses.set(id, null);
    fetchPicture(id);
  }
  return addresses.get(id);
}

/** Frees the room of the pictures whose puzzles are deleted, unless this tab can undo that. */
async function dropStrayPictures() {
  const ids = (await inStore((store) => store.getAllKeys())) ?? [];
  const undoable = deletedPuzzles().map(({ record }) => record.id);
  for (const id of ids) {
    if (!isInLibrary(id) && !undoable.includes(id)) inStore((store) => store.delete(id));
  }
}

/** Stray pictures go only if no other tab is open, since that tab may yet undo a Delete. */
export async function setUpPictures() {
  const forever = () => new Promise(() => {});
  try {
    await navigator.locks.request(OPEN_TABS, { ifAvailable: true }, async (isAlone) => {
      if (isAlone) await dropStrayPictures();
    });
    await navigator.locks.request(OPEN_TABS, { mode: "shared" }, forever);
  } catch {
    // A browser that blocks storage refuses locks too, and then it has no pictures to drop.
  }
}
