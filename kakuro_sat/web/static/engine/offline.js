// Has the browser keep a copy of the site (browser/service-worker.js), and says when a newer version
// has arrived.

import { notify } from "#player/ui/notices.js";
import { button } from "#player/ui/page.js";

// This file is at VERSION/engine/ in the site.
const VERSION = new URL("../", import.meta.url).pathname.split("/").at(-2);

let hasAsked = false;

/** Called once the engine has loaded, so that its files are not fetched twice at the same time. */
export async function keepForOffline() {
  if (hasAsked) return;
  hasAsked = true;
  try {
    const workers = navigator.serviceWorker;
    let hasCopy = workers.controller !== null;
    workers.addEventListener("controllerchange", () => {
      if (hasCopy) offerReload();
      hasCopy = true;
    });
    await workers.register(new URL("../../service-worker.js", import.meta.url));
    const registration = await workers.ready;
    document.body.dataset.offline = "ready";
    registration.active.postMessage(VERSION);
    await registration.update();
  } catch {
    // Some windows allow no service worker, and an update needs the network. The page works anyway.
  }
}

function offerReload() {
  notify(
    "A new version of the workbench is ready. Your puzzles are kept.",
    button("Use it now", () => location.reload()),
  );
}
