// Reloads a page of `academy course preview` when the author's files have changed.

import { find } from "./page/dom";

const POLL_MS = 500;
const shown = find("[data-preview]").dataset.preview;
const stopped = find("[data-preview-stopped]");

/** `undefined` while the preview does not answer. */
async function version(): Promise<string | undefined> {
  const response = await fetch("/preview/version").catch(() => undefined);
  return response?.ok ? response.text().catch(() => undefined) : undefined;
}

async function poll(): Promise<void> {
  const now = document.hidden ? shown : await version();
  stopped.hidden = now !== undefined;
  if (now !== undefined && now !== shown) location.reload();
  else setTimeout(() => void poll(), POLL_MS);
}

void poll();
