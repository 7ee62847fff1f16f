// On every page: what makes the site an installed app, and a page ready to print.

import { ACCOUNT, announceSignOut } from "./page/account";
import type { Visit } from "./page/visit";

for (const form of document.querySelectorAll('form[action="/sign-out"], form[action="/account/delete"]')) form.addEventListener("submit", announceSignOut);

// Paper cannot be unfolded.
addEventListener("beforeprint", () => {
  const folded = [...document.querySelectorAll<HTMLDetailsElement>("main details:is(.reveal, .prose, .prose *):not([open])")];
  for (const fold of folded) fold.open = true;
  addEventListener("afterprint", () => folded.forEach((fold) => (fold.open = false)), { once: true });
});

async function stayAvailable(): Promise<void> {
  const visit: Visit = { account: ACCOUNT, language: document.documentElement.lang, lesson: document.querySelector(".reader") ? location.pathname : undefined };
  const { serviceWorker } = navigator;
  // A new release's worker takes over in the middle of a page's life.
  serviceWorker.addEventListener("controllerchange", () => serviceWorker.controller?.postMessage(visit));
  serviceWorker.controller?.postMessage(visit);
  await serviceWorker.register("/service-worker.js");
  // After a forced reload the page has no controller, and will get none.
  if (!serviceWorker.controller) (await serviceWorker.ready).active?.postMessage(visit);
}

// There is none without HTTPS, and a private window may refuse one. The site works without.
if ("serviceWorker" in navigator) stayAvailable().catch(() => undefined);
