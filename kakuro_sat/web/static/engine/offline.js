// Has the browser keep a copy of the site (browser/service-worker.js), and says when a newer version
// has arrived.

import { $, button, buttons, card, element, paragraph } from "#player/ui/page.js";

// This file is at VERSION/engine/ in the site.
const VERSION = new URL("../", import.meta.url).pathname.split("/").at(-2);

let hasAsked = false;

/** Called once the engine has loaded, so that its files are not fetched twice at the same time. */
export async function keepForOffline() {
  if (hasAsked) return;
  hasAsked = true;
  $("#side").append(element("div", { id: "new-version", className: "card", role: "status" }));
  try {
    const workers = navigator.serviceWorker;
    // A new version may take over at any time, and often has while the engine was loading.
    const tellVersion = () => workers.controller?.postMessage(VERSION);
    workers.onmessage = offerReload;
    workers.oncontrollerchange = tellVersion;
    tellVersion();
    await workers.register(new URL("../../service-worker.js", import.meta.url));
    const registration = await workers.ready;
    document.body.dataset.offline = "ready";
    await registration.update();
  } catch {
    // Some windows allow no service worker, and an update needs the network. The page works anyway.
  }
}

/** This is not a notice, because opening a link or a file would replace that at once. */
function offerReload() {
  card(
    "#new-version",
    paragraph("A new version of the workbench is ready. Your puzzles are kept."),
    buttons(
      button("Use it now", () => location.reload()),
      button("Later", () => card("#new-version")),
    ),
  );
}
